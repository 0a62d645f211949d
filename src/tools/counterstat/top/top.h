/* counterstat --top. */
#ifndef COUNTERSTAT_TOP_TOP_H
#define COUNTERSTAT_TOP_TOP_H

#include "tools/counterstat/arguments/arguments.h"

/* Return: the exit status. */
int show_top(const struct arguments *arguments);

#endif
