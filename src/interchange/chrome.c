/* The timeline in Chrome's trace event format, which Perfetto and DevTools read. */
#include "analysis/timeline.h"
#include "base/clock.h"
#include "documents/json.h"
#include "interchange/interchange.h"
#include "log/tags/level.h"
#include "snapshot/quantity.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

struct chrome {
	const struct tgpi_analysis *analysis;
	struct tgpi_timeline timeline;
	uint64_t *ends_ns; /* by call */
	struct tgpi_json_list events;
};

/* Where and when an event happens. */
struct moment {
	int32_t pid;
	int32_t tid;
	uint64_t time_ns;
};

/*
 * DevTools adds a start and a duration as doubles, and drops a call that then seems to overlap its
 * neighbour. Binary fractions add up exactly, and these are still in the right nanosecond.
 */
static double microseconds(uint64_t ns)
{
	const uint64_t steps = 4096;
	uint64_t whole = ns / 1000, fraction = (ns % 1000 * steps + 999) / 1000;

	return (double)whole + (double)fraction / (double)steps;
}

static FILE *start_event(struct chrome *chrome, char phase, const char *category, const char *name,
			 struct moment moment)
{
	FILE *out = chrome->events.out;

	tgpi_print_item(out, chrome->events.count++, "name", name);
	fprintf(out, ", \"cat\": \"%s\", \"ph\": \"%c\", \"pid\": %" PRId32 ", \"tid\": %" PRId32,
		category, phase, moment.pid, moment.tid);
	fprintf(out, ", \"ts\": %.17g", microseconds(moment.time_ns));
	return out;
}

static void print_name(struct chrome *chrome, const char *what, const char *name, int32_t pid,
		       int32_t tid)
{
	if (!*name)
		return;

	FILE *out = start_event(chrome, 'M', "__metadata", what, (struct moment){ pid, tid, 0 });

	fputs(", \"args\": {\"name\": ", out);
	tgpi_print_string(out, name);
	fputs("}}", out);
}

static void print_names(struct chrome *chrome, const struct tgpi_snapshot *process)
{
	int32_t pid = process->view.pid;

	print_name(chrome, "process_name", process->view.program, pid, pid);
	for (size_t i = 0; i < process->trace->thread_count; i++)
		print_name(chrome, "thread_name", process->trace->threads[i].name, pid,
			   process->trace->threads[i].tid);
}

static void print_call(struct chrome *chrome, uint32_t index, struct moment moment)
{
	const struct tgpi_timed_call *call = &chrome->timeline.calls[index];
	const struct tgpi_function *function = &chrome->analysis->functions[call->function];

	moment.tid = call->tid;
	tgpi_raise(&chrome->ends_ns[index], moment.time_ns);

	FILE *out = start_event(chrome, 'X', tgpi_site_kind_name(function->kind), function->title,
				moment);

	fprintf(out, ", \"dur\": %.17g",
		microseconds(chrome->ends_ns[index]) - microseconds(moment.time_ns));
	fprintf(out, ", \"args\": {\"duration_ns\": %" PRIu64, call->duration_ns);
	if (call->flags)
		tgpi_print_marks(out, call->flags);
	fputs("}}", out);
}

static void print_line(struct chrome *chrome, const struct tgpi_trace_line *line,
		       struct moment moment)
{
	moment.tid = line->tid;

	FILE *out = start_event(chrome, 'I', "log", line->text, moment);

	fprintf(out, ", \"s\": \"t\", \"args\": {\"level\": \"%s\"",
		tgpi_level_name_or_unknown(line->level));
	tgpi_print_text(out, "tags", line->tags);
	fputs("}}", out);
}

static void print_mark(struct chrome *chrome, const char *category, const char *name,
		       struct moment moment)
{
	fputs(", \"s\": \"p\", \"args\": {}}", start_event(chrome, 'I', category, name, moment));
}

static void print_event(struct chrome *chrome, const struct tgpi_event *event)
{
	const struct tgpi_snapshot *process = chrome->analysis->processes[event->process];
	struct moment moment = { process->view.pid, process->view.pid, event->time_ns };

	if (event->type == TGPI_EVENT_ENTER)
		print_call(chrome, event->index, moment);
	else if (event->type == TGPI_EVENT_LINE)
		print_line(chrome, &process->trace->lines[event->index], moment);
	else if (event->type == TGPI_EVENT_MILESTONE)
		print_mark(chrome, "milestone", process->view.milestones[event->index]->name,
			   moment);
}

/* Viewers hide the file's other data, so a note is an event too. */
static void print_note(void *context, const char *id, const char *text)
{
	struct chrome *chrome = context;
	int32_t pid = chrome->analysis->processes[0]->view.pid;

	(void)id;
	print_mark(chrome, "note", text, (struct moment){ pid, pid, 0 });
}

/* The calls must line up with the lines and with other threads, so the hooks' cost stays in. */
static void note_measured_times(const struct chrome *chrome, tgpi_note_taker *take, void *context)
{
	uint64_t net_ns = 0;
	char text[320];

	for (uint32_t i = 0; i < chrome->timeline.call_count; i++)
		if (!chrome->timeline.calls[i].depth)
			net_ns += chrome->timeline.calls[i].duration_ns;
	snprintf(
		text, sizeof(text),
		"calls are drawn as measured, with the tracer's cost; their duration_ns, which has it taken out call by call, comes to %s, and the report's total to %s",
		tgpi_quantity(net_ns, TGP_UNIT_NANOSECONDS).text,
		tgpi_quantity(chrome->analysis->total_ns, TGP_UNIT_NANOSECONDS).text);
	take(context, "measured_times", text);
}

static void give_notes(const struct chrome *chrome, tgpi_note_taker *take, void *context)
{
	tgpi_analysis_notes(chrome->analysis, true, take, context);
	if (chrome->analysis->overhead_ns && !chrome->analysis->options.keeps_overhead)
		note_measured_times(chrome, take, context);
	tgpi_timeline_note_omitted(&chrome->timeline, take, context);
}

static void print_trace(FILE *out, struct chrome *chrome)
{
	const struct tgpi_timeline *timeline = &chrome->timeline;

	fputs("{\"traceEvents\": [", out);
	for (size_t i = 0; i < chrome->analysis->process_count; i++)
		print_names(chrome, chrome->analysis->processes[i]);
	give_notes(chrome, print_note, chrome);
	for (uint32_t i = 0; i < timeline->event_count; i++)
		print_event(chrome, &timeline->events[i]);
	fputs("\n], \"displayTimeUnit\": \"ns\", \"otherData\": {\"version\": \"" PACKAGE_STRING
	      "\"",
	      out);
	tgpi_print_number(out, "calls", timeline->call_count);
	tgpi_print_number(out, "omitted_calls", timeline->omitted_calls);
	fputs(", \"notes\": [", out);
	give_notes(chrome, tgpi_print_note, &(struct tgpi_json_list){ out, 0 });
	fputs("\n]}}\n", out);
}

/*
 * Perfetto may cut a nanosecond off a duration, and drops a call that then outlasts its caller.
 * So those that end together, as after longjmp(), end a nanosecond apart.
 */
static int stagger_ends(struct chrome *chrome)
{
	uint64_t *limits_ns = calloc(chrome->timeline.call_count + 1, sizeof(*limits_ns));

	if (!limits_ns)
		return -ENOMEM;
	limits_ns[0] = UINT64_MAX;
	for (uint32_t i = 0; i < chrome->timeline.call_count; i++) {
		uint32_t depth = chrome->timeline.calls[i].depth;

		if (chrome->ends_ns[i] > limits_ns[depth])
			chrome->ends_ns[i] = limits_ns[depth];
		limits_ns[depth + 1] = tgpi_ticks_between(1, chrome->ends_ns[i]);
	}
	free(limits_ns);
	return 0;
}

static int find_ends(struct chrome *chrome)
{
	const struct tgpi_timeline *timeline = &chrome->timeline;

	chrome->ends_ns = calloc(timeline->call_count + 1, sizeof(*chrome->ends_ns));
	if (!chrome->ends_ns)
		return -ENOMEM;
	for (uint32_t i = 0; i < timeline->event_count; i++)
		if (timeline->events[i].type == TGPI_EVENT_LEAVE)
			chrome->ends_ns[timeline->events[i].index] = timeline->events[i].time_ns;
	return stagger_ends(chrome);
}

int tgpi_write_chrome(FILE *out, const struct tgpi_interchange *request)
{
	struct chrome chrome = { .analysis = request->analysis, .events.out = out };
	int rc = tgpi_timeline_build(request->analysis, &chrome.timeline)
			 ?: tgpi_timeline_keep_longest(&chrome.timeline, request->max_calls)
			 ?: find_ends(&chrome);

	if (rc == 0) {
		print_trace(out, &chrome);
		give_notes(&chrome, request->take_note, NULL);
	}
	free(chrome.ends_ns);
	tgpi_timeline_free(&chrome.timeline);
	return rc;
}
