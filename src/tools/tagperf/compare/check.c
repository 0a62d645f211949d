#include "base/name.h"
#include "base/text.h"
#include "documents/json.h"
#include "regression/ruling.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/common/input.h"
#include "tools/tagperf/compare/figure_text.h"
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROW "%-9s %10s %10s %10s %8s  "

static const char help_text[] =
	"Usage: tagperf check [--json] BUDGETS [PROFILE]\n"
	"Hold the median run of PROFILE (" DEFAULT_PROFILE
	") against BUDGETS; exit 1 if one fails.\n"
	"\n"
	"BUDGETS is a file such as:\n"
	"  budgets:\n"
	"    - {milestone: startup, time: 50ms}\n"
	"    - {stage: before_main, time: 5ms}     # or the whole: run\n"
	"    - {function: 'parse_*', self: 2ms, calls: 1000}\n"
	"    - {scope: class.link, total: 10ms, max: 500us, optional: true}\n"
	"    - {counter: heap.used, value: 4MiB}\n"
	"\n"
	"See tagperf-check(1).\n";

struct tally {
	bool is_json;
	size_t rulings;
	bool has_failed; /* the budget in hand */
};

static enum tgp_unit unit_of(const struct tgpi_ruling *ruling)
{
	if (ruling->budget->limit.dimension == TGPI_AMOUNT_TIME)
		return TGP_UNIT_NANOSECONDS;
	return ruling->budget->limit.dimension == TGPI_AMOUNT_SIZE ? TGP_UNIT_BYTES : TGP_UNIT_NONE;
}

static void print_row(const struct tgpi_ruling *ruling)
{
	const struct tgpi_budget *budget = ruling->budget;
	const struct tgpi_subject *subject = ruling->subject;
	double limit = budget->limit.value, margin = limit - ruling->measured;
	enum tgp_unit unit = unit_of(ruling);

	printf(ROW "%s of %s ", tgpi_status_name(ruling->status),
	       subject ? figure_text(ruling->measured, unit).text : "-",
	       figure_text(limit, unit).text, subject ? change_text(margin, unit).text : "-",
	       subject ? share_text(margin / limit).text : "", tgpi_figure_name(budget->figure),
	       tgpi_subject_kind_name(budget->kind));
	tgpi_text_print(stdout, subject ? subject->title : budget->pattern);
	if (subject && strcmp(subject->title, budget->pattern) != 0) {
		printf(" (of %zu matching ", ruling->match_count);
		tgpi_text_print(stdout, budget->pattern);
		putchar(')');
	}
	fputs(*ruling->reason ? ": " : "", stdout);
	tgpi_text_print(stdout, ruling->reason);
	putchar('\n');
}

static void print_object(const struct tgpi_ruling *ruling, bool is_first)
{
	const struct tgpi_budget *budget = ruling->budget;
	double measured = ruling->subject ? ruling->measured : NAN;

	printf("%s{\"status\": \"%s\"", is_first ? "" : ", ", tgpi_status_name(ruling->status));
	tgpi_print_text(stdout, "kind", tgpi_subject_kind_name(budget->kind));
	tgpi_print_text(stdout, "pattern", budget->pattern);
	tgpi_print_real(stdout, "matches", (double)ruling->match_count);
	tgpi_print_text(stdout, "name", ruling->subject ? ruling->subject->title : NULL);
	tgpi_print_text(stdout, "figure", tgpi_figure_name(budget->figure));
	tgpi_print_text(stdout, "unit", tgpi_unit_name(unit_of(ruling)));
	tgpi_print_real(stdout, "measured", measured);
	tgpi_print_real(stdout, "limit", budget->limit.value);
	tgpi_print_real(stdout, "margin", budget->limit.value - measured);
	tgpi_print_text(stdout, "reason", *ruling->reason ? ruling->reason : NULL);
	putchar('}');
}

static void take_ruling(void *context, const struct tgpi_ruling *ruling)
{
	struct tally *tally = context;

	if (tally->is_json)
		print_object(ruling, !tally->rulings);
	else
		print_row(ruling);
	tally->rulings++;
	tally->has_failed |= ruling->status >= TGPI_BUDGET_BROKEN;
}

/* Return: how many failed. */
static size_t print_rulings(const struct tgpi_budgets *budgets,
			    const struct tgpi_recording *recording, bool is_json)
{
	struct tally tally = { .is_json = is_json };
	struct tgpi_series series;
	struct tgpi_doubts doubts;
	size_t failures = 0;

	if (tgpi_series_gather(&recording, 1, &series) < 0)
		allocated(NULL);
	tgpi_doubts_find(recording, &doubts);
	if (is_json)
		printf("{\"runs\": %zu, \"budgets\": [", series.run_count);
	else
		printf(ROW "Budget\n", "Status", "Measured", "Limit", "Margin", "");
	for (size_t i = 0; i < budgets->count; i++) {
		tally.has_failed = false;
		tgpi_budget_rule(&budgets->items[i], &series, &doubts, take_ruling, &tally);
		failures += tally.has_failed;
	}
	if (is_json)
		printf("], \"failed\": %zu}\n", failures);
	else
		printf("\n%zu of %zu failed, on the median of %zu run%s.\n", failures,
		       budgets->count, series.run_count, series.run_count == 1 ? "" : "s");
	tgpi_series_free(&series);
	return failures;
}

static bool passes(const char *budgets_path, const char *target, bool is_json)
{
	struct tgpi_recording *recording = NULL;
	struct tgpi_budgets budgets;
	struct tgpi_yaml_fault fault;

	if (tgpi_budgets_load(budgets_path, &budgets, &fault) < 0)
		complain(NULL, "%s", fault.text);
	else
		recording = input_load(target);

	bool has_passed = recording && print_rulings(&budgets, recording, is_json) == 0;

	input_free(recording);
	tgpi_budgets_free(&budgets);
	return has_passed;
}

static int check(int argc, char **argv)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, 'j' },
		{ "help", no_argument, NULL, 'H' },
		{ 0 },
	};
	bool is_json = false;

	for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
		if (option == 'H')
			return fputs(help_text, stdout) < 0;
		if (option != 'j')
			refuse_usage(NULL, NULL);
		is_json = true;
	}
	if (optind == argc || argc - optind > 2)
		refuse_usage("name a file of budgets, and then a profile", NULL);
	return passes(argv[optind], optind + 1 < argc ? argv[optind + 1] : DEFAULT_PROFILE, is_json)
		       ? EXIT_SUCCESS
		       : EXIT_FAILURE;
}

const struct command check_command = { "check", "hold a profile against budgets", check };
