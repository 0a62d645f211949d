/*
 * What can be done for the harvest while the command runs, on a core that would be idle: reading
 * its symbols, and having the kernel clear the pages that its calls will be decoded into.
 */
#ifndef TAGPERF_RECORD_READ_AHEAD_H
#define TAGPERF_RECORD_READ_AHEAD_H

#include "symbols/symbols.h"
#include "tools/common/launch.h"

/* Nothing else may use @symbols until the stop. Return: NULL if it has not started. */
struct read_ahead *read_ahead_start(struct tgpi_symbols *symbols, const struct launch *launch);

/* The pages go to this thread's pools. @self may be NULL. */
void read_ahead_stop(struct read_ahead *self);

/* Unmap those that the pools have not taken. */
void read_ahead_release_pages(void);

#endif
