#include "documents/decisions.h"

#include <errno.h>
#include <inttypes.h>

static const struct tgpi_inlining *decision_at(const struct tgpi_chosen *chosen, size_t index)
{
	return &chosen->finder->events->inlinings[chosen->compilation->first_inlining + index];
}

int tgpi_frame_at(const struct tgpi_chosen *chosen, const struct tgpi_inlining *inlining,
		  int64_t position, struct tgpi_inlined_frame *frame)
{
	*frame = (struct tgpi_inlined_frame){
		.id = inlining ? inlining->id : -1,
		.name = inlining ? inlining->callee : chosen->compilation->name,
		.position = position,
	};

	uint32_t source = inlining ? inlining->source : chosen->compilation->source;
	int rc = tgpi_source_find(chosen->finder, source, position, &frame->place);

	frame->is_outside = rc == -ERANGE;
	return rc == -ENOMEM ? rc : 0;
}

void tgpi_print_position(FILE *out, const struct tgpi_inlined_frame *frame)
{
	const struct tgpi_source_place *place = &frame->place;

	tgpi_print_optional(out, "position", frame->position != TGPI_NO_POSITION,
			    (uint64_t)frame->position);
	tgpi_print_optional(out, "relative_position", place->source, place->relative_position);
	tgpi_print_text(out, "script", place->source ? place->source->script : "");
	tgpi_print_optional(out, "line", place->line, place->line);
	tgpi_print_optional(out, "column", place->column, place->column);
	tgpi_print_boolean(out, "line_is_relative", place->source && !place->source->line);
}

static void start_decision(struct tgpi_json_list *list, const struct tgpi_inlining *decision,
			   const struct tgpi_inlined_frame *call)
{
	FILE *out = list->out;

	tgpi_print_item(out, list->count++, "name", decision->callee);
	if (decision->succeeded)
		fprintf(out, ", \"id\": %" PRId64, decision->id);
	fprintf(out, ", \"parent\": %" PRId64, call->id);
	tgpi_print_boolean(out, "parent_is_ambiguous", decision->parent_is_ambiguous);
	tgpi_print_text(out, "caller", decision->caller);
	tgpi_print_text(out, "reason", decision->reason);
	tgpi_print_position(out, call);
}

static int print_outcomes(FILE *out, const struct tgpi_chosen *chosen, bool succeeded,
			  tgpi_decision_extender *extend, void *context)
{
	struct tgpi_json_list list = { out, 0 };

	fprintf(out, ", \"%s\": [", succeeded ? "inlined" : "refused");
	for (size_t i = 0; i < chosen->compilation->inlining_count; i++) {
		const struct tgpi_inlining *decision = decision_at(chosen, i);
		struct tgpi_inlined_frame call;

		if (decision->succeeded != succeeded)
			continue;
		if (tgpi_frame_at(chosen, tgpi_inlining_parent(chosen->finder->events, decision),
				  decision->position, &call) < 0)
			return -ENOMEM;
		start_decision(&list, decision, &call);
		if (extend && extend(context, decision, &call.place) < 0)
			return -ENOMEM;
		fputc('}', out);
	}
	fputc(']', out);
	return 0;
}

int tgpi_print_decisions(FILE *out, const struct tgpi_chosen *chosen,
			 tgpi_decision_extender *extend, void *context)
{
	return print_outcomes(out, chosen, true, extend, context)
		       ?: print_outcomes(out, chosen, false, extend, context);
}

void tgpi_print_refusals(FILE *out, const struct tgpi_refusal *reasons, size_t count)
{
	fputs(", \"refusals\": [", out);
	for (size_t i = 0; i < count; i++) {
		tgpi_print_item(out, i, "reason", reasons[i].reason);
		tgpi_print_number(out, "count", reasons[i].count);
		fputc('}', out);
	}
	fputs("\n]", out);
}

uint64_t tgpi_ambiguous_count(const struct tgpi_chosen *chosen)
{
	uint64_t count = 0;

	for (size_t i = 0; i < chosen->compilation->inlining_count; i++)
		count += decision_at(chosen, i)->parent_is_ambiguous;
	return count;
}

void tgpi_ambiguity_note(uint64_t count, tgpi_note_taker *take, void *context)
{
	if (count)
		tgpi_take_note(
			take, context, "ambiguous",
			"decisions with an ambiguous parent, for which the input allows other places in the tree: %" PRIu64,
			count);
}
