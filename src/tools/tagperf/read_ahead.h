/* Reading a command's symbols while it runs, on a core that would be idle. */
#ifndef TAGPERF_READ_AHEAD_H
#define TAGPERF_READ_AHEAD_H

#include "symbols/symbols.h"
#include <sys/types.h>

/* Nothing else may use @symbols until the stop. Return: NULL if it has not started. */
struct read_ahead *read_ahead_start(struct tgpi_symbols *symbols, pid_t pid);

/* @self may be NULL. */
void read_ahead_stop(struct read_ahead *self);

#endif
