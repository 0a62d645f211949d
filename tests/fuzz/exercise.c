#include "exercise.h"

#include "documents/document.h"
#include "documents/tree.h"
#include "export/export.h"
#include "fuzz.h"
#include "import/import.h"
#include "interchange/interchange.h"
#include "profile/profile.h"
#include "reader/traced.h"
#include "snapshot/table.h"
#include "viewer/packed_tree.h"
#include <jansson.h>
#include <stdlib.h>

/* Fewer than a seed has, so that the choosing is reached too. */
#define MAX_CALLS 24
#define MAX_ROWS 8

static char *printed;
static size_t printed_size;
static FILE *out;

/* Take the result of a call that has printed to out. */
static void take_text(int rc)
{
	require(rc == 0 && fflush(out) == 0);
	rewind(out);
}

static void take_json(int rc)
{
	json_error_t error;

	take_text(rc);

	json_t *json = json_loadb(printed, printed_size,
				  JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES,
				  &error);

	if (!json)
		fprintf(stderr, "%.*s\nline %d: %s\n", (int)printed_size, printed, error.line,
			error.text);
	require(json);
	json_decref(json);
}

static void take_note(void *context, const char *id, const char *text)
{
	(void)context;
	require(*id && *text);
}

struct tgpi_snapshot *load_process(const void *bytes, size_t size)
{
	struct tgp_reader *reader = NULL;
	const struct tgp_snapshot *sample;

	if (tgpi_reader_open(file_of(bytes, size), 0, true, &reader) < 0)
		return NULL;
	tgp_reader_sample(reader, &sample);
	return tgpi_reader_close_keeping_latest(reader);
}

static void print_counters(const struct tgp_snapshot *view)
{
	const struct tgpi_sample sample = { .now = view };

	tgpi_export_heading(out, view);
	tgpi_print_counters(out, view, true);
	tgpi_export_stacks(out, view);
	tgpi_print_call_tree(out, view);
	tgpi_export_csv(out, view);
	take_text(tgpi_export_prometheus(out, (struct tgpi_samples){ &sample, 1 }));
	take_text(tgpi_export_hsperfdata(out, view));

	int rc = tgpi_export_json_unclosed(out, view);

	fputc('}', out);
	take_json(rc);
}

void save_and_load(const struct tgpi_snapshot *process)
{
	TGPI_BUFFER(saved, 4096);
	const struct tgp_snapshot *view = &process->view;
	const struct tgpi_trace *trace = process->trace;

	require(tgpi_profile_encode(&saved, &view, &trace, 1) == 0);

	struct tgpi_snapshot *again = load_process(saved.bytes, saved.length);

	if (!again)
		fprintf(stderr, "%s\n", tgp_reader_error());
	require(again && again->view.entry_count == view->entry_count);
	tgpi_snapshot_free(again);
}

static void print_rows(const struct tgpi_analysis *analysis, bool is_bottom_up)
{
	struct tgpi_row_tree tree = { .analysis = analysis, .is_bottom_up = is_bottom_up };
	const struct tgpi_row_range range = { .key = TGPI_BY_AVERAGE, .limit = MAX_ROWS };

	take_json(tgpi_print_level(out, &tree, TGPI_NO_INDEX, range));
	take_json(tgpi_print_subtree(out, &tree, TGPI_NO_INDEX, 0, MAX_ROWS));
	take_json(tgpi_print_search(out, &tree, "e", MAX_ROWS));
	tgpi_row_tree_free(&tree);
}

static struct tgpi_interchange request_for(const struct tgpi_analysis *analysis)
{
	return (struct tgpi_interchange){ analysis, "input", MAX_CALLS, 0, take_note };
}

static void print_trees(const struct tgpi_analysis *analysis)
{
	const struct tgpi_interchange request = request_for(analysis);

	print_rows(analysis, false);
	print_rows(analysis, true);
	take_text(tgpi_pack_tree(out, analysis));
	take_text(tgpi_write_pprof(out, &request));
	take_text(tgpi_write_folded(out, &request));
	take_json(tgpi_write_speedscope(out, &request));
}

static void print_events(const struct tgpi_analysis *analysis)
{
	const struct tgpi_interchange request = request_for(analysis);

	take_json(tgpi_print_phases(out, analysis));
	take_json(tgpi_print_inlining(out, analysis));
	take_json(tgpi_print_timeline(out, analysis, MAX_CALLS));
	take_json(tgpi_write_chrome(out, &request));
}

static void print_figures(const struct tgpi_analysis *analysis)
{
	take_json(tgpi_print_summary(out, analysis));
	take_json(tgpi_print_all_counters(out, analysis));
	take_json(tgpi_print_functions(out, analysis, NULL));
	take_json(tgpi_print_comparison(out, analysis->recording, analysis->recording));
}

static const char *hidden[] = { "*e" };

static const struct use {
	void (*print)(const struct tgpi_analysis *analysis);
	struct tgpi_analysis_options options;
} uses[] = {
	{ print_events, { .folds_recursion = true } },
	{ print_figures, { .folds_recursion = true } },
	{ print_trees, { .roots = TGPI_ROOTS_THREAD, .keeps_overhead = true } },
	{ print_trees, { .roots = TGPI_ROOTS_SCOPE, .by_code = true, .folds_recursion = true } },
	{ print_trees, { .filter = { .never = { 1, hidden }, .depth = 3, .shortest_ns = 999 } } },
};

static void analyse(struct tgpi_snapshot *process, const struct use *use)
{
	struct tgpi_recording recording = { 1, 1, &process };
	struct tgpi_analysis analysis;

	/* The tools do this as they load, and look names up in files, which a target must not. */
	process->trace->run = 0;
	for (size_t i = 0; i < process->trace->site_count; i++)
		if (!*process->trace->sites[i].name)
			process->trace->sites[i].name = "?";

	require(tgpi_analyse(&recording, &use->options, &analysis) == 0);
	use->print(&analysis);
	tgpi_analysis_free(&analysis);
}

static void open_out(void)
{
	if (!out)
		out = open_memstream(&printed, &printed_size);
	require(out);
}

void exercise(struct tgpi_snapshot *process)
{
	open_out();
	print_counters(&process->view);
	save_and_load(process);
	for (size_t i = 0; process->trace && i < TGPI_LENGTH(uses); i++)
		analyse(process, &uses[i]);
}

/* A decision follows its parent, and lies within its caller's source. */
static void check_decision(const struct tgpi_compiler_events *events,
			   const struct tgpi_compilation *compilation, uint32_t index)
{
	const struct tgpi_inlining *inlining = &events->inlinings[index];
	uint32_t source = compilation->source;

	if (inlining->parent != TGPI_NO_INDEX) {
		require(inlining->parent >= compilation->first_inlining &&
			inlining->parent < index);
		source = events->inlinings[inlining->parent].source;
	}
	if (source != TGPI_NO_INDEX && inlining->position != TGPI_NO_POSITION)
		require((uint64_t)(inlining->position - events->sources[source].start) <=
			events->sources[source].length);
}

static void check_decisions(const struct tgpi_compiler_events *events)
{
	for (size_t i = 0; i < events->compilation_count; i++)
		for (uint32_t j = 0; j < events->compilations[i].inlining_count; j++)
			check_decision(events, &events->compilations[i],
				       events->compilations[i].first_inlining + j);
}

void exercise_import(const void *bytes, size_t size)
{
	struct tgpi_trace trace = { .filters = "", .wait_status = -1 };
	struct tgpi_snapshot *process = tgpi_snapshot_new();
	struct tgpi_compiler_events *events = NULL;
	FILE *file = fopen(file_of(bytes, size), "r");

	require(process && file);
	if (tgpi_import(file, process, &events) == 0 && events) {
		check_decisions(events);
		trace.compiler = events;
		process->trace = &trace;
		open_out();
		analyse(process, &uses[0]);
		save_and_load(process);
	}
	fclose(file);
	tgpi_snapshot_free(process);
}
