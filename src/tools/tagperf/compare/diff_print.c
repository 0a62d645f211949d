#include "tools/tagperf/compare/diff_print.h"

#include "base/text.h"
#include "tools/tagperf/compare/figure_text.h"
#include <math.h>

#define ROW "%-9s %10s %7s %10s %7s %10s %8s  "
#define MAX_ROWS 15

/* Of a function that came or went, the self time says it all. */
static bool repeats_self_time(const struct tgpi_difference *difference)
{
	return difference->figure == TGPI_FIGURE_TOTAL &&
	       (difference->verdict == TGPI_ADDED || difference->verdict == TGPI_REMOVED);
}

static struct tgpi_quantity noise_text(const struct tgpi_summary *summary)
{
	struct tgpi_quantity text = { "" };

	if (summary->noise > 0)
		snprintf(text.text, sizeof(text.text), "%.1f%%",
			 100 * summary->noise / fmax(1, fabs(summary->median)));
	return text;
}

static void print_row(const struct tgpi_difference *difference)
{
	const struct tgpi_summary *sides = difference->sides;
	enum tgp_unit unit = tgpi_figure_unit(difference->subject, difference->figure);
	enum tgpi_verdict verdict = difference->verdict;

	printf(ROW "%s ", tgpi_verdict_name(verdict),
	       verdict == TGPI_ADDED ? "-" : figure_text(sides[TGPI_OLD].median, unit).text,
	       noise_text(&sides[TGPI_OLD]).text,
	       verdict == TGPI_REMOVED ? "-" : figure_text(sides[TGPI_NEW].median, unit).text,
	       noise_text(&sides[TGPI_NEW]).text, change_text(difference->amount, unit).text,
	       share_text(difference->share).text,
	       tgpi_subject_kind_name(difference->subject->kind));
	tgpi_text_print(stdout, difference->subject->title);
	putchar('\n');
}

static void print_table(const struct tgpi_diff *diff, enum tgpi_figure figure, const char *heading)
{
	const struct tgpi_comparison *comparison = &diff->comparison;
	size_t rows = 0, left_out = 0;

	for (size_t i = 0; i < comparison->difference_count; i++) {
		const struct tgpi_difference *difference = &comparison->differences[i];

		if (difference->figure != figure || !tgpi_diff_lists(diff, difference) ||
		    repeats_self_time(difference))
			continue;
		if (!rows++)
			printf("\n" ROW "Name\n", heading, "Old", "Noise", "New", "Noise", "Change",
			       "");
		if (rows <= MAX_ROWS || diff->shows_all || difference->verdict == TGPI_SLOWER)
			print_row(difference);
		else
			left_out++;
	}
	if (left_out)
		printf("and %zu more, which --all shows\n", left_out);
}

static void print_drift(const struct tgpi_comparison *comparison)
{
	const struct tgpi_drift *drift = &comparison->drift;
	double share = drift->ratio - 1;

	if (comparison->options.ignores_drift || !comparison->has_enough_runs)
		return;
	if (!drift->witness_count)
		puts("Too few functions to tell a change in the machine's speed from one in the code.");
	else if (fabs(share) >= 0.01)
		printf("Everything takes %.0f%% %s: the machine, or a global change. "
		       "Changes are net of that.\n",
		       100 * fabs(share), share > 0 ? "longer" : "less time");
}

static void print_conclusion(const struct tgpi_comparison *comparison)
{
	size_t slower = tgpi_comparison_count(comparison, TGPI_SLOWER);
	size_t faster = tgpi_comparison_count(comparison, TGPI_FASTER);

	if (!comparison->has_enough_runs) {
		printf("\nCannot tell whether times changed: that takes %d runs on each side.\n"
		       "Record both with 'tagperf record --runs 20'.\n",
		       TGPI_MIN_RUNS);
		return;
	}
	if (slower || faster)
		printf("\n%zu slower and %zu faster", slower, faster);
	else
		fputs("\nNo change", stdout);
	printf(" among %zu times tested. One under about %.0f%%, or under %s, would not show.\n",
	       comparison->tested_count, 100 * comparison->resolution,
	       figure_text(comparison->options.min_time_ns, TGP_UNIT_NANOSECONDS).text);
	if (comparison->resolution > 2 * comparison->options.min_change)
		puts(comparison->turns.pair_count
			     ? "More runs, or a quieter machine, would show smaller ones."
			     : "To see smaller ones, let the two programs take turns, with 'tagperf record --append'.");
	if (tgpi_comparison_count(comparison, TGPI_UNSURE))
		puts("What is unsure did not move with the rest: it changed, or it waits for something.");
}

static void print_doubt(void *context, const char *side, const char *doubt)
{
	(void)context;
	printf("The %s figures may be too low: ", side);
	tgpi_text_print(stdout, doubt);
	puts(".");
}

void diff_print_text(const struct tgpi_diff *diff)
{
	const struct tgpi_comparison *comparison = &diff->comparison;

	printf("Medians of %zu old and %zu new runs.\n", comparison->sides[TGPI_OLD].count,
	       comparison->sides[TGPI_NEW].count);
	tgpi_diff_doubts(diff, print_doubt, NULL);
	if (comparison->turns.pair_count)
		printf("They took turns, so times are compared within %zu pairs of neighbours.\n",
		       comparison->turns.pair_count);
	else
		print_drift(comparison);
	print_table(diff, TGPI_FIGURE_TIME, "Elapsed");
	print_table(diff, TGPI_FIGURE_SELF, "Self");
	print_table(diff, TGPI_FIGURE_TOTAL, "Total");
	print_table(diff, TGPI_FIGURE_CALLS, "Calls");
	print_table(diff, TGPI_FIGURE_VALUE, "Value");
	print_conclusion(comparison);
}
