/* The proof that a logger did the work that was timed. */
#ifndef BENCH_LOG_CHECK_H
#define BENCH_LOG_CHECK_H

#include "loggers/protocol.h"
#include <stdio.h>
#include <time.h>

/*
 * End the run, naming @who, unless @file holds exactly @lines lines from each producer of @setup,
 * in order and with the right messages. Decorations are spot-checked: none may predate @since.
 */
void log_check(const char *who, FILE *file, const struct setup *setup, int lines, time_t since);

#endif
