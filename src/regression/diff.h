/* What is said of a comparison, in text and JSON alike. */
#ifndef TGPI_REGRESSION_DIFF_H
#define TGPI_REGRESSION_DIFF_H

#include "regression/comparison.h"
#include "regression/doubts.h"

struct tgpi_diff {
	struct tgpi_comparison comparison;
	struct tgpi_doubts doubts[TGPI_SIDES];
	bool shows_all; /* false until the caller sets it */
};

/* Return: 0 or -ENOMEM. Free the comparison of @diff in either case. */
int tgpi_diff_make(const struct tgpi_recording *before, const struct tgpi_recording *after,
		   struct tgpi_comparison_options options, struct tgpi_diff *diff);

bool tgpi_diff_lists(const struct tgpi_diff *diff, const struct tgpi_difference *difference);

/* @side is "old" or "new". */
typedef void tgpi_doubt_taker(void *context, const char *side, const char *doubt);

/* Give @take each different doubt of each side. */
void tgpi_diff_doubts(const struct tgpi_diff *diff, tgpi_doubt_taker *take, void *context);

#endif
