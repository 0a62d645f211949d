/* A comparison on stdout. */
#ifndef TAGPERF_DIFF_PRINT_H
#define TAGPERF_DIFF_PRINT_H

#include "regression/comparison.h"
#include "regression/doubts.h"

struct diff {
	struct tgpi_comparison comparison;
	struct tgpi_doubts doubts[TGPI_SIDES];
	bool shows_all;
};

void diff_print_text(const struct diff *diff);
void diff_print_json(const struct diff *diff);

#endif
