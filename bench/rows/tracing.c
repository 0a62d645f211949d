/* Recording every call of a JavaScript engine's start-up, and reporting on it. */
#include "cost.h"
#include "files.h"
#include "process.h"
#include "rows/rows.h"
#include "table.h"
#include <err.h>
#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RECORD_ROUNDS 7
#define REPORT_ROUNDS 3
#define LONGER "10"

#define OUR_PROFILE PROGRAMS_DIR "/engine.prof"
#define SCRATCH_PROFILE PROGRAMS_DIR "/scratch.prof"
#define THEIR_PROFILE PROGRAMS_DIR "/engine.uftrace"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
#define TRACED PROGRAMS_DIR "/engine-traced", LODASH
#define PROFILED PROGRAMS_DIR "/engine-pg", LODASH
#define RECORD_BY_UFTRACE UFTRACE, "record", "--no-libcall", "--no-event", "-d", THEIR_PROFILE
#define RECORD_TO(file) TAGPERF_PROGRAM, "record", "--quiet", "-o", file
#define COMMAND(...) \
	{ \
		.argv = { COST_OF, __VA_ARGS__ } \
	}

struct command {
	const char *argv[12];
	const char *leftover; /* removed first, which is not timed */
	struct cost cost;
};

static double bytes_seen;

static int add_size(const char *path, const struct stat *status, int type)
{
	(void)path;
	bytes_seen += type == FTW_F ? (double)status->st_size : 0;
	return 0;
}

static double sample_command(struct variant *variant)
{
	struct command *command = variant->context;

	if (command->leftover)
		remove_all(command->leftover);
	return cost_run(command->argv, &command->cost);
}

static struct variant runs_of(struct command *command)
{
	return (struct variant){ .sample = *UFTRACE ? sample_command : NULL, .context = command };
}

static struct variant figure(double value)
{
	return (struct variant){ .sample = *UFTRACE ? sample_command : NULL,
				 .median = *UFTRACE ? value : NAN };
}

static struct variant size_of(const char *path)
{
	bytes_seen = 0;
	ftw(path, add_size, 4);
	return figure(bytes_seen / 1024);
}

/* Return: the first number after @mark in the output of @argv. */
static double first_figure(const char *const *argv, const char *mark)
{
	struct process process = process_start_argv(argv);
	char *output = NULL;
	size_t size = 0;

	if (getdelim(&output, &size, '\0', process.output) < 0 || !strstr(output, mark))
		errx(EXIT_FAILURE, "%s did not print \"%s\"", argv[0], mark);
	process_finish(&process);

	const char *at = strstr(output, mark);
	double number = strtod(at + strcspn(at, "0123456789"), NULL);

	free(output);
	return number;
}

/* The engine seeds its hashes with an address, so two runs can differ by a few calls. */
static void expect_same_calls(void)
{
	double ours = first_figure((const char *[]){ TAGPERF_PROGRAM, "report", "--json", "-s",
						     "calls", OUR_PROFILE, NULL },
				   "\"calls\":");
	double theirs = first_figure((const char *[]){ UFTRACE, "report", "-f", "call", "-s",
						       "call", "-d", THEIR_PROFILE, NULL },
				     "=====");

	if (fabs(ours - theirs) > theirs / 1000)
		errx(EXIT_FAILURE, "the commonest function has %.0f calls, and %.0f by uftrace",
		     ours, theirs);
}

static void record_rows(void)
{
	struct command timeline = COMMAND(RECORD_TO(OUR_PROFILE), TRACED);
	struct command tree = COMMAND(RECORD_TO(SCRATCH_PROFILE), "--no-timeline", TRACED);
	struct command longer = COMMAND(RECORD_TO(SCRATCH_PROFILE), TRACED, LONGER);
	struct command theirs = COMMAND(RECORD_BY_UFTRACE, TRACED);
	struct variant with_timeline = runs_of(&timeline), tree_alone = runs_of(&tree);
	struct variant uftrace = runs_of(&theirs);

	theirs.leftover = THEIR_PROFILE;
	measure(RECORD_ROUNDS, &with_timeline, &tree_alone, &uftrace);
	if (*UFTRACE) {
		expect_same_calls();
		cost_run(longer.argv, &longer.cost);
	}

	struct variant our_size = size_of(OUR_PROFILE), their_size = size_of(THEIR_PROFILE);
	struct variant peak = figure(timeline.cost.peak_kib),
		       longer_peak = figure(longer.cost.peak_kib);

	table_row((struct row){ "Record, with the timeline", "ms", &with_timeline, "uftrace",
				&uftrace, TIMES_CHEAPER, 2.5 });
	table_row((struct row){ "Record, the tree alone", "ms", &tree_alone, "uftrace", &uftrace,
				TIMES_CHEAPER, 3.5 });
	table_row((struct row){ "Size of the profile", "KiB", &our_size, "uftrace", &their_size,
				TIMES_CHEAPER, 20 });
	table_row((struct row){ "Record " LONGER "x as long, memory", "KiB", &longer_peak,
				"the usual length", &peak, TIMES_THE_COST, 0 });
}

static void pg_row(void)
{
	struct command ours = COMMAND(RECORD_TO(SCRATCH_PROFILE), PROFILED);
	struct command theirs = COMMAND(RECORD_BY_UFTRACE, PROFILED);
	struct variant record = runs_of(&ours), uftrace = runs_of(&theirs);

	theirs.leftover = THEIR_PROFILE;
	measure(RECORD_ROUNDS, &record, &uftrace);
	table_row((struct row){ "Record, built with -pg", "ms", &record, "uftrace", &uftrace,
				TIMES_CHEAPER, 0 });
}

void tracing_rows(void)
{
	struct command ours = COMMAND(TAGPERF_PROGRAM, "report", OUR_PROFILE);
	struct command theirs = COMMAND(UFTRACE, "report", "-d", THEIR_PROFILE);
	struct variant report = runs_of(&ours), uftrace = runs_of(&theirs);

	record_rows();
	measure(REPORT_ROUNDS, &report, &uftrace);
	table_row((struct row){ "Report", "ms", &report, "uftrace", &uftrace, TIMES_CHEAPER, 20 });
	pg_row();
	remove_all(OUR_PROFILE);
	remove_all(SCRATCH_PROFILE);
	remove_all(THEIR_PROFILE);
}
/* NOLINTEND(bugprone-suspicious-missing-comma) */
