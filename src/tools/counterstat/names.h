/* jstat's -list and -snap. */
#ifndef COUNTERSTAT_NAMES_H
#define COUNTERSTAT_NAMES_H

#include "query/sample.h"
#include <stdio.h>

/* Each name that any of @samples has, once. */
void print_names(FILE *out, struct tgpi_samples samples);

void print_snap(FILE *out, const struct tgpi_sample *sample, bool is_verbose);

#endif
