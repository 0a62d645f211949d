/* Listing the processes that can be read. */
#ifndef COUNTERSTAT_PROCESSES_H
#define COUNTERSTAT_PROCESSES_H

#include "tools/counterstat/arguments/arguments.h"

/* Return: the exit status. */
int list_processes(const struct arguments *arguments);

#endif
