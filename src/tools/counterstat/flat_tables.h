/* The tables that have no hierarchy of names. */
#ifndef COUNTERSTAT_FLAT_TABLES_H
#define COUNTERSTAT_FLAT_TABLES_H

#include "query/sample.h"
#include "tools/counterstat/arguments/arguments.h"
#include <stdio.h>

/* The entries of all @samples, ranked and cut as @arguments say. */
void print_ranking(FILE *out, const struct arguments *arguments, struct tgpi_samples samples,
		   bool with_pids);

/* A column for each process. */
void print_side_by_side(FILE *out, const struct arguments *arguments, struct tgpi_samples samples);

#endif
