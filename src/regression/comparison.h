/* What changed between two recordings. tagperf-diff(1) gives the method. */
#ifndef TGPI_REGRESSION_COMPARISON_H
#define TGPI_REGRESSION_COMPARISON_H

#include "regression/drift.h"
#include "regression/turns.h"

/* With fewer on either side, no time is judged. */
#define TGPI_MIN_RUNS 5

struct tgpi_comparison_options {
	double min_change;  /* as a share of the old time */
	double min_time_ns; /* negative for the default, which follows the length of a run */
	double false_rate;  /* the share of the changes called that may be chance */
	bool ignores_drift;
};

#define TGPI_COMPARISON_DEFAULTS ((struct tgpi_comparison_options){ 0.05, -1, 0.01, false })

enum tgpi_verdict {
	TGPI_UNTESTED, /* too small, or too few runs */
	TGPI_UNCHANGED,
	TGPI_SLOWER,
	TGPI_FASTER,
	TGPI_UNSURE, /* it moved against the drift, but so would something that waits */
	TGPI_MORE,   /* these two are for calls and values */
	TGPI_FEWER,
	TGPI_ADDED,
	TGPI_REMOVED,
};

/* One figure of one subject. */
struct tgpi_difference {
	const struct tgpi_subject *subject;
	enum tgpi_figure figure;
	enum tgpi_verdict verdict;
	struct tgpi_summary sides[TGPI_SIDES]; /* as measured */
	double amount;			       /* new less old; for a time, net of the drift */
	double share;			       /* that, of the old; not finite if the old is 0 */
	double error;			       /* the standard error of the amount of a time */
	double p_value;			       /* 1 unless it is a time that was tested */
};

/* It points into the recordings, which must outlast it. */
struct tgpi_comparison {
	struct tgpi_comparison_options options; /* with the default resolved */
	struct tgpi_series series;
	struct tgpi_runs sides[TGPI_SIDES];
	bool has_enough_runs;
	struct tgpi_turns turns;
	struct tgpi_drift drift; /* none, if they took turns */
	size_t tested_count;
	double resolution; /* about the least share that would show in a typical time tested */
	size_t difference_count; /* by figure, then the largest amount first */
	struct tgpi_difference *differences;
};

/* Return: 0 or -ENOMEM. Free @comparison in either case. */
int tgpi_compare(const struct tgpi_recording *before, const struct tgpi_recording *after,
		 struct tgpi_comparison_options options, struct tgpi_comparison *comparison);
void tgpi_comparison_free(struct tgpi_comparison *comparison);

size_t tgpi_comparison_count(const struct tgpi_comparison *comparison, enum tgpi_verdict verdict);
const char *tgpi_verdict_name(enum tgpi_verdict verdict);

#endif
