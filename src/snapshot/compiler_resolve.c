/* From ids to indexes, with each inlining after its parent. */
#include "snapshot/compiler_draft.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

struct resolver {
	struct tgpi_compiler_builder *builder;
	struct tgpi_compiler_events *events;
	struct tgpi_draft_inlining *drafts;
};

void tgpi_draft_blame(struct tgpi_compiler_builder *self, const struct tgpi_draft_inlining *draft,
		      const char *format, ...)
{
	const struct tgpi_draft_compilation *compilations = self->compilations.items;
	char subject[32] = "a refusal", fault[128];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(fault, sizeof(fault), format, arguments);
	va_end(arguments);
	if (draft->model.succeeded)
		snprintf(subject, sizeof(subject), "inlining %" PRId64, draft->model.id);
	tgpi_compiler_add_problem(self, "compilation %" PRIu64 ": %s (%.200s) %s",
				  compilations[draft->compilation].model.id, subject,
				  draft->model.callee, fault);
}

/* An absent one's 0 becomes TGPI_NO_INDEX. */
static uint32_t find(const struct tgpi_map *map, uint64_t first, uint64_t second)
{
	return (uint32_t)tgpi_map_get(map, first, second) - 1;
}

/* Return: its index. An empty *@name becomes the source's. */
static uint32_t take_source(const struct resolver *self, uint64_t id, const char **name)
{
	uint32_t source =
		id == TGPI_NO_SOURCE ? TGPI_NO_INDEX : find(&self->builder->source_by_id, id, 0);

	if (source != TGPI_NO_INDEX && !**name)
		*name = self->events->sources[source].name;
	return source;
}

static void resolve_compilation(const struct resolver *self,
				const struct tgpi_draft_compilation *draft,
				struct tgpi_compilation *out)
{
	*out = draft->model;
	out->source = take_source(self, draft->source_id, &out->name);
	if (out->source == TGPI_NO_INDEX && draft->source_id != TGPI_NO_SOURCE)
		tgpi_compiler_add_problem(self->builder,
					  "compilation %" PRIu64 " (%.200s) has an unknown source",
					  out->id, out->name);
}

static void check_position(const struct resolver *self, struct tgpi_draft_inlining *draft,
			   uint32_t source)
{
	int64_t position = draft->model.position;

	if (source == TGPI_NO_INDEX || position == TGPI_NO_POSITION)
		return;

	int64_t start = self->events->sources[source].start;
	uint64_t size = ((const uint64_t *)self->builder->source_sizes.items)[source];

	if (tgpi_source_holds(start, size, position))
		return;
	tgpi_draft_blame(self->builder, draft,
			 "has the position %" PRId64 ", outside its caller's source (%" PRId64
			 " to %" PRIu64 ")",
			 position, start, (uint64_t)start + size);
	draft->model.position = TGPI_NO_POSITION;
}

/* @parent is NULL for the root. */
static void place(const struct resolver *self, struct tgpi_draft_inlining *draft,
		  const struct tgpi_draft_inlining *parent)
{
	struct tgpi_compilation *compilation = &self->events->compilations[draft->compilation];
	struct tgpi_inlining *model = &draft->model;

	if (model->source == TGPI_NO_INDEX && draft->source_id != TGPI_NO_SOURCE)
		tgpi_draft_blame(self->builder, draft, "has an unknown source");
	if (!parent && !*compilation->name)
		compilation->name = model->caller;
	if (!*model->caller)
		model->caller = parent ? parent->model.callee : compilation->name;
	check_position(self, draft, parent ? parent->model.source : compilation->source);
	draft->rank = compilation->inlining_count++;
	draft->state = TGPI_DRAFT_PLACED;
	self->events->inlining_count++;
}

/* Its parent, if it has one, is no longer new. */
static void settle(const struct resolver *self, struct tgpi_draft_inlining *draft)
{
	const struct tgpi_draft_inlining *parent =
		draft->model.parent == TGPI_NO_INDEX ? NULL : &self->drafts[draft->model.parent];

	if (parent ? parent->state == TGPI_DRAFT_PLACED : draft->parent_id == TGPI_NO_INLINING) {
		place(self, draft, parent);
		return;
	}
	tgpi_draft_blame(self->builder, draft, "has the parent %" PRId64 ", which %s",
			 draft->parent_id,
			 !parent			       ? "is unknown"
			 : parent->state == TGPI_DRAFT_WAITING ? "makes a cycle"
							       : "was left out");
	draft->state = TGPI_DRAFT_LEFT_OUT;
}

/* Climb while the ancestors are new, then settle them on the way back. */
static void settle_with_ancestors(const struct resolver *self, uint32_t index)
{
	uint32_t waiter = TGPI_NO_INDEX;

	while (index != TGPI_NO_INDEX && self->drafts[index].state == TGPI_DRAFT_NEW) {
		struct tgpi_draft_inlining *draft = &self->drafts[index];

		draft->state = TGPI_DRAFT_WAITING;
		draft->waiter = waiter;
		draft->model.source = take_source(self, draft->source_id, &draft->model.callee);
		draft->model.parent = find(&self->builder->inlining_by_id, draft->compilation,
					   (uint64_t)draft->parent_id);
		waiter = index;
		index = draft->model.parent;
	}
	for (; waiter != TGPI_NO_INDEX; waiter = self->drafts[waiter].waiter)
		settle(self, &self->drafts[waiter]);
}

static void lay_out(const struct resolver *self)
{
	struct tgpi_compiler_events *events = self->events;
	uint32_t next = 0;

	for (size_t i = 0; i < events->compilation_count; i++) {
		events->compilations[i].first_inlining = next;
		next += events->compilations[i].inlining_count;
	}
	for (size_t i = 0; i < self->builder->inlinings.count; i++) {
		const struct tgpi_draft_inlining *draft = &self->drafts[i];
		uint32_t first = events->compilations[draft->compilation].first_inlining;
		struct tgpi_inlining model = draft->model;

		if (draft->state != TGPI_DRAFT_PLACED)
			continue;
		if (model.parent != TGPI_NO_INDEX)
			model.parent = first + self->drafts[model.parent].rank;
		events->inlinings[first + draft->rank] = model;
	}
}

void tgpi_draft_resolve(struct tgpi_compiler_builder *self, struct tgpi_compiler_events *events)
{
	const struct tgpi_draft_compilation *compilations = self->compilations.items;
	struct resolver resolver = { self, events, self->inlinings.items };

	events->compilation_count = self->compilations.count;
	events->compilations =
		tgpi_draft_room(self, events->compilation_count, sizeof(*events->compilations));
	if (!events->compilations)
		return;
	for (size_t i = 0; i < events->compilation_count; i++)
		resolve_compilation(&resolver, &compilations[i], &events->compilations[i]);
	for (uint32_t i = 0; i < self->inlinings.count; i++)
		settle_with_ancestors(&resolver, i);
	/* It is the largest of the maps, and the copy that follows is the peak. */
	tgpi_map_free(&self->inlining_by_id);
	events->inlinings =
		tgpi_draft_room(self, events->inlining_count, sizeof(*events->inlinings));
	if (events->inlinings)
		lay_out(&resolver);
}
