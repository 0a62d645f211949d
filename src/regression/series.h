/* The figures of everything that was measured, run by run, matched by name across recordings. */
#ifndef TGPI_REGRESSION_SERIES_H
#define TGPI_REGRESSION_SERIES_H

#include "analysis/recording.h"
#include "regression/statistics.h"

enum tgpi_subject_kind {
	TGPI_SUBJECT_STAGE,
	TGPI_SUBJECT_MILESTONE,
	TGPI_SUBJECT_LOADER,
	TGPI_SUBJECT_SCOPE,
	TGPI_SUBJECT_PHASE,
	TGPI_SUBJECT_FUNCTION,
	TGPI_SUBJECT_COUNTER, /* or a gauge */
	TGPI_SUBJECT_KINDS,
};

#define TGPI_STAGE_RUN "run"
#define TGPI_STAGE_BEFORE_MAIN "before_main"

/* Times are in nanoseconds. */
enum tgpi_figure {
	TGPI_FIGURE_SELF,
	TGPI_FIGURE_TOTAL,
	TGPI_FIGURE_TIME, /* of a stage or a milestone */
	TGPI_FIGURE_MAX,
	TGPI_FIGURE_CALLS,
	TGPI_FIGURE_VALUE,
	TGPI_FIGURE_SELF_HOOKS, /* what was taken out of the self time, and of the total */
	TGPI_FIGURE_TOTAL_HOOKS,
	TGPI_FIGURES,
};

/* All zero in a run that lacks the subject. */
struct tgpi_figures {
	bool is_present;
	double of[TGPI_FIGURES];
};

struct tgpi_subject {
	enum tgpi_subject_kind kind;
	enum tgp_unit unit; /* of its value */
	const char *name;
	const char *title;	   /* with what sets it apart; not escaped */
	struct tgpi_figures *runs; /* those of all the recordings, in order */
};

/* The runs of one recording, among those of a subject. */
struct tgpi_runs {
	size_t first;
	size_t count;
};

/* It points into the recordings, which must outlast it. */
struct tgpi_series {
	size_t run_count;
	int64_t *starts_unix_ns; /* of each run */
	size_t subject_count;	 /* by kind, then by name */
	struct tgpi_subject *subjects;
	double *scratch; /* a value for each run, so one thread at a time may use a series */
	struct tgpi_pool pool;
};

/* Return: 0 or -ENOMEM. Free @series in either case. */
int tgpi_series_gather(const struct tgpi_recording *const *recordings, size_t count,
		       struct tgpi_series *series);
void tgpi_series_free(struct tgpi_series *series);

struct tgpi_summary tgpi_series_summarise(const struct tgpi_series *series,
					  const struct tgpi_subject *subject,
					  enum tgpi_figure figure, struct tgpi_runs runs);

/* Return: how many of @runs have @subject. */
size_t tgpi_subject_presence(const struct tgpi_subject *subject, struct tgpi_runs runs);

bool tgpi_subject_has(enum tgpi_subject_kind kind, enum tgpi_figure figure);
enum tgp_unit tgpi_figure_unit(const struct tgpi_subject *subject, enum tgpi_figure figure);

/* As in the files of budgets, and in JSON. The hooks' figures have no names. */
const char *tgpi_subject_kind_name(enum tgpi_subject_kind kind);
const char *tgpi_figure_name(enum tgpi_figure figure);

#endif
