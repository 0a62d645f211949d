#include "documents/comparison.h"
#include "regression/amount.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/common/input.h"
#include "tools/tagperf/compare/diff_print.h"
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char help_text[] =
	"Usage: tagperf diff [OPTION...] OLD NEW\n"
	"Say what changed between two profiles, each made with 'tagperf record --runs N'.\n"
	"It sees smaller changes if their runs took turns, by 'tagperf record --append'.\n"
	"\n"
	"      --min-change PERCENT  the least change to call; 5% by default\n"
	"      --min-time TIME       the same as a time; by default 0.05% of a run, or 50us\n"
	"      --false-rate PERCENT  how many of the changes called may be chance; 1% by default\n"
	"      --no-drift            trust the machine: call a change that everything shares\n"
	"      --fail                exit 1 if anything is slower, or if it cannot tell\n"
	"      --all                 list what did not change too\n"
	"      --json\n"
	"      --help\n"
	"\n"
	"See tagperf-diff(1).\n";

struct request {
	struct tgpi_comparison_options options;
	bool fails;
	bool shows_all;
	bool is_json;
};

static double parse_amount(enum tgpi_dimension dimension, const char *demand)
{
	struct tgpi_amount amount;

	if (!tgpi_amount_parse(optarg, &amount) || amount.dimension != dimension)
		refuse_usage(demand, optarg);
	return amount.value;
}

static void take_option(int option, struct request *request)
{
	struct tgpi_comparison_options *options = &request->options;

	if (option == 'c')
		options->min_change = parse_amount(TGPI_AMOUNT_SHARE,
						   "--min-change takes a percentage, as in 5%");
	else if (option == 't')
		options->min_time_ns =
			parse_amount(TGPI_AMOUNT_TIME, "--min-time takes a time, as in 0.5ms");
	else if (option == 'r')
		options->false_rate = parse_amount(TGPI_AMOUNT_SHARE,
						   "--false-rate takes a percentage, as in 1%");
	else if (option == 'd')
		options->ignores_drift = true;
	else if (option == 'f')
		request->fails = true;
	else if (option == 'a')
		request->shows_all = true;
	else if (option == 'j')
		request->is_json = true;
	else
		refuse_usage(NULL, NULL);
	if (options->false_rate <= 0 || options->false_rate >= 1)
		refuse_usage("--false-rate must lie between 0% and 100%", optarg);
}

static bool passes(const struct tgpi_diff *diff)
{
	return diff->comparison.has_enough_runs && !diff->doubts[TGPI_OLD].is_cut_short &&
	       !diff->doubts[TGPI_NEW].is_cut_short &&
	       !tgpi_comparison_count(&diff->comparison, TGPI_SLOWER);
}

static int compare(const struct tgpi_recording *before, const struct tgpi_recording *after,
		   const struct request *request)
{
	struct tgpi_diff diff;

	if (tgpi_diff_make(before, after, request->options, &diff) < 0)
		allocated(NULL);
	diff.shows_all = request->shows_all;
	if (request->is_json)
		tgpi_print_diff(stdout, &diff);
	else
		diff_print_text(&diff);

	int status = request->fails && !passes(&diff) ? EXIT_FAILURE : EXIT_SUCCESS;

	tgpi_comparison_free(&diff.comparison);
	return status;
}

static int run_diff(int argc, char **argv)
{
	static const struct option options[] = {
		{ "min-change", required_argument, NULL, 'c' },
		{ "min-time", required_argument, NULL, 't' },
		{ "false-rate", required_argument, NULL, 'r' },
		{ "no-drift", no_argument, NULL, 'd' },
		{ "fail", no_argument, NULL, 'f' },
		{ "all", no_argument, NULL, 'a' },
		{ "json", no_argument, NULL, 'j' },
		{ "help", no_argument, NULL, 'H' },
		{ 0 },
	};
	struct request request = { .options = TGPI_COMPARISON_DEFAULTS };

	for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
		if (option == 'H')
			return fputs(help_text, stdout) < 0;
		take_option(option, &request);
	}
	if (argc - optind != 2)
		refuse_usage("name two profiles, the old and the new", NULL);

	struct tgpi_recording *before = input_load(argv[optind]);
	struct tgpi_recording *after = before ? input_load(argv[optind + 1]) : NULL;
	int status = after ? compare(before, after, &request) : EXIT_FAILURE;

	input_free(before);
	input_free(after);
	return status;
}

const struct command diff_command = { "diff", "say what changed between two profiles", run_diff };
