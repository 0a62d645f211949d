/* Runs of two recordings that took turns, and so met the machine in the same states. */
#ifndef TGPI_REGRESSION_TURNS_H
#define TGPI_REGRESSION_TURNS_H

#include "regression/drift.h"

/* Neighbours in time, as indices among the runs of a series. */
struct tgpi_pair {
	size_t runs[TGPI_SIDES];
};

struct tgpi_turns {
	size_t pair_count; /* 0 if they did not take turns */
	struct tgpi_pair *pairs;
};

/* It takes @least_pairs. They lie in the pool of @series. Return: 0 or -ENOMEM. */
int tgpi_turns_find(struct tgpi_series *series, const struct tgpi_runs *sides, size_t least_pairs,
		    struct tgpi_turns *turns);

/* Return: the usual logarithm of new to old, with @offset_ns, which is positive, added to both. */
struct tgpi_trimmed_mean tgpi_turns_log_ratio(const struct tgpi_series *series,
					      const struct tgpi_turns *turns,
					      const struct tgpi_subject *subject,
					      enum tgpi_figure figure, double offset_ns);

#endif
