/* Sampling a process's counters. */
#ifndef COUNTERSTAT_WATCH_H
#define COUNTERSTAT_WATCH_H

#include "tools/counterstat/arguments/arguments.h"

/* Return: the exit status. */
int watch_counters(const struct arguments *arguments);

#endif
