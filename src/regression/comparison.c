#include "regression/comparison.h"

#include "analysis/order.h"
#include "base/compiler.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#define DEFAULT_MIN_SHARE_OF_RUN 0.0005
#define DEFAULT_MIN_TIME_NS 50e3
/* Two recordings differ by this share even where their runs agree to the nanosecond. */
#define LEAST_SCATTER 0.005
#define MIN_RUNS_TO_IGNORE_DRIFT 30
#define ERRORS_TO_SHOW 5

static const enum tgpi_figure compared[] = {
	TGPI_FIGURE_SELF, TGPI_FIGURE_TOTAL, TGPI_FIGURE_TIME, TGPI_FIGURE_CALLS, TGPI_FIGURE_VALUE,
};

struct test {
	double expected;
	double amount;
	double error;
	double p_value;
	bool is_large;
};

static bool is_time(enum tgpi_figure figure)
{
	return figure != TGPI_FIGURE_CALLS && figure != TGPI_FIGURE_VALUE;
}

static double hooks_in(const struct tgpi_comparison *comparison,
		       const struct tgpi_difference *difference)
{
	enum tgpi_figure figure = difference->figure == TGPI_FIGURE_SELF ? TGPI_FIGURE_SELF_HOOKS
									 : TGPI_FIGURE_TOTAL_HOOKS;
	struct tgpi_summary hooks = tgpi_series_summarise(&comparison->series, difference->subject,
							  figure, comparison->sides[TGPI_NEW]);

	return hooks.median;
}

/* Could the new of @sides be the old times @drift? */
static struct test test_ratio(const struct tgpi_comparison *comparison,
			      const struct tgpi_summary *sides, const struct tgpi_drift *drift,
			      double hooks_ns)
{
	double ratio = drift->ratio;
	const struct tgpi_summary *before = &sides[TGPI_OLD], *after = &sides[TGPI_NEW];
	double expected = before->median * ratio, amount = after->median - expected;
	double least =
		fmax(comparison->options.min_change * expected, comparison->options.min_time_ns);
	/* Interruptions only add time, so a true change also moves the quicker runs. */
	double quick_amount = after->lower_quartile - before->lower_quartile * ratio;
	struct tgpi_uncertainty sum = { 0 };

	tgpi_uncertainty_add(&sum, before->error * ratio, before->count);
	tgpi_uncertainty_add(&sum, after->error, after->count);
	/* More runs do not shrink these. The hooks' share strays too, though it was taken out. */
	tgpi_uncertainty_add(&sum, drift->scatter * (expected + hooks_ns), drift->witness_count);
	tgpi_uncertainty_add(&sum, LEAST_SCATTER * (expected + hooks_ns), 0);
	return (struct test){
		expected,
		amount,
		sqrt(sum.variance),
		tgpi_p_value(amount, sum),
		fabs(amount) >= least && (amount > 0 ? quick_amount : -quick_amount) >= least / 2,
	};
}

static double noise_share(const struct tgpi_summary *sides)
{
	return sides[TGPI_OLD].noise / fmax(1, sides[TGPI_OLD].median) +
	       sides[TGPI_NEW].noise / fmax(1, sides[TGPI_NEW].median);
}

/* A few runs would often seem so by chance. */
static bool ignores_machine(const struct tgpi_summary *measured, const struct tgpi_summary *paced)
{
	return measured[TGPI_OLD].count + measured[TGPI_NEW].count >= MIN_RUNS_TO_IGNORE_DRIFT &&
	       noise_share(paced) > 2 * noise_share(measured);
}

/* The verdict stands only if its p-value survives the comparison with all the others. */
static void test_time(const struct tgpi_comparison *comparison, struct tgpi_difference *difference)
{
	struct tgpi_summary measured[TGPI_SIDES], paced[TGPI_SIDES];

	for (int side = 0; side < TGPI_SIDES; side++) {
		measured[side] = tgpi_usual_time(&comparison->series, difference->subject,
						 difference->figure, comparison->sides[side], NULL);
		paced[side] = tgpi_usual_time(&comparison->series, difference->subject,
					      difference->figure, comparison->sides[side],
					      comparison->drift.paces);
	}

	bool keeps_pace = noise_share(paced) < noise_share(measured);
	bool follows_machine = noise_share(paced) < noise_share(measured) / 2;
	const struct tgpi_drift none = { .ratio = 1,
					 .scatter = fabs(log(comparison->drift.ratio)) / 10 };
	struct test net = test_ratio(comparison, keeps_pace ? paced : measured,
				     ignores_machine(measured, paced) ? &none : &comparison->drift,
				     hooks_in(comparison, difference));
	double plain = measured[TGPI_NEW].median - measured[TGPI_OLD].median;
	bool moved_by_itself = (net.amount > 0 ? plain : -plain) >=
			       comparison->options.min_change / 2 * measured[TGPI_OLD].median;

	difference->amount = net.amount;
	difference->share = net.amount / net.expected;
	difference->error = net.error;
	difference->p_value = net.p_value;
	if (!net.is_large)
		difference->verdict = TGPI_UNCHANGED;
	else if (follows_machine || moved_by_itself)
		difference->verdict = net.amount > 0 ? TGPI_SLOWER : TGPI_FASTER;
	else
		difference->verdict = TGPI_UNSURE;
}

/* The same for runs that took turns. The hooks' cost keeps a time near 0 from a wild ratio. */
static void test_paired_time(const struct tgpi_comparison *comparison,
			     struct tgpi_difference *difference)
{
	double offset = fmax(1, hooks_in(comparison, difference));
	double before = difference->sides[TGPI_OLD].median;
	double least =
		fmax(comparison->options.min_change * before, comparison->options.min_time_ns);
	struct tgpi_trimmed_mean ratio =
		tgpi_turns_log_ratio(&comparison->series, &comparison->turns, difference->subject,
				     difference->figure, offset);
	struct tgpi_uncertainty sum = { 0 };

	/* It gives a count half as many degrees of freedom. */
	tgpi_uncertainty_add(&sum, ratio.error, 2 * ratio.degrees);
	tgpi_uncertainty_add(&sum, LEAST_SCATTER, 0);
	difference->amount = (before + offset) * expm1(ratio.mean);
	difference->share = difference->amount / before;
	difference->error = (before + offset) * sqrt(sum.variance);
	difference->p_value = tgpi_p_value(ratio.mean, sum);
	if (fabs(difference->amount) < least)
		difference->verdict = TGPI_UNCHANGED;
	else
		difference->verdict = difference->amount > 0 ? TGPI_SLOWER : TGPI_FASTER;
}

/* Counts have no drift, and most have no noise. One that has must leave its old range. */
static enum tgpi_verdict judge_count(const struct tgpi_comparison *comparison,
				     const struct tgpi_difference *difference)
{
	double least[TGPI_SIDES] = { INFINITY, INFINITY },
	       most[TGPI_SIDES] = { -INFINITY, -INFINITY };

	for (size_t run = 0; run < comparison->series.run_count; run++) {
		int side = run < comparison->sides[TGPI_NEW].first ? TGPI_OLD : TGPI_NEW;
		double value = difference->subject->runs[run].of[difference->figure];

		least[side] = fmin(least[side], value);
		most[side] = fmax(most[side], value);
	}

	double range = fmax(most[TGPI_OLD] - least[TGPI_OLD], most[TGPI_NEW] - least[TGPI_NEW]);

	if (least[TGPI_NEW] - most[TGPI_OLD] > range)
		return TGPI_MORE;
	return least[TGPI_OLD] - most[TGPI_NEW] > range ? TGPI_FEWER : TGPI_UNCHANGED;
}

static bool can_be_tested(const struct tgpi_comparison *comparison,
			  const struct tgpi_difference *difference, size_t presence)
{
	double larger =
		fmax(difference->sides[TGPI_OLD].median, difference->sides[TGPI_NEW].median);

	if (difference->figure == TGPI_FIGURE_TIME && presence < comparison->series.run_count)
		return false;
	return comparison->has_enough_runs && larger > 0 &&
	       larger >= comparison->options.min_time_ns;
}

static void add_difference(struct tgpi_comparison *comparison, const struct tgpi_subject *subject,
			   enum tgpi_figure figure)
{
	struct tgpi_difference *difference =
		&comparison->differences[comparison->difference_count++];
	const struct tgpi_runs *sides = comparison->sides;
	size_t old_presence = tgpi_subject_presence(subject, sides[TGPI_OLD]);
	size_t new_presence = tgpi_subject_presence(subject, sides[TGPI_NEW]);

	*difference = (struct tgpi_difference){ subject, figure, TGPI_UNTESTED, .p_value = 1 };
	for (int side = 0; side < TGPI_SIDES; side++)
		difference->sides[side] =
			tgpi_series_summarise(&comparison->series, subject, figure, sides[side]);

	double expected = difference->sides[TGPI_OLD].median *
			  (is_time(figure) ? comparison->drift.ratio : 1);

	difference->amount = difference->sides[TGPI_NEW].median - expected;
	difference->share = difference->amount / fabs(expected);
	if (!old_presence && new_presence == sides[TGPI_NEW].count)
		difference->verdict = TGPI_ADDED;
	else if (!new_presence && old_presence == sides[TGPI_OLD].count)
		difference->verdict = TGPI_REMOVED;
	else if (!is_time(figure))
		difference->verdict = judge_count(comparison, difference);
	else if (can_be_tested(comparison, difference, old_presence + new_presence))
		(comparison->turns.pair_count ? test_paired_time : test_time)(comparison,
									      difference);
}

static bool was_tested(const struct tgpi_difference *difference)
{
	return is_time(difference->figure) && difference->verdict != TGPI_UNTESTED &&
	       difference->verdict != TGPI_ADDED && difference->verdict != TGPI_REMOVED;
}

/* @values has room for one from each difference. */
static void dismiss_chance(struct tgpi_comparison *comparison, double *values)
{
	struct tgpi_difference *differences = comparison->differences;

	for (size_t i = 0; i < comparison->difference_count; i++)
		if (was_tested(&differences[i]))
			values[comparison->tested_count++] = differences[i].p_value;

	double limit = tgpi_discovery_limit(values, comparison->tested_count,
					    comparison->options.false_rate);

	for (size_t i = 0; i < comparison->difference_count; i++)
		if (was_tested(&differences[i]) && differences[i].p_value > limit)
			differences[i].verdict = TGPI_UNCHANGED;
}

static void find_resolution(struct tgpi_comparison *comparison, double *values)
{
	size_t count = 0;

	for (size_t i = 0; i < comparison->difference_count; i++) {
		const struct tgpi_difference *difference = &comparison->differences[i];
		double expected = difference->sides[TGPI_OLD].median * comparison->drift.ratio;

		if (was_tested(difference))
			values[count++] = ERRORS_TO_SHOW * difference->error / fmax(1, expected);
	}
	comparison->resolution = fmax(comparison->options.min_change, tgpi_median(values, count));
}

static int compare_differences(const void *left, const void *right)
{
	const struct tgpi_difference *one = left, *other = right;
	double excess = fabs(other->amount) - fabs(one->amount);

	return tgpi_order(one->figure, other->figure) ?: (excess > 0) - (excess < 0)
		?: (one->subject > other->subject) - (one->subject < other->subject);
}

static double default_min_time_ns(const struct tgpi_comparison *comparison)
{
	double all_ns = tgpi_usual_self_times(&comparison->series, comparison->sides[TGPI_OLD]);

	return fmax(DEFAULT_MIN_TIME_NS, DEFAULT_MIN_SHARE_OF_RUN * all_ns);
}

/* The total of something that calls nothing would only count its self time twice. */
static bool is_compared(const struct tgpi_series *series, const struct tgpi_subject *subject,
			enum tgpi_figure figure)
{
	if (figure != TGPI_FIGURE_TOTAL)
		return tgpi_subject_has(subject->kind, figure);
	for (size_t i = 0; i < series->run_count; i++)
		if (subject->runs[i].of[TGPI_FIGURE_TOTAL] > subject->runs[i].of[TGPI_FIGURE_SELF])
			return true;
	return false;
}

static int judge(struct tgpi_comparison *comparison)
{
	struct tgpi_series *series = &comparison->series;
	size_t most = series->subject_count * TGPI_LENGTH(compared);
	double *values = tgpi_pool_alloc(&series->pool, most, sizeof(*values));

	comparison->differences =
		tgpi_pool_alloc(&series->pool, most, sizeof(*comparison->differences));
	if (!values || !comparison->differences)
		return -ENOMEM;
	if (comparison->options.min_time_ns < 0)
		comparison->options.min_time_ns = default_min_time_ns(comparison);
	for (size_t i = 0; i < series->subject_count; i++)
		for (size_t j = 0; j < TGPI_LENGTH(compared); j++)
			if (is_compared(series, &series->subjects[i], compared[j]))
				add_difference(comparison, &series->subjects[i], compared[j]);
	dismiss_chance(comparison, values);
	find_resolution(comparison, values);
	qsort(comparison->differences, comparison->difference_count,
	      sizeof(*comparison->differences), compare_differences);
	return 0;
}

int tgpi_compare(const struct tgpi_recording *before, const struct tgpi_recording *after,
		 struct tgpi_comparison_options options, struct tgpi_comparison *comparison)
{
	const struct tgpi_recording *recordings[TGPI_SIDES] = { before, after };
	struct tgpi_series *series = &comparison->series;

	*comparison = (struct tgpi_comparison){
		.options = options,
		.sides = { { 0, before->run_count }, { before->run_count, after->run_count } },
		.has_enough_runs =
			before->run_count >= TGPI_MIN_RUNS && after->run_count >= TGPI_MIN_RUNS,
	};

	int rc = tgpi_series_gather(recordings, TGPI_SIDES, series);

	if (rc == 0)
		rc = tgpi_drift_start(series, &series->pool, &comparison->drift);
	if (rc == 0 && comparison->has_enough_runs)
		rc = tgpi_turns_find(series, comparison->sides, TGPI_MIN_RUNS, &comparison->turns);
	if (rc == 0 && comparison->has_enough_runs && !comparison->turns.pair_count &&
	    !options.ignores_drift)
		rc = tgpi_drift_estimate(series, comparison->sides, &comparison->drift);
	return rc < 0 ? rc : judge(comparison);
}

void tgpi_comparison_free(struct tgpi_comparison *comparison)
{
	tgpi_series_free(&comparison->series);
}

size_t tgpi_comparison_count(const struct tgpi_comparison *comparison, enum tgpi_verdict verdict)
{
	size_t count = 0;

	for (size_t i = 0; i < comparison->difference_count; i++)
		count += comparison->differences[i].verdict == verdict;
	return count;
}

const char *tgpi_verdict_name(enum tgpi_verdict verdict)
{
	static const char *const names[] = {
		"untested", "unchanged", "slower", "faster",  "unsure",
		"more",	    "fewer",	 "added",  "removed",
	};

	return names[verdict];
}
