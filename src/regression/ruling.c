#include "regression/ruling.h"

#include "analysis/filter.h"

static bool matches(const struct tgpi_budget *budget, const struct tgpi_subject *subject)
{
	return subject->kind == budget->kind &&
	       (tgpi_pattern_matches(budget->pattern, subject->name) ||
		tgpi_pattern_matches(budget->pattern, subject->title));
}

static bool units_agree(const struct tgpi_budget *budget, const struct tgpi_subject *subject)
{
	enum tgp_unit unit = tgpi_figure_unit(subject, budget->figure);

	if (budget->limit.dimension == TGPI_AMOUNT_COUNT)
		return true;
	return unit == (budget->limit.dimension == TGPI_AMOUNT_TIME ? TGP_UNIT_NANOSECONDS
								    : TGP_UNIT_BYTES);
}

/* Losses only lower a figure, so one that is over its limit is broken for all that. */
static void measure(const struct tgpi_series *series, const char *doubt, struct tgpi_ruling *ruling)
{
	const struct tgpi_budget *budget = ruling->budget;
	const struct tgpi_subject *subject = ruling->subject;
	const struct tgpi_runs runs = { 0, series->run_count };

	ruling->measured = tgpi_series_summarise(series, subject, budget->figure, runs).median;
	ruling->status = TGPI_BUDGET_UNSURE;
	if (!units_agree(budget, subject))
		ruling->reason = "the counter is not in the unit of the limit";
	else if (ruling->measured > budget->limit.value)
		ruling->status = TGPI_BUDGET_BROKEN;
	else if (*doubt)
		ruling->reason = doubt;
	else if (budget->figure == TGPI_FIGURE_TIME &&
		 tgpi_subject_presence(subject, runs) < runs.count)
		ruling->reason = "some runs did not reach it";
	else
		ruling->status = TGPI_BUDGET_KEPT;
}

static bool is_worse(const struct tgpi_ruling *one, const struct tgpi_ruling *other)
{
	if (!other->subject)
		return true;
	return one->status == other->status ? one->measured > other->measured
					    : one->status > other->status;
}

void tgpi_budget_rule(const struct tgpi_budget *budget, const struct tgpi_series *series,
		      const struct tgpi_doubts *doubts, tgpi_ruling_taker *take, void *context)
{
	const char *doubt = doubts->of[budget->kind];
	struct tgpi_ruling worst = { budget, TGPI_BUDGET_UNMATCHED, .reason = "" };
	size_t match_count = 0;
	bool is_broken = false;

	/* What is missing may be what was lost. */
	if (budget->is_optional) {
		worst.status = *doubt ? TGPI_BUDGET_UNSURE : TGPI_BUDGET_SKIPPED;
		worst.reason = doubt;
	}
	for (size_t i = 0; i < series->subject_count; i++)
		match_count += matches(budget, &series->subjects[i]);
	for (size_t i = 0; i < series->subject_count; i++) {
		struct tgpi_ruling ruling = { budget, .match_count = match_count,
					      .subject = &series->subjects[i], .reason = "" };

		if (!matches(budget, ruling.subject))
			continue;
		measure(series, doubt, &ruling);
		if (ruling.status == TGPI_BUDGET_BROKEN) {
			is_broken = true;
			take(context, &ruling);
		} else if (is_worse(&ruling, &worst)) {
			worst = ruling;
		}
	}
	if (!is_broken)
		take(context, &worst);
}

const char *tgpi_status_name(enum tgpi_status status)
{
	static const char *const names[] = { "ok", "skipped", "broken", "unmatched", "unsure" };

	return names[status];
}
