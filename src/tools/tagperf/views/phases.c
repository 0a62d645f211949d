#include "documents/phases.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/views/compiler_print.h"
#include "tools/tagperf/views/view.h"
#include "tools/tagperf/views/view_print.h"
#include <inttypes.h>

#define DEFAULT_COMPILATIONS 10

static uint64_t compilation_limit; /* 0 if none was given */

static void take_option(int letter, const char *value, struct view_options *options)
{
	(void)options;
	compilation_limit = letter == 'a' ? UINT64_MAX : parse_limit(value);
}

static void print_cell(uint64_t ns)
{
	print_duration(ns);
	fputs("  ", stdout);
}

static void print_row(const struct tgpi_phase *phase, bool is_timer)
{
	char level[32] = "-";

	if (!is_timer)
		snprintf(level, sizeof(level), "%" PRIu32, phase->level);
	if (phase->max_level > phase->level)
		snprintf(level, sizeof(level), "%" PRIu32 "-%" PRIu32, phase->level,
			 phase->max_level);
	printf("  %5s  %10" PRIu64 "  ", level, phase->count);
	print_cell(phase->total_ns);
	print_cell(phase->total_ns / phase->count);
	if (is_timer)
		printf("%10s  ", "-");
	else
		print_cell(phase->p95_ns);
	print_cell(phase->max_ns);
	tgpi_text_print(stdout, phase->name);
	putchar('\n');
}

static void print_table(const struct tgpi_phase_table *table, bool is_timers)
{
	printf("  Level       Count       Total     Average         P95     Longest  Phase%s\n"
	       "  =====  ==========  ==========  ==========  ==========  ==========  ====================\n",
	       is_timers ? " timer" : "");
	for (size_t i = 0; i < table->count; i++)
		print_row(&table->rows[i], is_timers);
}

static void print_slowest(const struct tgpi_analysis *analysis, const struct tgpi_phases *phases)
{
	uint64_t limit = compilation_limit ?: DEFAULT_COMPILATIONS;

	puts("\n        Time      Phases  Slowest compilations\n"
	     "  ==========  ==========  ====================");
	for (size_t i = 0; i < phases->compilation_count && i < limit; i++) {
		const struct tgpi_compilation_time *time = &phases->compilations[i];

		fputs("  ", stdout);
		print_cell(time->total_ns);
		printf("%10" PRIu64 "  ", time->phase_count);
		print_compilation(analysis, time->pid, time->compilation);
		putchar('\n');
	}
	print_hidden(phases->compilation_count, limit, "compilations");
}

static void print_text(const struct tgpi_analysis *analysis, const struct tgpi_phases *phases)
{
	if (tgpi_phases_lack_events(phases))
		print_table(&phases->timers, true);
	if (tgpi_phases_lack_events(phases) && phases->events.count)
		puts("\nOf the events that were kept:");
	if (phases->events.count)
		print_table(&phases->events, false);
	if (phases->compilation_count)
		print_slowest(analysis, phases);
}

static bool print_phases(const struct tgpi_analysis *analysis, const struct view_options *options)
{
	struct tgpi_phases phases;

	view_require(tgpi_phases_analyse(analysis->processes, analysis->process_count, &phases));

	bool has_any = phases.events.count || phases.timers.count;

	if (!has_any)
		complain(
			NULL,
			"there are no compiler phases: run a program that posts them under 'tagperf record', or give the output of 'jfr print --json' for a recording with jdk.CompilerPhase");
	else if (options->json)
		tgpi_print_phase_tables(stdout, &phases, compilation_limit ?: UINT64_MAX);
	else
		print_text(analysis, &phases);

	struct compiler_notes notes = compiler_notes_start(analysis, has_any && options->json);

	tgpi_phase_notes(&phases, notes.take, &notes.list);
	compiler_notes_finish(&notes);
	tgpi_phases_free(&phases);
	return has_any;
}

static const struct option own_options[] = {
	{ "limit", required_argument, NULL, 'n' },
	{ "all", no_argument, NULL, 'a' },
	{ 0 },
};

static const struct view phases_view = {
	"Usage: tagperf phases [OPTION...] [TARGET]\n"
	"List a compiler's phases and its slowest compilations. See tagperf-phases(1).\n"
	"\n"
	"  -n, --limit N           the N slowest compilations; 10 by default\n"
	"  -a, --all               every compilation\n",
	"n:a",
	own_options,
	take_option,
	.print = print_phases,
};

static int phases(int argc, char **argv)
{
	return view_run(&phases_view,
			(struct view_options){ .omits_calls = true, .analysis.omits_tree = true },
			argc, argv);
}

const struct command phases_command = { "phases", "list a compiler's phases, with their times",
					phases };
