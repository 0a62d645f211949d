/* Gathering the records. compiler_resolve.c joins them up. */
#include "base/text.h"
#include "snapshot/compiler_draft.h"
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>

#define MAX_PROBLEM_SIZE 512

struct tgpi_compiler_builder *tgpi_compiler_builder_new(struct tgpi_pool *pool)
{
	struct tgpi_compiler_builder *self = calloc(1, sizeof(*self));

	if (self)
		self->pool = pool;
	return self;
}

static const char *keep_bytes(struct tgpi_compiler_builder *self, const char *bytes, size_t length)
{
	static const char empty[] = "";
	const char *copy =
		length ? tgpi_map_intern(&self->texts, self->pool, bytes, length) : empty;

	self->failed |= !copy;
	return copy ? copy : empty;
}

static const char *keep(struct tgpi_compiler_builder *self, const char *text)
{
	return keep_bytes(self, text, text ? strlen(text) : 0);
}

static void append(struct tgpi_compiler_builder *self, struct tgpi_array *array, const void *item,
		   size_t size)
{
	self->failed |= !tgpi_array_add(array, item, size);
}

/* Return: the index that @map has for the pair; if it has none, that of @item, which is added. */
static uint32_t find_or_append(struct tgpi_compiler_builder *self, struct tgpi_map *map,
			       uint64_t first, uint64_t second, struct tgpi_array *array,
			       const void *item, size_t size)
{
	uint64_t found = tgpi_map_get(map, first, second);

	if (found)
		return (uint32_t)found - 1;
	append(self, array, item, size);
	self->failed = self->failed || !tgpi_map_put(map, first, second, array->count);
	return array->count - 1;
}

void tgpi_compiler_add_problem(struct tgpi_compiler_builder *self, const char *format, ...)
{
	char text[MAX_PROBLEM_SIZE];
	va_list arguments;

	if (self->problem_total++ >= TGPI_MAX_COMPILER_PROBLEMS)
		return;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	self->problems[self->problem_total - 1] = keep(self, text);
}

uint64_t tgpi_source_units(const struct tgpi_function_source *source)
{
	uint64_t units = 0;

	if (source->unit == TGPI_POSITION_BYTES)
		return source->length;
	for (size_t at = 0, size; at < source->length; at += size ? size : 1) {
		size = tgpi_utf8_character(source->text + at, source->length - at);
		units += size == 4 ? 2 : 1;
	}
	return units;
}

static uint32_t keep_source(struct tgpi_compiler_builder *self,
			    const struct tgpi_function_source *given)
{
	struct tgpi_function_source source = *given;

	source.name = keep(self, given->name);
	source.script = keep(self, given->script);
	source.text = keep_bytes(self, given->text, given->length);

	/* Equal texts have one address, so equal sources have equal words here. */
	const uint64_t words[] = { (uintptr_t)source.name, (uintptr_t)source.script,
				   (uintptr_t)source.text, (uint64_t)source.start,
				   (uint64_t)source.line << 32 | source.column };
	const char *content = keep_bytes(self, (const char *)words, sizeof(words));
	uint32_t index = find_or_append(self, &self->source_by_content, (uintptr_t)content,
					source.unit, &self->sources, &source, sizeof(source));

	if (!self->failed && index == self->source_sizes.count)
		append(self, &self->source_sizes, &(uint64_t){ tgpi_source_units(&source) },
		       sizeof(uint64_t));
	return index;
}

void tgpi_compiler_add_source(struct tgpi_compiler_builder *self, uint64_t id,
			      const struct tgpi_function_source *source)
{
	const char *name = source->name ? source->name : "";

	if (source->start < 0) {
		tgpi_compiler_add_problem(self, "the source of '%.200s' has a negative start",
					  name);
		return;
	}

	uint64_t known = tgpi_map_get(&self->source_by_id, id, 0);
	uint64_t number = (uint64_t)keep_source(self, source) + 1;

	if (!known)
		self->failed |= !tgpi_map_put(&self->source_by_id, id, 0, number);
	else if (known != number)
		tgpi_compiler_add_problem(self, "the source of '%.200s' has the id of another",
					  name);
}

static uint32_t mention(struct tgpi_compiler_builder *self, struct tgpi_compilation_key key)
{
	struct tgpi_draft_compilation draft = {
		.model = { .id = key.id, .name = "", .compiler = "" }
	};

	return find_or_append(self, &self->compilation_by_key, key.id, key.space,
			      &self->compilations, &draft, sizeof(draft));
}

void tgpi_compiler_add_compilation(struct tgpi_compiler_builder *self,
				   const struct tgpi_compilation_record *record)
{
	uint32_t index = mention(self, record->key);
	const char *name = keep(self, record->name);

	if (self->failed)
		return;

	struct tgpi_draft_compilation *draft =
		(struct tgpi_draft_compilation *)self->compilations.items + index;

	if (draft->has_record) {
		tgpi_compiler_add_problem(self, "compilation %" PRIu64 " (%.200s) repeats an id",
					  record->key.id, name);
		return;
	}
	draft->has_record = true;
	draft->model.name = name;
	draft->model.compiler = keep(self, record->compiler);
	draft->source_id = record->source;
}

void tgpi_compiler_add_phase(struct tgpi_compiler_builder *self,
			     const struct tgpi_phase_record *record)
{
	const char *name = keep(self, record->name);

	if (record->duration_ns > UINT64_MAX - record->start_ns) {
		tgpi_compiler_add_problem(self,
					  "compilation %" PRIu64 ": phase '%.200s' is too long",
					  record->compilation.id, name);
		return;
	}

	struct tgpi_phase_event phase = {
		.start_ns = record->start_ns,
		.duration_ns = record->duration_ns,
		.name = find_or_append(self, &self->phase_name_by_text, (uintptr_t)name, 0,
				       &self->phase_names, &name, sizeof(name)),
		.compilation = mention(self, record->compilation),
		.tid = record->tid < 0 ? 0 : record->tid,
		.level = record->level,
	};

	append(self, &self->phases, &phase, sizeof(phase));
}

void tgpi_compiler_add_inlining(struct tgpi_compiler_builder *self,
				const struct tgpi_inlining_record *record)
{
	struct tgpi_draft_inlining draft = {
		.model = { .id = record->succeeded ? record->id : TGPI_NO_INLINING,
			   .caller = keep(self, record->caller),
			   .callee = keep(self, record->callee),
			   .reason = keep(self, record->reason),
			   .position = record->position < 0 ? TGPI_NO_POSITION : record->position,
			   .succeeded = record->succeeded,
			   .parent_is_ambiguous = record->parent_is_ambiguous },
		.parent_id = record->parent,
		.source_id = record->source,
		.compilation = mention(self, record->compilation),
	};
	uint32_t next = self->inlinings.count;

	if (self->failed)
		return;
	if (!record->succeeded)
		append(self, &self->inlinings, &draft, sizeof(draft));
	else if (record->id < 0)
		tgpi_draft_blame(self, &draft, "has a negative id");
	else if (find_or_append(self, &self->inlining_by_id, draft.compilation,
				(uint64_t)record->id, &self->inlinings, &draft,
				sizeof(draft)) != next)
		tgpi_draft_blame(self, &draft, "repeats an id");
}

/* Of two that start together, the outer one comes first. */
static int compare_phases(const void *one, const void *other)
{
	const struct tgpi_phase_event *left = one, *right = other;

	if (left->start_ns != right->start_ns)
		return left->start_ns < right->start_ns ? -1 : 1;
	if (left->duration_ns != right->duration_ns)
		return left->duration_ns > right->duration_ns ? -1 : 1;
	return (left->level > right->level) - (left->level < right->level);
}

static void *copy_out(struct tgpi_compiler_builder *self, const void *items, size_t count,
		      size_t size)
{
	void *copy = tgpi_draft_room(self, count, size);

	return copy && count ? memcpy(copy, items, count * size) : copy;
}

static void fill(struct tgpi_compiler_builder *self, struct tgpi_compiler_events *events)
{
	if (self->phases.count)
		qsort(self->phases.items, self->phases.count, sizeof(*events->phases),
		      compare_phases);
	events->phase_count = self->phases.count;
	events->phases =
		copy_out(self, self->phases.items, events->phase_count, sizeof(*events->phases));
	events->phase_name_count = self->phase_names.count;
	events->phase_names =
		copy_out(self, self->phase_names.items, events->phase_name_count, sizeof(char *));
	events->source_count = self->sources.count;
	events->sources =
		copy_out(self, self->sources.items, events->source_count, sizeof(*events->sources));
	tgpi_draft_resolve(self, events);
	events->problem_total = self->problem_total;
	events->problem_count = self->problem_total < TGPI_MAX_COMPILER_PROBLEMS
					? (size_t)self->problem_total
					: TGPI_MAX_COMPILER_PROBLEMS;
	events->problems = copy_out(self, self->problems, events->problem_count, sizeof(char *));
}

static void free_builder(struct tgpi_compiler_builder *self)
{
	free(self->phase_names.items);
	free(self->sources.items);
	free(self->source_sizes.items);
	free(self->compilations.items);
	free(self->phases.items);
	free(self->inlinings.items);
	tgpi_map_free(&self->texts);
	tgpi_map_free(&self->phase_name_by_text);
	tgpi_map_free(&self->source_by_content);
	tgpi_map_free(&self->source_by_id);
	tgpi_map_free(&self->compilation_by_key);
	tgpi_map_free(&self->inlining_by_id);
	free(self);
}

int tgpi_compiler_builder_finish(struct tgpi_compiler_builder *self,
				 struct tgpi_compiler_events **out)
{
	bool is_empty = !self->compilations.count && !self->sources.count && !self->problem_total;
	struct tgpi_compiler_events *events =
		is_empty ? NULL : tgpi_draft_room(self, 1, sizeof(*events));

	if (events)
		fill(self, events);

	int rc = self->failed ? -ENOMEM : 0;

	if (rc == 0)
		*out = events;
	free_builder(self);
	return rc;
}
