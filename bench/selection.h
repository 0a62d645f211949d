/* Which rows the command line asks for. "async" selects "async-latency-1" and its like. */
#ifndef BENCH_SELECTION_H
#define BENCH_SELECTION_H

#include <stdbool.h>

/*
 * Select the rows that the NULL-terminated @names name, or all if there is none. It calls
 * @all_rows with nothing selected to learn their names, and ends the run if one is unknown.
 */
void select_rows(char *const *names, void (*all_rows)(void));

bool selected(const char *row);

#endif
