#include "regression/drift.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

/* The fewest whose median survives a true change in one of them. */
#define MIN_WITNESSES 3
/* Of all self time. Smaller functions show the state of the caches more than the machine's speed.
 */
#define MIN_SHARE 0.002

/* Something that did the same work in both recordings. */
struct witness {
	const struct tgpi_subject *subject;
	double usual[TGPI_SIDES];
};

struct panel {
	const struct tgpi_series *series;
	const struct tgpi_runs *sides;
	size_t count;
	struct witness *witnesses;
	double *values; /* one for each */
};

static double median_of(const struct panel *panel, const struct tgpi_subject *subject,
			enum tgpi_figure figure, int side)
{
	return tgpi_series_summarise(panel->series, subject, figure, panel->sides[side]).median;
}

static bool did_the_same_work(const struct panel *panel, const struct tgpi_subject *subject)
{
	double old_calls = median_of(panel, subject, TGPI_FIGURE_CALLS, TGPI_OLD);
	double new_calls = median_of(panel, subject, TGPI_FIGURE_CALLS, TGPI_NEW);

	return fabs(new_calls - old_calls) <= old_calls / 100;
}

static double usual_time(const struct panel *panel, const struct tgpi_subject *subject, int side)
{
	return tgpi_usual_time(panel->series, subject, TGPI_FIGURE_SELF, panel->sides[side], NULL)
		.median;
}

static void choose_witnesses(struct panel *panel, bool takes_loader)
{
	const struct tgpi_series *series = panel->series;
	double least = MIN_SHARE * tgpi_usual_self_times(series, panel->sides[TGPI_OLD]);

	panel->count = 0;
	for (size_t i = 0; i < series->subject_count; i++) {
		const struct tgpi_subject *subject = &series->subjects[i];
		double before = usual_time(panel, subject, TGPI_OLD);
		double after = usual_time(panel, subject, TGPI_NEW);

		if ((takes_loader || subject->kind != TGPI_SUBJECT_LOADER) &&
		    fmin(before, after) > least && did_the_same_work(panel, subject))
			panel->witnesses[panel->count++] =
				(struct witness){ subject, { before, after } };
	}
}

static double pace_of(const struct panel *panel, int side, size_t run)
{
	for (size_t i = 0; i < panel->count; i++) {
		const struct witness *witness = &panel->witnesses[i];

		panel->values[i] =
			witness->subject->runs[run].of[TGPI_FIGURE_SELF] / witness->usual[side];
	}

	double pace = tgpi_summarise_undisturbed(panel->values, panel->count).median;

	return pace > 0 ? pace : 1;
}

static struct tgpi_summary paced(const struct panel *panel, const struct tgpi_drift *drift,
				 size_t witness, int side)
{
	return tgpi_usual_time(panel->series, panel->witnesses[witness].subject, TGPI_FIGURE_SELF,
			       panel->sides[side], drift->paces);
}

/* Return: how far the noise of its runs alone moves the ratio of a typical witness. */
static double typical_error(const struct panel *panel, const struct tgpi_drift *drift)
{
	for (size_t i = 0; i < panel->count; i++) {
		struct tgpi_summary before = paced(panel, drift, i, TGPI_OLD);
		struct tgpi_summary after = paced(panel, drift, i, TGPI_NEW);

		panel->values[i] = hypot(before.error / before.median, after.error / after.median);
	}
	return tgpi_median(panel->values, panel->count);
}

static void estimate(const struct panel *panel, struct tgpi_drift *drift)
{
	for (size_t run = 0; run < panel->series->run_count; run++)
		drift->paces[run] = pace_of(
			panel, run < panel->sides[TGPI_NEW].first ? TGPI_OLD : TGPI_NEW, run);
	for (size_t i = 0; i < panel->count; i++)
		panel->values[i] = log(paced(panel, drift, i, TGPI_NEW).median /
				       paced(panel, drift, i, TGPI_OLD).median);

	struct tgpi_summary logarithms = tgpi_summarise(panel->values, panel->count);

	drift->witness_count = panel->count;
	drift->ratio = exp(logarithms.median);
	/* Each test counts the noise of its own runs. */
	drift->scatter =
		sqrt(fmax(0, pow(logarithms.noise, 2) - pow(typical_error(panel, drift), 2)));
}

int tgpi_drift_start(const struct tgpi_series *series, struct tgpi_pool *pool,
		     struct tgpi_drift *drift)
{
	*drift = (struct tgpi_drift){
		.ratio = 1,
		.paces = tgpi_pool_alloc(pool, series->run_count, sizeof(*drift->paces)),
	};
	if (!drift->paces)
		return -ENOMEM;
	for (size_t i = 0; i < series->run_count; i++)
		drift->paces[i] = 1;
	return 0;
}

int tgpi_drift_estimate(const struct tgpi_series *series, const struct tgpi_runs *sides,
			struct tgpi_drift *drift)
{
	struct panel panel = {
		series,
		sides,
		.witnesses = calloc(series->subject_count, sizeof(*panel.witnesses)),
		.values = calloc(series->subject_count, sizeof(*panel.values)),
	};
	int rc = panel.witnesses && panel.values ? 0 : -ENOMEM;

	/* The loader's time is mostly the kernel's, which drifts in its own way. */
	if (rc == 0)
		choose_witnesses(&panel, false);
	if (rc == 0 && panel.count < MIN_WITNESSES)
		choose_witnesses(&panel, true);
	if (panel.count >= MIN_WITNESSES)
		estimate(&panel, drift);
	free(panel.witnesses);
	free(panel.values);
	return rc;
}

struct tgpi_summary tgpi_usual_time(const struct tgpi_series *series,
				    const struct tgpi_subject *subject, enum tgpi_figure figure,
				    struct tgpi_runs runs, const double *paces)
{
	for (size_t i = 0, run = runs.first; i < runs.count; i++, run++)
		series->scratch[i] = subject->runs[run].of[figure] / (paces ? paces[run] : 1);
	return tgpi_summarise_undisturbed(series->scratch, runs.count);
}

double tgpi_usual_self_times(const struct tgpi_series *series, struct tgpi_runs runs)
{
	double sum = 0;

	for (size_t i = 0; i < series->subject_count; i++)
		sum += tgpi_usual_time(series, &series->subjects[i], TGPI_FIGURE_SELF, runs, NULL)
			       .median;
	return sum;
}
