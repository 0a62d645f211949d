#include "documents/comparison.h"

#include "base/name.h"
#include "documents/document.h"
#include "documents/json.h"
#include <math.h>

static void print_doubt(void *list, const char *side, const char *doubt)
{
	struct tgpi_json_list *doubts = list;

	fprintf(doubts->out, "%s{\"side\": \"%s\"", doubts->count++ ? ", " : "", side);
	tgpi_print_text(doubts->out, "text", doubt);
	fputc('}', doubts->out);
}

static void print_difference(FILE *out, const struct tgpi_difference *difference, bool is_first)
{
	const struct tgpi_subject *subject = difference->subject;

	fprintf(out, "%s{\"verdict\": \"%s\"", is_first ? "" : ", ",
		tgpi_verdict_name(difference->verdict));
	tgpi_print_text(out, "kind", tgpi_subject_kind_name(subject->kind));
	tgpi_print_text(out, "name", subject->title);
	tgpi_print_text(out, "figure", tgpi_figure_name(difference->figure));
	tgpi_print_text(out, "unit", tgpi_unit_name(tgpi_figure_unit(subject, difference->figure)));
	tgpi_print_real(out, "old", difference->sides[TGPI_OLD].median);
	tgpi_print_real(out, "old_noise", round(difference->sides[TGPI_OLD].noise));
	tgpi_print_real(out, "new", difference->sides[TGPI_NEW].median);
	tgpi_print_real(out, "new_noise", round(difference->sides[TGPI_NEW].noise));
	tgpi_print_real(out, "change", round(difference->amount));
	tgpi_print_real(out, "relative_change", difference->share);
	tgpi_print_real(out, "p_value", difference->p_value);
	fputc('}', out);
}

static const char *overall_verdict(const struct tgpi_comparison *comparison)
{
	if (!comparison->has_enough_runs)
		return tgpi_verdict_name(TGPI_UNTESTED);
	if (tgpi_comparison_count(comparison, TGPI_SLOWER))
		return tgpi_verdict_name(TGPI_SLOWER);
	return tgpi_verdict_name(tgpi_comparison_count(comparison, TGPI_FASTER) ? TGPI_FASTER
										: TGPI_UNCHANGED);
}

void tgpi_print_diff(FILE *out, const struct tgpi_diff *diff)
{
	const struct tgpi_comparison *comparison = &diff->comparison;
	size_t count = 0;

	fprintf(out, "{\"verdict\": \"%s\", \"old_runs\": %zu, \"new_runs\": %zu, \"tested\": %zu",
		overall_verdict(comparison), comparison->sides[TGPI_OLD].count,
		comparison->sides[TGPI_NEW].count, comparison->tested_count);
	tgpi_print_number(out, "min_runs", TGPI_MIN_RUNS);
	tgpi_print_number(out, "pairs", comparison->turns.pair_count);
	tgpi_print_real(out, "drift",
			comparison->drift.witness_count ? comparison->drift.ratio - 1 : NAN);
	tgpi_print_real(out, "resolution", comparison->tested_count ? comparison->resolution : NAN);
	tgpi_print_real(out, "min_time_ns", round(comparison->options.min_time_ns));
	fputs(", \"doubts\": [", out);
	tgpi_diff_doubts(diff, print_doubt, &(struct tgpi_json_list){ out, 0 });
	fputs("], \"differences\": [", out);
	for (size_t i = 0; i < comparison->difference_count; i++)
		if (tgpi_diff_lists(diff, &comparison->differences[i]))
			print_difference(out, &comparison->differences[i], !count++);
	fputs("]}\n", out);
}

int tgpi_print_comparison(FILE *out, const struct tgpi_recording *before,
			  const struct tgpi_recording *after)
{
	struct tgpi_diff diff;
	int rc = tgpi_diff_make(before, after, TGPI_COMPARISON_DEFAULTS, &diff);

	if (rc == 0)
		tgpi_print_diff(out, &diff);
	tgpi_comparison_free(&diff.comparison);
	return rc;
}
