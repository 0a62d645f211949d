/* A comparison on stdout. */
#ifndef TAGPERF_COMPARE_DIFF_PRINT_H
#define TAGPERF_COMPARE_DIFF_PRINT_H

#include "regression/diff.h"

void diff_print_text(const struct tgpi_diff *diff);

#endif
