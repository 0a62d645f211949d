#include "regression/series.h"

#include "analysis/functions.h"
#include "analysis/order.h"
#include "regression/observation.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>

static int compare_names(const struct tgpi_observation *one, const struct tgpi_observation *other)
{
	return tgpi_order(one->kind, other->kind) ?: strcmp(one->name, other->name)
		?: strcmp(one->label, other->label);
}

static int compare_by_run(const void *left, const void *right)
{
	const struct tgpi_observation *one = left, *other = right;

	return compare_names(one, other) ?: tgpi_order(one->column, other->column);
}

static int compare_places(const void *left, const void *right)
{
	const struct tgpi_observation *one = left, *other = right;

	return strcmp(one->place, other->place);
}

/* Otherwise the place is ignored, so that a function may move to another file. */
static bool has_namesakes_in_a_run(const struct tgpi_observation *seen, size_t count)
{
	for (size_t i = 1; i < count; i++)
		if (seen[i].column == seen[i - 1].column && compare_places(&seen[i], &seen[i - 1]))
			return true;
	return false;
}

static void merge(struct tgpi_figures *figures, const struct tgpi_observation *seen)
{
	for (enum tgpi_figure figure = 0; figure < TGPI_FIGURES; figure++) {
		double *value = &figures->of[figure];

		if (figure == TGPI_FIGURE_MAX)
			*value = fmax(*value, seen->of[figure]);
		else if (figure == TGPI_FIGURE_TIME && figures->is_present)
			*value = fmin(*value, seen->of[figure]); /* when it was first reached */
		else
			*value += seen->of[figure];
	}
	figures->is_present = true;
}

static int add_subject(struct tgpi_series *series, const struct tgpi_observation *seen,
		       size_t count, bool shows_place, struct tgpi_buffer *subjects)
{
	struct tgpi_subject subject = {
		seen->kind,
		seen->unit,
		seen->name,
		tgpi_pool_printf(&series->pool, shows_place ? "%s%s%s (%s)" : "%s%s%s%.0s",
				 seen->name, *seen->label ? ": " : "", seen->label, seen->place),
		tgpi_pool_alloc(&series->pool, series->run_count, sizeof(*subject.runs)),
	};

	if (!subject.title || !subject.runs)
		return -ENOMEM;
	for (size_t i = 0; i < count; i++)
		merge(&subject.runs[seen[i].column], &seen[i]);
	tgpi_buffer_add(subjects, &subject, sizeof(subject));
	return subjects->failed ? -ENOMEM : 0;
}

static int add_namesakes(struct tgpi_series *series, struct tgpi_observation *seen, size_t count,
			 struct tgpi_buffer *subjects)
{
	int rc = 0;

	if (!has_namesakes_in_a_run(seen, count))
		return add_subject(series, seen, count, false, subjects);
	qsort(seen, count, sizeof(*seen), compare_places);
	for (size_t first = 0, end = 0; rc == 0 && first < count; first = end) {
		while (end < count && compare_places(&seen[first], &seen[end]) == 0)
			end++;
		rc = add_subject(series, seen + first, end - first, true, subjects);
	}
	return rc;
}

static int match(struct tgpi_series *series, struct tgpi_observation *seen, size_t count)
{
	TGPI_BUFFER(subjects, 1024);

	qsort(seen, count, sizeof(*seen), compare_by_run);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && compare_names(&seen[first], &seen[end]) == 0)
			end++;
		if (add_namesakes(series, seen + first, end - first, &subjects) < 0)
			return -ENOMEM;
	}
	series->scratch = tgpi_pool_alloc(&series->pool, series->run_count, sizeof(double));
	series->subjects = tgpi_pool_alloc(&series->pool, 1, subjects.length);
	if (!series->scratch || !series->subjects)
		return -ENOMEM;
	memcpy(series->subjects, subjects.bytes, subjects.length);
	series->subject_count = subjects.length / sizeof(*series->subjects);
	return 0;
}

static int note_starts(const struct tgpi_recording *const *recordings, size_t count,
		       struct tgpi_series *series)
{
	int64_t *starts = tgpi_pool_alloc(&series->pool, series->run_count, sizeof(*starts));

	if (!starts)
		return -ENOMEM;
	series->starts_unix_ns = starts;
	for (size_t i = 0; i < count; starts += recordings[i++]->run_count) {
		/* Backwards, so that a run's first process has the last word. */
		for (size_t j = recordings[i]->process_count; j--;) {
			const struct tgpi_snapshot *process = recordings[i]->processes[j];

			starts[process->trace->run] = process->view.start_unix_ns;
		}
	}
	return 0;
}

int tgpi_series_gather(const struct tgpi_recording *const *recordings, size_t count,
		       struct tgpi_series *series)
{
	TGPI_BUFFER(seen, 1024);
	int rc = 0;

	*series = (struct tgpi_series){ 0 };
	for (size_t i = 0; i < count; i++)
		for (uint32_t run = 0; rc == 0 && run < recordings[i]->run_count; run++)
			rc = tgpi_observe_run(recordings[i], run, series->run_count++, &seen);
	if (rc == 0)
		rc = note_starts(recordings, count, series);
	if (rc < 0)
		return rc;
	return match(series, (void *)seen.bytes, seen.length / sizeof(struct tgpi_observation));
}

void tgpi_series_free(struct tgpi_series *series)
{
	tgpi_pool_free(&series->pool);
}

struct tgpi_summary tgpi_series_summarise(const struct tgpi_series *series,
					  const struct tgpi_subject *subject,
					  enum tgpi_figure figure, struct tgpi_runs runs)
{
	size_t count = 0;

	/* A function that was not called took no time, but a milestone not reached has none. */
	for (size_t i = runs.first; i < runs.first + runs.count; i++)
		if (figure != TGPI_FIGURE_TIME || subject->runs[i].is_present)
			series->scratch[count++] = subject->runs[i].of[figure];
	return tgpi_summarise(series->scratch, count);
}

size_t tgpi_subject_presence(const struct tgpi_subject *subject, struct tgpi_runs runs)
{
	size_t count = 0;

	for (size_t i = 0; i < runs.count; i++)
		count += subject->runs[runs.first + i].is_present;
	return count;
}

bool tgpi_subject_has(enum tgpi_subject_kind kind, enum tgpi_figure figure)
{
	if (kind == TGPI_SUBJECT_COUNTER)
		return figure == TGPI_FIGURE_VALUE;
	if (kind == TGPI_SUBJECT_STAGE || kind == TGPI_SUBJECT_MILESTONE)
		return figure == TGPI_FIGURE_TIME;
	return figure != TGPI_FIGURE_VALUE && figure != TGPI_FIGURE_TIME;
}

enum tgp_unit tgpi_figure_unit(const struct tgpi_subject *subject, enum tgpi_figure figure)
{
	if (figure == TGPI_FIGURE_VALUE)
		return subject->unit;
	return figure == TGPI_FIGURE_CALLS ? TGP_UNIT_NONE : TGP_UNIT_NANOSECONDS;
}

const char *tgpi_subject_kind_name(enum tgpi_subject_kind kind)
{
	static const char *const names[TGPI_SUBJECT_KINDS] = {
		"stage", "milestone", "loader", "scope", "phase", "function", "counter",
	};

	return names[kind];
}

const char *tgpi_figure_name(enum tgpi_figure figure)
{
	static const char *const names[TGPI_FIGURES] = {
		"self", "total", "time", "max", "calls", "value",
	};

	return names[figure];
}
