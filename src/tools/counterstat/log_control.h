/* counterstat --log. */
#ifndef COUNTERSTAT_LOG_CONTROL_H
#define COUNTERSTAT_LOG_CONTROL_H

#include "tools/counterstat/arguments/arguments.h"

/* Return: the exit status. */
int control_logging(const struct arguments *arguments);

#endif
