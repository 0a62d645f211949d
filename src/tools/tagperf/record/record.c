#include "base/replace.h"
#include "base/trace_format.h"
#include "tools/common/launch.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/common/filter_options.h"
#include "tools/tagperf/common/input.h"
#include "tools/tagperf/common/progress.h"
#include "tools/tagperf/record/append.h"
#include "tools/tagperf/record/recorder.h"
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char help_text[] =
	"Usage: tagperf record [OPTION...] [--] COMMAND [ARGUMENT...]\n"
	"Run COMMAND, and save its time before main, its scopes and the calls of its functions.\n"
	"Functions are traced where it was built with -finstrument-functions or -pg.\n"
	"\n"
	"  -o, --output FILE       " DEFAULT_PROFILE " by default\n"
	"      --timeline SIZE     memory for single calls, in each process; " DEFAULT_TIMELINE
	" by default\n"
	"      --journal SIZE      the same for compiler events and log lines; " DEFAULT_JOURNAL
	" by default\n"
	"      --no-timeline       the call tree alone, which is quicker\n"
	"      --no-loader         leave out the time before main\n"
	"  -F, --filter NAME       trace only NAME and what it calls; a glob will do, and it repeats\n"
	"  -N, --notrace NAME      trace neither NAME nor what it calls\n"
	"  -t, --time-filter TIME  leave shorter calls off the timeline, as in 40ms or 1.5us\n"
	"  -D, --depth N           count deeper calls as the self time of their callers\n"
	"      --runs N            run it N times, for tagperf diff and check\n"
	"      --append            add the runs to FILE, so that two programs can take turns\n"
	"  -q, --quiet             no progress and no summary\n"
	"      --help\n"
	"\n"
	"See tagperf-record(1).\n";

struct arguments {
	struct record_plan plan;
	const char *path;
	struct append_base base;
	bool is_quiet;
};

static void check_filter(const struct record_plan *plan)
{
	if (plan->filter.depth > TGPI_MAX_DEPTH)
		refuse_usage("-D takes a depth of up to 32768", NULL);
	if (plan->filter.shortest_ns > TGPI_MAX_SHORTEST_NS)
		refuse_usage("-t takes a time of up to an hour", NULL);
	if (plan->filter.shortest_ns && !plan->timeline)
		refuse_usage("-t filters the timeline, so it cannot go with --no-timeline", NULL);
}

static void take_option(struct arguments *arguments, int option)
{
	struct record_plan *plan = &arguments->plan;

	switch (option) {
	case 'o':
		arguments->path = optarg;
		break;
	case 'L':
		plan->timeline = recorder_check_timeline(optarg);
		break;
	case 'J':
		plan->journal = recorder_check_journal(optarg);
		break;
	case 'n':
		plan->timeline = NULL;
		break;
	case 'l':
		plan->skips_loader = true;
		break;
	case 'R':
		plan->runs = (uint32_t)number_in(optarg, "", MAX_RUNS);
		if (!plan->runs)
			refuse_usage("--runs takes a number from 1 to 10000", optarg);
		break;
	case 'A':
		plan->appends = true;
		break;
	case 'q':
		arguments->is_quiet = true;
		break;
	default:
		if (!filter_take_option(&plan->filter, option, optarg))
			refuse_usage(NULL, NULL);
	}
}

/* Return: false if help was asked for. */
static bool parse_options(int argc, char **argv, struct arguments *arguments)
{
	static const struct option options[] = {
		{ "output", required_argument, NULL, 'o' },
		{ "timeline", required_argument, NULL, 'L' },
		{ "journal", required_argument, NULL, 'J' },
		{ "no-timeline", no_argument, NULL, 'n' },
		{ "no-loader", no_argument, NULL, 'l' },
		FILTER_LONG_OPTIONS,
		{ "runs", required_argument, NULL, 'R' },
		{ "append", no_argument, NULL, 'A' },
		{ "quiet", no_argument, NULL, 'q' },
		{ "help", no_argument, NULL, 'H' },
		{ 0 },
	};

	for (int option;
	     (option = getopt_long(argc, argv, "+o:q" FILTER_LETTERS, options, NULL)) != -1;) {
		if (option == 'H')
			return false;
		take_option(arguments, option);
	}
	if (optind == argc)
		refuse_usage("name a command to run", NULL);
	if (!*arguments->path)
		refuse_usage("-o needs the name of a file", NULL);
	check_filter(&arguments->plan);
	arguments->plan.command = argv + optind;
	return true;
}

/* Return: 0, or the -errno that saving is likely to give. */
static int check_writable(const char *path)
{
	char resolved[PATH_MAX];
	struct stat status;

	if (stat(path, &status) < 0)
		return errno == ENOENT ? tgpi_file_try_beside(path) : -errno;
	if (S_ISDIR(status.st_mode))
		return -EISDIR;
	if (access(path, W_OK) < 0)
		return -errno;
	if (!S_ISREG(status.st_mode))
		return 0;
	return realpath(path, resolved) ? tgpi_file_try_beside(resolved) : -errno;
}

static int refuse_path(const char *path, int rc)
{
	complain(path, "cannot write it: %s", strerror(-rc));
	return EXIT_CANNOT_PREPARE;
}

static int record_to_file(const struct arguments *arguments)
{
	TGPI_BUFFER(profile, 4096);
	struct record_summary summary = { 0 };
	int status = recorder_run(&arguments->plan, &profile, &summary);

	if (!profile.length)
		return status;
	if (arguments->plan.appends && !append_is_current(arguments->path, &arguments->base))
		return status ? status : EXIT_CANNOT_PREPARE;

	int rc = tgpi_file_replace(arguments->path,
				   (struct tgpi_span){ profile.bytes, profile.length });

	if (rc < 0)
		rc = refuse_path(arguments->path, rc);
	else if (!arguments->is_quiet)
		record_summary_print(&summary, arguments->path, profile.length);
	return status ? status : rc;
}

static int append_to_file(struct arguments *arguments)
{
	int status = EXIT_CANNOT_PREPARE;

	if (append_load(arguments->path, &arguments->plan, &arguments->base)) {
		arguments->plan.earlier = arguments->base.recording;
		status = record_to_file(arguments);
	}
	input_free(arguments->base.recording);
	return status;
}

static int record(int argc, char **argv)
{
	struct arguments arguments = { .plan = { .runs = 1, .timeline = DEFAULT_TIMELINE },
				       .path = DEFAULT_PROFILE };

	status_without_memory = EXIT_CANNOT_PREPARE;
	if (!parse_options(argc, argv, &arguments)) {
		fputs(help_text, stdout);
		return EXIT_SUCCESS;
	}
	if (arguments.is_quiet)
		progress_silence();

	int rc = check_writable(arguments.path);

	if (rc < 0)
		rc = refuse_path(arguments.path, rc);
	else
		rc = arguments.plan.appends ? append_to_file(&arguments)
					    : record_to_file(&arguments);
	filter_free(&arguments.plan.filter);
	return rc;
}

const struct command record_command = { "record", "run a program and save its profile", record };
