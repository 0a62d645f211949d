#include "analysis/notes.h"

#include "analysis/selection.h"
#include "base/clock.h"
#include "base/compiler.h"
#include "snapshot/quantity.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#define TIME(ns) (tgpi_quantity(ns, TGP_UNIT_NANOSECONDS).text)

struct notes {
	const struct tgpi_analysis *analysis;
	tgpi_note_taker *take;
	void *context;
};

TGPI_PRINTF(3, 4)
static void note(const struct notes *notes, const char *id, const char *format, ...)
{
	char text[1024];
	va_list arguments;

	va_start(arguments, format);
	if (vsnprintf(text, sizeof(text), format, arguments) >= (int)sizeof(text))
		memcpy(text + sizeof(text) - sizeof("..."), "...", sizeof("..."));
	va_end(arguments);
	notes->take(notes->context, id, text);
}

static bool leaves_calls_out(const char *filters)
{
	return strstr(filters, "-F ") || strstr(filters, "-N ") || strstr(filters, "-D ");
}

static void note_run(const struct notes *notes)
{
	const struct tgpi_analysis *analysis = notes->analysis;

	if (analysis->recording->run_count > 1)
		note(notes, "run", "this is run %" PRIu32 " of %" PRIu32, analysis->options.run + 1,
		     analysis->recording->run_count);
}

/* Where the note on the hooks leaves over a hundredth of the measured time unexplained. */
static void note_measured_total(const struct notes *notes)
{
	const struct tgpi_analysis *analysis = notes->analysis;
	bool is_kept = analysis->options.keeps_overhead;
	uint64_t own_ns = analysis->total_ns + analysis->outside_ns;
	uint64_t measured_ns = own_ns + analysis->removed_ns + analysis->upkeep_ns;
	uint64_t unremoved_ns =
		is_kept ? 0 : tgpi_ticks_between(analysis->removed_ns, analysis->overhead_ns);
	char hooks[96] = "";

	if (!analysis->overhead_ns || analysis->upkeep_ns + unremoved_ns <= measured_ns / 100)
		return;
	if (!is_kept)
		snprintf(hooks, sizeof(hooks), ", %s could be taken out of them for the hooks",
			 TIME(analysis->removed_ns));
	note(notes, "overhead",
	     "the calls measured %s: %s is in the self times%s, and %s went on recording new paths and the timeline",
	     TIME(measured_ns), TIME(own_ns), hooks, TIME(analysis->upkeep_ns));
}

static void note_recording(const struct notes *notes)
{
	const struct tgpi_analysis *analysis = notes->analysis;
	const char *filters = analysis->processes[0]->trace->filters;

	note_run(notes);
	if (analysis->overhead_ns)
		note(notes, "overhead",
		     "the hooks took about %s in all, %.1f ns for each of %" PRIu64
		     " calls; that is %s",
		     TIME(analysis->overhead_ns),
		     (double)analysis->overhead_ns / (double)analysis->traced_calls,
		     analysis->traced_calls,
		     analysis->options.keeps_overhead ? "left in the times"
						      : "taken out of the times");
	note_measured_total(notes);
	/* Their cost is measured with warm caches, so a part of it always stays in. */
	if (!analysis->options.keeps_overhead &&
	    analysis->overhead_ns > analysis->total_ns + analysis->outside_ns)
		note(notes, "rough_times",
		     "the hooks took longer than the program, and some of that stays in: short functions look slower than they are");
	if (*filters)
		note(notes, "recording_filters", "recorded with %s%s", filters,
		     leaves_calls_out(filters)
			     ? "; calls that were left out still ran their hooks, which is in their callers' self time"
			     : "");
}

static void note_process(const struct notes *notes, const struct tgpi_snapshot *process,
			 bool was_replaced)
{
	const struct tgp_snapshot *view = &process->view;
	const char *program = *view->program ? view->program : "process";
	int status = process->trace->wait_status;

	if (was_replaced)
		note(notes, "exec", "%s %d ended in an exec", program, view->pid);
	else if (status != -1 && WIFSIGNALED(status))
		note(notes, "killed", "%s %d was killed by signal %d (%s)", program, view->pid,
		     WTERMSIG(status), strsignal(WTERMSIG(status)));
	else if (view->state == TGP_STATE_KILLED)
		note(notes, "killed", "%s %d ended without its exit handlers", program, view->pid);
	else if (view->state != TGP_STATE_EXITED)
		note(notes, "running", "%s %d was still running, after %s", program, view->pid,
		     TIME(view->uptime_ns));
	for (size_t i = 0; i < view->loss_count; i++)
		note(notes, "loss", "%s %d: %s: %" PRIu64, program, view->pid,
		     view->losses[i]->explanation, view->losses[i]->count);
}

static bool was_replaced(const struct tgpi_analysis *analysis, size_t index)
{
	for (size_t i = index + 1; i < analysis->process_count; i++)
		if (analysis->processes[i]->view.pid == analysis->processes[index]->view.pid)
			return true;
	return false;
}

/* A program that was executed starts with the loader, and inherits no calls. */
static bool has_inherited_calls(const struct tgpi_analysis *analysis, size_t index)
{
	const struct tgpi_trace *trace = analysis->processes[index]->trace;

	if (!trace->node_count || trace->sites[trace->nodes->site].kind == TGPI_SITE_LOADER)
		return false;
	while (index--)
		if (analysis->processes[index]->view.pid == trace->parent_pid)
			return true;
	return false;
}

static void note_forks(const struct notes *notes)
{
	for (size_t i = 0; i < notes->analysis->process_count; i++) {
		if (has_inherited_calls(notes->analysis, i)) {
			note(notes, "fork",
			     "a call that was open at a fork counts in the child too");
			return;
		}
	}
}

static void note_processes(const struct notes *notes)
{
	const struct tgpi_analysis *analysis = notes->analysis;

	for (size_t i = 0; i < analysis->process_count; i++)
		note_process(notes, analysis->processes[i],
			     analysis->processes[i]->view.state == TGP_STATE_KILLED &&
				     was_replaced(analysis, i));
}

static void note_flags(const struct notes *notes, bool is_timeline)
{
	uint32_t flags = 0;

	for (uint32_t i = 0; i < notes->analysis->function_count; i++)
		flags |= notes->analysis->functions[i].flags;
	if (flags & TGPI_CALL_OPEN)
		note(notes, "open", "open calls had not ended, and are timed as far as they got");
	if (flags & TGPI_CALL_ABANDONED)
		note(notes, "abandoned",
		     "abandoned calls never returned, as after longjmp, and are timed until that was "
		     "noticed");
	if (flags & TGPI_CALL_UNPLACED)
		note(notes, "unplaced",
		     "the call tree was full: unplaced calls are roots, and their callers' totals lack "
		     "them");
	if (flags & TGPI_CALL_PARTIAL && !is_timeline)
		note(notes, "partial",
		     "partial phases were posted afterwards, and lack what ran inside them, which stands beside them; 'tagperf phases' and 'tagperf replay' have their whole time");
}

static void note_recursion(const struct notes *notes)
{
	const struct tgpi_analysis *analysis = notes->analysis;
	bool is_recursive = false;

	for (uint32_t i = 0; i < analysis->function_count; i++)
		is_recursive |= analysis->functions[i].times.recursive_calls > 0;
	if (is_recursive && analysis->options.folds_recursion)
		note(notes, "folded",
		     "a recursive call is folded into the outer one, so the functions between the two lack its time");
	else if (is_recursive && analysis->options.omits_tree)
		note(notes, "recursion",
		     "under recursion, totals and averages are of the outermost calls");
}

static void note_timeline(const struct notes *notes)
{
	uint64_t dropped_ns = 0, filtered_ns = 0;
	size_t lacking = 0;

	for (size_t i = 0; i < notes->analysis->process_count; i++) {
		const struct tgpi_trace *trace = notes->analysis->processes[i]->trace;

		lacking += !trace->has_timeline;
		tgpi_raise(trace->timeline_was_full ? &dropped_ns : &filtered_ns,
			   trace->shortest_call_ns);
	}
	if (lacking)
		note(notes, "no_timeline", "%zu of %zu processes kept no timeline", lacking,
		     notes->analysis->process_count);
	if (dropped_ns)
		note(notes, "timeline_full",
		     "the timeline was full, and dropped the calls under %s, hooks included",
		     TIME(dropped_ns));
	if (filtered_ns)
		note(notes, "timeline_filtered", "the timeline lacks the calls under %s",
		     TIME(filtered_ns));
}

static void note_filter(const struct notes *notes)
{
	const struct tgpi_analysis *analysis = notes->analysis;

	if (analysis->outside_ns)
		note(notes, "outside", "%s lies outside what is shown", TIME(analysis->outside_ns));
	if (analysis->charged_ns)
		note(notes, "charged", "%s of hidden calls is in their callers' self time",
		     TIME(analysis->charged_ns));
	if (analysis->options.filter.shortest_ns)
		note(notes, "time_filter", "a path with one call of %s or more keeps all its calls",
		     TIME(analysis->options.filter.shortest_ns));
}

static void note_if_unmatched(const struct notes *notes, const char *pattern)
{
	for (uint32_t i = 0; i < notes->analysis->function_count; i++) {
		const struct tgpi_function *function = &notes->analysis->functions[i];

		if (tgpi_pattern_matches(pattern, function->name) ||
		    tgpi_pattern_matches(pattern, function->title))
			return;
	}
	note(notes, "unmatched", "nothing that was recorded matches '%s'", pattern);
}

static void note_patterns(const struct notes *notes)
{
	const struct tgpi_analysis_options *options = &notes->analysis->options;

	for (size_t i = 0; i < options->filter.only.count; i++)
		note_if_unmatched(notes, options->filter.only.texts[i]);
	for (size_t i = 0; i < options->filter.never.count; i++)
		note_if_unmatched(notes, options->filter.never.texts[i]);
	if (options->start_at)
		note_if_unmatched(notes, options->start_at);
	if (options->stop_at)
		note_if_unmatched(notes, options->stop_at);
}

void tgpi_analysis_notes(const struct tgpi_analysis *analysis, bool is_timeline,
			 tgpi_note_taker *take, void *context)
{
	const struct notes notes = { analysis, take, context };

	note_recording(&notes);
	note_processes(&notes);
	note_forks(&notes);
	note_flags(&notes, is_timeline);
	if (is_timeline) {
		note_timeline(&notes);
	} else {
		note_recursion(&notes);
		note_filter(&notes);
	}
	note_patterns(&notes);
}

void tgpi_run_notes(const struct tgpi_analysis *analysis, tgpi_note_taker *take, void *context)
{
	const struct notes notes = { analysis, take, context };

	note_run(&notes);
	note_processes(&notes);
}
