#include "tools/tagperf/record/record_summary.h"

#include "snapshot/compiler_events.h"
#include "snapshot/quantity.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/input.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define PS_PER_NS 1000
#define PLAIN_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-./"
#define SHOW_NS(ns) (tgpi_quantity(ns, TGP_UNIT_NANOSECONDS).text)

void record_summary_add(struct record_summary *summary, const struct tgpi_snapshot *process)
{
	const struct tgpi_trace *trace = process->trace;
	uint64_t calls[TGPI_SITE_PHASE + 1] = { 0 };

	for (size_t i = 0; i < trace->node_count; i++) {
		calls[trace->sites[trace->nodes[i].site].kind] += trace->nodes[i].calls;
		if (trace->nodes[i].flags & TGPI_CALL_UNPLACED)
			summary->lacks_callers = true;
	}

	uint64_t traced = calls[TGPI_SITE_FUNCTION] + calls[TGPI_SITE_INLINED];

	summary->processes++;
	summary->threads += trace->thread_count;
	summary->function_calls += traced;
	summary->scope_calls += calls[TGPI_SITE_SCOPE];
	if (trace->compiler)
		summary->compiler_events +=
			trace->compiler->phase_count + trace->compiler->inlining_count;
	summary->overhead_ps +=
		traced * ((uint64_t)trace->inner_overhead_ps + trace->outer_overhead_ps);
	summary->has_timeline |= trace->has_timeline;
	summary->timeline_calls += trace->call_count;
	if (trace->timeline_was_full && trace->shortest_call_ns > summary->dropped_below_ns)
		summary->dropped_below_ns = trace->shortest_call_ns;
	summary->has_losses |= process->view.loss_count > 0;
}

static const char *ending(uint64_t count, const char *plural)
{
	return count == 1 ? "" : plural;
}

static void print_counts(const struct record_summary *summary, const char *path, size_t size)
{
	char runs[80] = "";

	if (summary->earlier_runs)
		snprintf(runs, sizeof(runs), "now %" PRIu32 " runs; run %" PRIu32 " has ",
			 summary->earlier_runs + summary->runs, summary->earlier_runs + 1);
	else if (summary->runs > 1)
		snprintf(runs, sizeof(runs), "%" PRIu32 " runs; the first has ", summary->runs);
	complain(path,
		 "%s, %s%" PRIu64 " function call%s and %" PRIu64
		 " scope%s in %zu thread%s of %zu process%s",
		 tgpi_quantity(size, TGP_UNIT_BYTES).text, runs, summary->function_calls,
		 ending(summary->function_calls, "s"), summary->scope_calls,
		 ending(summary->scope_calls, "s"), summary->threads, ending(summary->threads, "s"),
		 summary->processes, ending(summary->processes, "es"));
}

static void print_omissions(const struct record_summary *summary)
{
	if (summary->dropped_below_ns)
		fprintf(stderr,
			"  The timeline was full: it has %" PRIu64
			" calls, and lacks those under %s (see --timeline).\n",
			summary->timeline_calls, SHOW_NS(summary->dropped_below_ns));
	if (summary->lacks_callers)
		fputs("  The call tree was full: some calls have no callers.\n", stderr);
	if (summary->has_losses)
		fputs("  Some data was lost; the views say what.\n", stderr);
	if (summary->helpers)
		fprintf(stderr, "  Left out: %zu other process%s with no hooks or counters.\n",
			summary->helpers, ending(summary->helpers, "es"));
}

/* A path that a shell or an option parser would misread is not put into a command. */
static void print_next_step(const struct record_summary *summary, const char *path)
{
	bool is_plain = *path != '-' && !path[strspn(path, PLAIN_CHARACTERS)] &&
			path[strspn(path, "0123456789")];
	bool is_default = strcmp(path, DEFAULT_PROFILE) == 0;

	fprintf(stderr, "  Next: tagperf report%s%s (or tree%s)\n", is_default ? "" : " ",
		is_default ? ""
		: is_plain ? path
			   : "FILE",
		summary->has_timeline ? ", or replay" : "");
}

void record_summary_print(const struct record_summary *summary, const char *path, size_t size)
{
	print_counts(summary, path, size);
	print_omissions(summary);
	if (summary->function_calls)
		fprintf(stderr, "  The hooks took %s, or %s a call; the views take that out.\n",
			SHOW_NS(summary->overhead_ps / PS_PER_NS),
			SHOW_NS(summary->overhead_ps / summary->function_calls / PS_PER_NS));
	if (summary->compiler_events)
		fprintf(stderr,
			"  It has %" PRIu64 " compiler event%s, for tagperf phases and inlining.\n",
			summary->compiler_events, ending(summary->compiler_events, "s"));
	print_next_step(summary, path);
}
