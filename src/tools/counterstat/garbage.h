/* Removing the region files of dead processes. */
#ifndef COUNTERSTAT_GARBAGE_H
#define COUNTERSTAT_GARBAGE_H

#include "tools/counterstat/arguments/arguments.h"

/* Return: the exit status. */
int collect_garbage(const struct arguments *arguments);

#endif
