/* The longest calls of each thread as columns, with the milestones and log lines. */
#include "analysis/timeline.h"

#include "documents/document.h"
#include "documents/json.h"
#include "log/tags/level.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* A function with one set of marks, which is what the document's calls refer to. */
struct variant {
	uint32_t function;
	uint32_t flags;
	uint32_t next; /* of the same function, from 1; 0 ends the list */
};

/* What the document adds to a call of the timeline. */
struct placing {
	uint64_t start_ns;
	uint32_t process;
	uint32_t variant;
};

struct printer {
	FILE *out;
	const struct tgpi_analysis *analysis;
	struct tgpi_timeline timeline;
	struct placing *placings;
	uint32_t variant_count;
	struct variant *variants;
	uint32_t *first_variants; /* by function, from 1 */
};

enum column {
	FUNCTION,
	DEPTH,
	START_STEP,
	DURATION,
	COLUMN_COUNT
};

/* Only with the hooks' cost left in do calls lie on the clock of the milestones and lines. */
static void time_by_clock(struct tgpi_timeline *timeline)
{
	for (uint32_t i = 0; i < timeline->event_count; i++) {
		const struct tgpi_event *event = &timeline->events[i];

		if (event->type == TGPI_EVENT_ENTER)
			timeline->calls[event->index].duration_ns = event->time_ns;
		else if (event->type == TGPI_EVENT_LEAVE)
			timeline->calls[event->index].duration_ns =
				event->time_ns - timeline->calls[event->index].duration_ns;
	}
}

static uint32_t variant_of(struct printer *printer, const struct tgpi_timed_call *call)
{
	uint32_t *link = &printer->first_variants[call->function];

	while (*link && printer->variants[*link - 1].flags != call->flags)
		link = &printer->variants[*link - 1].next;
	if (!*link) {
		printer->variants[printer->variant_count] =
			(struct variant){ call->function, call->flags, 0 };
		*link = ++printer->variant_count;
	}
	return *link - 1;
}

static int place_calls(struct printer *printer)
{
	const struct tgpi_timeline *timeline = &printer->timeline;

	printer->placings = calloc(timeline->call_count + 1, sizeof(*printer->placings));
	printer->variants = calloc(timeline->call_count + 1, sizeof(*printer->variants));
	printer->first_variants =
		calloc(printer->analysis->function_count + 1, sizeof(*printer->first_variants));
	if (!printer->placings || !printer->variants || !printer->first_variants)
		return -ENOMEM;
	for (uint32_t i = 0; i < timeline->event_count; i++) {
		const struct tgpi_event *event = &timeline->events[i];

		if (event->type == TGPI_EVENT_ENTER)
			printer->placings[event->index] = (struct placing){
				event->time_ns,
				event->process,
				variant_of(printer, &timeline->calls[event->index]),
			};
	}
	return 0;
}

static void print_functions(const struct printer *printer)
{
	for (uint32_t i = 0; i < printer->variant_count; i++) {
		const struct variant *variant = &printer->variants[i];

		tgpi_print_titled(printer->out, i,
				  &printer->analysis->functions[variant->function]);
		tgpi_print_marks(printer->out, variant->flags);
		fputc('}', printer->out);
	}
}

static void print_process(const struct printer *printer, uint32_t process)
{
	fprintf(printer->out, ", \"process\": %" PRIu32 ", \"pid\": %d", process,
		printer->analysis->processes[process]->view.pid);
}

static uint64_t cell(const struct printer *printer, enum column column, uint32_t first,
		     uint32_t call)
{
	const struct placing *placing = &printer->placings[call];

	switch (column) {
	case FUNCTION:
		return placing->variant;
	case DEPTH:
		return printer->timeline.calls[call].depth;
	case START_STEP:
		return placing->start_ns - (call == first ? 0 : placing[-1].start_ns);
	default:
		return printer->timeline.calls[call].duration_ns;
	}
}

static void print_columns(const struct printer *printer, uint32_t first, uint32_t end)
{
	static const char *const names[COLUMN_COUNT] = { "function", "depth", "start_step_ns",
							 "duration_ns" };

	for (enum column column = 0; column < COLUMN_COUNT; column++) {
		fprintf(printer->out, ",\n\"%s\": [", names[column]);
		for (uint32_t i = first; i < end; i++)
			fprintf(printer->out, "%s%" PRIu64, i == first ? "" : ",",
				cell(printer, column, first, i));
		fputc(']', printer->out);
	}
}

/* Return: the call after the last of the thread that @first is on. An id may be used again. */
static uint32_t end_of_thread(const struct printer *printer, uint32_t first)
{
	const struct tgpi_timed_call *calls = printer->timeline.calls;
	const struct placing *placings = printer->placings;
	uint64_t busy_until_ns = 0;
	uint32_t i = first;

	for (; i < printer->timeline.call_count; i++) {
		if (placings[i].process != placings[first].process ||
		    calls[i].tid != calls[first].tid)
			break;
		if (calls[i].depth)
			continue;
		if (placings[i].start_ns < busy_until_ns)
			break;
		busy_until_ns = placings[i].start_ns + calls[i].duration_ns;
	}
	return i;
}

static void print_threads(const struct printer *printer)
{
	const struct tgpi_trace_thread *thread = NULL;

	for (uint32_t first = 0, end; first < printer->timeline.call_count; first = end) {
		uint32_t process = printer->placings[first].process;

		/* The calls come in the order of the threads. */
		if (!first || printer->placings[first - 1].process != process)
			thread = printer->analysis->processes[process]->trace->threads;
		while (thread->tid != printer->timeline.calls[first].tid)
			thread++;
		end = end_of_thread(printer, first);
		tgpi_print_item(printer->out, first, "name", thread->name);
		print_process(printer, process);
		fprintf(printer->out, ", \"tid\": %" PRId32, thread->tid);
		print_columns(printer, first, end);
		fputc('}', printer->out);
	}
}

static void print_line(FILE *out, size_t index, const struct tgpi_trace_line *line)
{
	tgpi_print_item(out, index, "text", line->text);
	tgpi_print_text(out, "level", tgpi_level_name_or_unknown(line->level));
	tgpi_print_text(out, "tags", line->tags);
	fprintf(out, ", \"tid\": %" PRId32, line->tid);
}

static void print_marks(const struct printer *printer, enum tgpi_event_type type)
{
	size_t count = 0;

	for (uint32_t i = 0; i < printer->timeline.event_count; i++) {
		const struct tgpi_event *event = &printer->timeline.events[i];
		const struct tgpi_snapshot *process = printer->analysis->processes[event->process];

		if (event->type != type)
			continue;
		if (type == TGPI_EVENT_LINE)
			print_line(printer->out, count++, &process->trace->lines[event->index]);
		else
			tgpi_print_item(printer->out, count++, "name",
					process->view.milestones[event->index]->name);
		print_process(printer, event->process);
		tgpi_print_number(printer->out, "time_ns", event->time_ns);
		fputc('}', printer->out);
	}
}

static void print_notes(const struct printer *printer)
{
	struct tgpi_json_list notes = { printer->out, 0 };
	struct tgpi_analysis as_shown = *printer->analysis;

	as_shown.options.keeps_overhead = true;
	as_shown.options.folds_recursion = false;
	tgpi_timeline_note_omitted(&printer->timeline, tgpi_print_note, &notes);
	tgpi_analysis_notes(&as_shown, true, tgpi_print_note, &notes);
}

static void print_document(const struct printer *printer, uint64_t duration_ns)
{
	fprintf(printer->out, "{\"duration_ns\": %" PRIu64, duration_ns);
	tgpi_print_number(printer->out, "omitted_calls", printer->timeline.omitted_calls);
	fputs(",\n\"functions\": [", printer->out);
	print_functions(printer);
	fputs("],\n\"threads\": [", printer->out);
	print_threads(printer);
	fputs("],\n\"milestones\": [", printer->out);
	print_marks(printer, TGPI_EVENT_MILESTONE);
	fputs("],\n\"lines\": [", printer->out);
	print_marks(printer, TGPI_EVENT_LINE);
	fputs("],\n\"notes\": [", printer->out);
	print_notes(printer);
	fputs("]}\n", printer->out);
}

static int bound_and_print(struct printer *printer, uint32_t max_calls)
{
	struct tgpi_timeline *timeline = &printer->timeline;
	uint64_t duration_ns =
		timeline->event_count ? timeline->events[timeline->event_count - 1].time_ns : 0;

	time_by_clock(timeline);
	if (tgpi_timeline_keep_longest(timeline, max_calls) < 0 || place_calls(printer) < 0)
		return -ENOMEM;
	print_document(printer, duration_ns);
	return 0;
}

int tgpi_print_timeline(FILE *out, const struct tgpi_analysis *analysis, uint32_t max_calls)
{
	struct printer printer = { .out = out, .analysis = analysis };
	int rc = tgpi_timeline_build(analysis, &printer.timeline);

	if (rc == 0)
		rc = bound_and_print(&printer, max_calls);
	free(printer.placings);
	free(printer.variants);
	free(printer.first_variants);
	tgpi_timeline_free(&printer.timeline);
	return rc;
}
