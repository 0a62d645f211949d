#include "tools/tagperf/views/inlining_print.h"

#include "analysis/inlining.h"
#include "analysis/order.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include "tools/tagperf/views/compiler_print.h"
#include "tools/tagperf/views/excerpt.h"
#include "tools/tagperf/views/view.h"
#include "tools/tagperf/views/view_print.h"
#include <inttypes.h>

#define MAX_INDENTED_DEPTH 24

static struct tgpi_inlined_frame frame_at(const struct tgpi_chosen *chosen,
					  const struct tgpi_inlining *inlining, int64_t position)
{
	struct tgpi_inlined_frame frame;

	view_require(tgpi_frame_at(chosen, inlining, position, &frame));
	return frame;
}

static struct tgpi_inlined_frame call_of(const struct tgpi_chosen *chosen,
					 const struct tgpi_inlining *decision)
{
	return frame_at(chosen, tgpi_inlining_parent(chosen->finder->events, decision),
			decision->position);
}

bool position_fits(const struct tgpi_chosen *chosen, const struct tgpi_inlining *inlining,
		   int64_t position)
{
	return !frame_at(chosen, inlining, position).is_outside;
}

/* " at a.js:3:14", or " at <f>:1:14" where lines count from the function's start. */
static void print_where(const struct tgpi_inlined_frame *frame)
{
	const struct tgpi_source_place *place = &frame->place;

	if (!place->source) {
		if (frame->position != TGPI_NO_POSITION)
			printf(" at position %" PRId64, frame->position);
		return;
	}
	fputs(" at ", stdout);
	if (place->source->line) {
		tgpi_text_print(stdout, *place->source->script ? place->source->script : "?");
	} else {
		putchar('<');
		print_name(frame->name);
		putchar('>');
	}
	printf(":%" PRIu64, place->line);
	if (place->column)
		printf(":%" PRIu64, place->column);
}

static void print_id(int64_t id, const char *name)
{
	if (id >= 0)
		printf("#%" PRId64 " ", id);
	print_name(name);
}

/* @call is NULL if the place shows otherwise. */
static void print_decision(const struct tgpi_inlining *decision,
			   const struct tgpi_inlined_frame *call)
{
	fputs(decision->succeeded ? "+ " : "- ", stdout);
	print_id(decision->id, decision->callee);
	if (call)
		print_where(call);
	if (*decision->reason)
		fputs(": ", stdout);
	tgpi_text_print(stdout, decision->reason);
	puts(decision->parent_is_ambiguous ? " [ambiguous parent]" : "");
}

static void print_tree_row(const struct tgpi_chosen *chosen, const struct tgpi_inlining_row *row)
{
	struct tgpi_inlined_frame call = call_of(chosen, row->decision);

	if (row->depth > MAX_INDENTED_DEPTH)
		printf("  %*s[depth %" PRIu32 "] ", 2 * MAX_INDENTED_DEPTH, "", row->depth + 1);
	else
		printf("  %*s", 2 * (int)row->depth, "");
	print_decision(row->decision, &call);
}

/* The root's TGPI_NO_INDEX wraps round, to come first. */
static int compare_calls(const void *left, const void *right)
{
	const struct tgpi_inlining *one = ((const struct tgpi_inlining_row *)left)->decision;
	const struct tgpi_inlining *other = ((const struct tgpi_inlining_row *)right)->decision;

	return tgpi_order(one->parent + 1U, other->parent + 1U) ?: tgpi_order((uint64_t)one->position, (uint64_t)other->position) ?: tgpi_order((uintptr_t)one, (uintptr_t)other);
}

static void print_source_heading(const struct tgpi_inlined_frame *caller)
{
	fputs("\n  In ", stdout);
	print_id(caller->id, caller->name);
	if (*caller->place.source->script)
		fputs(", of ", stdout);
	tgpi_text_print(stdout, caller->place.source->script);
	puts(caller->place.source->line ? ":" : " (lines count from the function's start):");
}

static void print_sources(const struct tgpi_chosen *chosen, struct tgpi_inlining_row *rows,
			  size_t count)
{
	struct excerpt excerpt = { 0 };
	int64_t caller = 0;

	qsort(rows, count, sizeof(*rows), compare_calls);
	for (size_t i = 0; i < count; i++) {
		struct tgpi_inlined_frame call = call_of(chosen, rows[i].decision);

		if (!call.place.source || !call.place.source->length)
			continue;
		if (!excerpt.source || call.id != caller) {
			print_source_heading(&call);
			excerpt = (struct excerpt){ 0 };
			caller = call.id;
		}
		excerpt_mark(&excerpt, &call.place);
		putchar(' ');
		print_decision(rows[i].decision, NULL);
	}
}

void print_decisions(const struct tgpi_chosen *chosen, uint64_t limit)
{
	struct tgpi_inlining_row *rows =
		allocated(tgpi_inlining_rows(chosen->finder->events, chosen->compilation));
	size_t count = chosen->compilation->inlining_count;
	size_t shown = count < limit ? count : (size_t)limit;

	for (size_t i = 0; i < shown; i++)
		print_tree_row(chosen, &rows[i]);
	print_hidden(count, limit, "decisions");
	print_sources(chosen, rows, shown);
	free(rows);
}

static void print_frame(const struct tgpi_inlined_frame *frame, bool is_ambiguous)
{
	fputs("  ", stdout);
	print_id(frame->id, frame->name);
	print_where(frame);
	puts(is_ambiguous ? " [ambiguous parent]" : "");
	if (frame->place.source && frame->place.source->length) {
		excerpt_mark(&(struct excerpt){ 0 }, &frame->place);
		putchar('\n');
	}
}

static void print_json_frame(size_t index, const struct tgpi_inlined_frame *frame,
			     bool is_ambiguous)
{
	tgpi_print_item(stdout, index, "name", frame->name);
	printf(", \"id\": %" PRId64, frame->id);
	tgpi_print_boolean(stdout, "parent_is_ambiguous", is_ambiguous);
	tgpi_print_position(stdout, frame);
	putchar('}');
}

void print_stack(const struct tgpi_chosen *chosen, const struct tgpi_inlining *inlining,
		 int64_t position, bool json)
{
	if (json)
		fputs(", \"stack\": [", stdout);
	for (size_t i = 0;; i++) {
		struct tgpi_inlined_frame frame = frame_at(chosen, inlining, position);
		bool is_ambiguous = inlining && inlining->parent_is_ambiguous;

		if (json)
			print_json_frame(i, &frame, is_ambiguous);
		else
			print_frame(&frame, is_ambiguous);
		if (!inlining)
			break;
		position = inlining->position;
		inlining = tgpi_inlining_parent(chosen->finder->events, inlining);
	}
	if (json)
		putchar(']');
}
