/* A profile holds what the builder made, so a record that breaks the model's rules is corrupt. */
#include "reader/profile_compiler.h"

#include "reader/profile_items.h"
#include "reader/profile_sections.h"
#include "snapshot/compiler_builder.h"
#include "snapshot/profile_format.h"
#include <errno.h>

struct compiler_loader {
	struct loader base;
	struct tgpi_compiler_events *events;
	uint64_t *source_units;
	const char **texts;
	size_t text_count;
	uint32_t claimed;		      /* inlinings, by the compilations so far */
	const struct tgpi_compilation *owner; /* of the latest inlining */
};

static struct compiler_loader *whole(struct loader *loader)
{
	return (struct compiler_loader *)loader;
}

static void take_text(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	*(const char **)item = tgpi_take_text(in, loader->pool);
}

static void take_problems(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_compiler_events *events = whole(loader)->events;
	struct loader inner = *loader;

	(void)item;
	events->problem_total = tgpi_take_varint(in);
	events->problems = take_items(&inner, in, TEXTS, sizeof(char *), take_text);
	events->problem_count = inner.count;
	tgpi_expect(in, inner.count <= events->problem_total, "the problems exceed their total");
}

static void take_source(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_function_source *source = item;

	source->name = tgpi_take_text(in, loader->pool);
	source->script = tgpi_take_text(in, loader->pool);

	struct tgpi_cursor text = tgpi_take_part(in);

	source->length = (size_t)(text.end - text.next);
	source->text = tgpi_pool_copy(loader->pool, (const char *)text.next, source->length);
	tgpi_expect(in, source->text, tgpi_no_memory);
	source->start = (int64_t)tgpi_take_up_to(in, INT64_MAX);
	source->line = (uint32_t)tgpi_take_up_to(in, UINT32_MAX);
	source->column = (uint32_t)tgpi_take_up_to(in, UINT32_MAX);
	source->unit = (enum tgpi_position_unit)tgpi_take_up_to(in, TGPI_POSITION_UTF16);
}

static uint32_t take_source_index(struct loader *loader, struct tgpi_cursor *in)
{
	uint64_t number = tgpi_take_varint(in);

	return number ? check_index(in, number - 1, whole(loader)->events->source_count)
		      : TGPI_NO_INDEX;
}

static void take_compilation(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct compiler_loader *self = whole(loader);
	struct tgpi_compilation *compilation = item;

	compilation->id = tgpi_take_varint(in);
	compilation->name = tgpi_take_text(in, loader->pool);
	compilation->compiler = tgpi_take_text(in, loader->pool);
	compilation->source = take_source_index(loader, in);
	compilation->first_inlining = self->claimed;
	compilation->inlining_count = (uint32_t)tgpi_take_up_to(in, UINT32_MAX - self->claimed);
	self->claimed += compilation->inlining_count;
}

static void take_phase(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	const struct tgpi_compiler_events *events = whole(loader)->events;
	struct tgpi_phase_event *phase = item;
	uint64_t before_ns = loader->count ? phase[-1].start_ns : 0;

	phase->start_ns = before_ns + tgpi_take_up_to(in, UINT64_MAX - before_ns);
	phase->duration_ns = tgpi_take_up_to(in, UINT64_MAX - phase->start_ns);
	phase->name = check_index(in, tgpi_take_varint(in), events->phase_name_count);
	phase->compilation = check_index(in, tgpi_take_varint(in), events->compilation_count);
	phase->tid = (int32_t)tgpi_take_up_to(in, INT32_MAX);
	phase->level = (uint32_t)tgpi_take_up_to(in, UINT32_MAX);
}

static const char *take_listed_text(const struct compiler_loader *self, struct tgpi_cursor *in)
{
	uint32_t index = check_index(in, tgpi_take_varint(in), self->text_count);

	return in->fault ? "" : self->texts[index];
}

static int64_t take_from_minus_one(struct tgpi_cursor *in)
{
	return (int64_t)(tgpi_take_up_to(in, (uint64_t)INT64_MAX + 1) - 1);
}

static void check_call(const struct compiler_loader *self, struct tgpi_cursor *in,
		       const struct tgpi_inlining *inlining, const struct tgpi_inlining *parent)
{
	uint32_t source = parent ? parent->source : self->owner->source;

	tgpi_expect(in, !parent || parent->succeeded, "a parent is a refusal");
	if (source != TGPI_NO_INDEX && inlining->position != TGPI_NO_POSITION)
		tgpi_expect(in,
			    tgpi_source_holds(self->events->sources[source].start,
					      self->source_units[source], inlining->position),
			    "a position is outside its source");
}

static void take_inlining(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct compiler_loader *self = whole(loader);
	struct tgpi_inlining *inlining = item;
	uint32_t index = (uint32_t)loader->count;

	if (!tgpi_expect(in, index < self->claimed, "a row has no compilation"))
		return;
	while (index - self->owner->first_inlining >= self->owner->inlining_count)
		self->owner++;
	inlining->id = take_from_minus_one(in);
	inlining->succeeded = inlining->id >= 0;

	uint32_t distance =
		check_index(in, tgpi_take_varint(in), index - self->owner->first_inlining + 1);

	inlining->parent = distance ? index - distance : TGPI_NO_INDEX;
	inlining->source = take_source_index(loader, in);
	inlining->caller = take_listed_text(self, in);
	inlining->callee = take_listed_text(self, in);
	inlining->reason = take_listed_text(self, in);
	inlining->position = take_from_minus_one(in);
	inlining->parent_is_ambiguous = tgpi_take_varint(in) & TGPI_INLINING_AMBIGUOUS;
	if (!in->fault)
		check_call(self, in, inlining, distance ? inlining - distance : NULL);
}

static int take_sources(struct compiler_loader *self, struct tgpi_cursor *in)
{
	struct tgpi_compiler_events *events = self->events;

	events->sources =
		take_items(&self->base, in, RECORDS, sizeof(*events->sources), take_source);
	events->source_count = self->base.count;
	self->source_units =
		tgpi_take_room(in, self->base.pool, self->base.count, sizeof(uint64_t));
	for (size_t i = 0; i < events->source_count && !in->fault; i++)
		self->source_units[i] = tgpi_source_units(&events->sources[i]);
	return tgpi_profile_judge_section(in, "sources");
}

static int take_compilations(struct compiler_loader *self, struct tgpi_cursor *in)
{
	struct tgpi_compiler_events *events = self->events;

	self->owner = events->compilations = take_items(
		&self->base, in, RECORDS, sizeof(*events->compilations), take_compilation);
	events->compilation_count = self->base.count;
	return tgpi_profile_judge_section(in, "compilations");
}

static int take_phases(struct compiler_loader *self, struct tgpi_cursor *names,
		       struct tgpi_cursor *in)
{
	struct tgpi_compiler_events *events = self->events;

	events->phase_names = take_items(&self->base, names, TEXTS, sizeof(char *), take_text);
	events->phase_name_count = self->base.count;
	if (names->fault)
		return tgpi_profile_judge_section(names, "phase names");
	events->phases = take_items(&self->base, in, ROWS, sizeof(*events->phases), take_phase);
	events->phase_count = self->base.count;
	return tgpi_profile_judge_section(in, "phases");
}

static int take_inlinings(struct compiler_loader *self, struct tgpi_cursor *texts,
			  struct tgpi_cursor *in)
{
	struct tgpi_compiler_events *events = self->events;

	self->texts = take_items(&self->base, texts, TEXTS, sizeof(char *), take_text);
	self->text_count = self->base.count;
	if (texts->fault)
		return tgpi_profile_judge_section(texts, "inlining texts");
	events->inlinings =
		take_items(&self->base, in, ROWS, sizeof(*events->inlinings), take_inlining);
	events->inlining_count = self->base.count;
	tgpi_expect(in, events->inlining_count == self->claimed, "a compilation lacks rows");
	return tgpi_profile_judge_section(in, "inlinings");
}

int tgpi_profile_take_compiler(struct tgpi_cursor *by_type, struct tgpi_snapshot *snapshot)
{
	struct compiler_loader self = { .base = { snapshot->trace, &snapshot->pool, 0 } };
	struct tgpi_cursor *head = &by_type[TGPI_SECTION_COMPILER];

	if (!head->next)
		return 0;
	self.events = tgpi_pool_alloc(&snapshot->pool, 1, sizeof(*self.events));
	if (!self.events)
		return -ENOMEM;
	snapshot->trace->compiler = self.events;
	take_items(&self.base, head, RECORDS, 0, take_problems);
	tgpi_expect(head, self.base.count == 1, "there must be one record");

	int rc = tgpi_profile_judge_section(head, "compiler");

	if (rc == 0)
		rc = take_sources(&self, &by_type[TGPI_SECTION_SOURCES]);
	if (rc == 0)
		rc = take_compilations(&self, &by_type[TGPI_SECTION_COMPILATIONS]);
	if (rc == 0)
		rc = take_phases(&self, &by_type[TGPI_SECTION_PHASE_NAMES],
				 &by_type[TGPI_SECTION_PHASES]);
	if (rc == 0)
		rc = take_inlinings(&self, &by_type[TGPI_SECTION_INLINING_TEXTS],
				    &by_type[TGPI_SECTION_INLININGS]);
	return rc;
}
