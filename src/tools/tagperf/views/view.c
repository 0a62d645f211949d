#include "tools/tagperf/views/view.h"

#include "tools/common/usage.h"
#include "tools/tagperf/common/filter_options.h"
#include "tools/tagperf/common/input.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_OWN_OPTIONS 8

enum {
	BY_OPTION = 256,
	OVERHEAD_OPTION,
	RUN_OPTION,
	SRCLINE_OPTION,
	JSON_OPTION,
	HELP_OPTION
};

static const struct option shared_options[] = {
	{ "run", required_argument, NULL, RUN_OPTION },
	{ "help", no_argument, NULL, HELP_OPTION },
};

static const struct option call_options[] = {
	FILTER_LONG_OPTIONS,
	{ "by", required_argument, NULL, BY_OPTION },
	{ "keep-overhead", no_argument, NULL, OVERHEAD_OPTION },
};

static const struct option json_option = { "json", no_argument, NULL, JSON_OPTION };
static const struct option srcline_option = { "srcline", no_argument, NULL, SRCLINE_OPTION };

static const char call_help[] = FILTER_HELP
	"      --by function|code  show an inlined call, or charge it to the code that holds it\n"
	"      --keep-overhead     leave the hooks' own cost in the times\n";

static void print_help(const struct view *view, const struct view_options *options)
{
	printf("%s%s", view->help, options->omits_calls ? "" : call_help);
	if (!options->omits_calls && !options->has_formats)
		puts("      --srcline           add source files and lines");
	puts("      --run N             which of several runs; the first by default");
	if (!options->has_formats)
		puts("      --json");
	puts("      --help\n\nTARGET is a profile or a pid; " DEFAULT_PROFILE " by default.");
}

enum tgpi_roots view_parse_roots(const char *word)
{
	if (strcmp(word, "thread") == 0)
		return TGPI_ROOTS_THREAD;
	if (strcmp(word, "scope") != 0)
		refuse_usage("--root takes thread or scope", word);
	return TGPI_ROOTS_SCOPE;
}

static void take_option(const struct view *view, int option, struct view_options *options)
{
	struct tgpi_analysis_options *analysis = &options->analysis;

	switch (option) {
	case BY_OPTION:
		analysis->by_code = strcmp(optarg, "code") == 0;
		if (!analysis->by_code && strcmp(optarg, "function") != 0)
			refuse_usage("--by takes function or code", optarg);
		break;
	case OVERHEAD_OPTION:
		analysis->keeps_overhead = true;
		break;
	case RUN_OPTION:
		analysis->run = (uint32_t)number_in(optarg, "", INT32_MAX);
		if (!analysis->run--)
			refuse_usage("--run takes a number from 1", optarg);
		break;
	case SRCLINE_OPTION:
		options->srcline = true;
		break;
	case JSON_OPTION:
		options->json = true;
		break;
	case '?':
		refuse_usage(NULL, NULL);
	default:
		if (!filter_take_option(&analysis->filter, option, optarg))
			view->take_option(option, optarg, options);
	}
}

/* Return: the target, or NULL if help was asked for. */
static const char *parse_options(const struct view *view, int argc, char **argv,
				 struct view_options *options)
{
	struct option all[TGPI_LENGTH(shared_options) + TGPI_LENGTH(call_options) +
			  MAX_OWN_OPTIONS + 3] = { 0 };
	char letters[sizeof(FILTER_LETTERS) + 2 * MAX_OWN_OPTIONS];
	struct option *next = mempcpy(all, shared_options, sizeof(shared_options));

	if (!options->omits_calls)
		next = mempcpy(next, call_options, sizeof(call_options));
	if (!options->omits_calls && !options->has_formats)
		*next++ = srcline_option;
	if (!options->has_formats)
		*next++ = json_option;
	for (size_t i = 0; view->options && view->options[i].name; i++)
		next[i] = view->options[i];
	snprintf(letters, sizeof(letters), "%s%s", options->omits_calls ? "" : FILTER_LETTERS,
		 view->letters);
	for (int option; (option = getopt_long(argc, argv, letters, all, NULL)) != -1;) {
		if (option == HELP_OPTION)
			return NULL;
		take_option(view, option, options);
	}
	if (optind + 1 < argc)
		refuse_usage("there can be one target only", argv[optind + 1]);
	options->target = optind < argc ? argv[optind] : DEFAULT_PROFILE;
	if (view->settle_options)
		view->settle_options(options);
	return options->target;
}

bool view_check_timeline(const struct tgpi_analysis *analysis)
{
	for (size_t i = 0; i < analysis->process_count; i++)
		if (analysis->processes[i]->trace->has_timeline)
			return true;
	complain(NULL, "no timeline was kept; 'tagperf report' and 'tagperf tree' need none");
	return false;
}

void view_require(int rc)
{
	if (rc < 0)
		allocated(NULL);
}

int view_show(const struct view *view, const struct tgpi_recording *recording,
	      const struct view_options *options)
{
	struct tgpi_analysis analysis;
	int rc = tgpi_analyse(recording, &options->analysis, &analysis);

	if (rc == -ENOENT) {
		complain(NULL, "there is no run %" PRIu32 ": the recording has %" PRIu32,
			 options->analysis.run + 1, recording->run_count);
		return EXIT_FAILURE;
	}
	view_require(rc);

	bool succeeded = view->print(&analysis, options);

	tgpi_analysis_free(&analysis);
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

int view_run(const struct view *view, struct view_options options, int argc, char **argv)
{
	const char *target = parse_options(view, argc, argv, &options);
	struct tgpi_recording *recording = target ? input_load(target) : NULL;
	int status = target ? EXIT_FAILURE : EXIT_SUCCESS;

	if (!target)
		print_help(view, &options);
	if (recording)
		status = view_show(view, recording, &options);
	input_free(recording);
	filter_free(&options.analysis.filter);
	return status;
}
