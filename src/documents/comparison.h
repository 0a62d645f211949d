/* A comparison as one object: see tagperf-diff(1). */
#ifndef TGPI_DOCUMENTS_COMPARISON_H
#define TGPI_DOCUMENTS_COMPARISON_H

#include "regression/diff.h"
#include <stdio.h>

void tgpi_print_diff(FILE *out, const struct tgpi_diff *diff);

#endif
