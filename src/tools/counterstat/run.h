/* Running a command, and showing its counters. */
#ifndef COUNTERSTAT_RUN_H
#define COUNTERSTAT_RUN_H

#include "tools/counterstat/arguments/arguments.h"

/* Return: the exit status. */
int run_command(const struct arguments *arguments);

#endif
