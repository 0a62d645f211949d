/* The sections of compiler events. src/reader/profile_compiler.c reads them back. */
#include "profile/profile.h"
#include "profile/put.h"
#include "snapshot/array.h"
#include "snapshot/compiler_events.h"
#include "snapshot/map.h"

/* The builder gives equal texts one address, so that is what tells them apart. */
struct text_table {
	struct tgpi_map numbers; /* an index plus 1 */
	struct tgpi_array texts;
};

static void put_problems(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_compiler_events *events = trace->compiler;

	(void)index;
	tgpi_put_number(out, events->problem_total);
	tgpi_put_number(out, events->problem_count);
	for (size_t i = 0; i < events->problem_count; i++)
		tgpi_put_text(out, events->problems[i]);
}

static void put_texts(struct tgpi_buffer *out, enum tgpi_section_type type,
		      const char *const *texts, size_t count)
{
	size_t section = tgpi_put_begin_section(out, type, count);

	for (size_t i = 0; i < count; i++)
		tgpi_put_text(out, texts[i]);
	tgpi_put_end(out, section);
}

static void put_source(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_function_source *source = &trace->compiler->sources[index];

	tgpi_put_text(out, source->name);
	tgpi_put_text(out, source->script);
	tgpi_put_number(out, source->length);
	tgpi_buffer_add(out, source->text, source->length);
	tgpi_put_number(out, (uint64_t)source->start);
	tgpi_put_number(out, source->line);
	tgpi_put_number(out, source->column);
	tgpi_put_number(out, source->unit);
}

static void put_source_index(struct tgpi_buffer *out, uint32_t source)
{
	tgpi_put_number(out, source == TGPI_NO_INDEX ? 0 : source + 1);
}

static void put_compilation(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_compilation *compilation = &trace->compiler->compilations[index];

	tgpi_put_number(out, compilation->id);
	tgpi_put_text(out, compilation->name);
	tgpi_put_text(out, compilation->compiler);
	put_source_index(out, compilation->source);
	tgpi_put_number(out, compilation->inlining_count);
}

static void put_phases(struct tgpi_buffer *out, const struct tgpi_compiler_events *events)
{
	size_t section = tgpi_put_begin_section(out, TGPI_SECTION_PHASES, events->phase_count);

	for (size_t i = 0; i < events->phase_count; i++) {
		const struct tgpi_phase_event *phase = &events->phases[i];

		tgpi_put_number(out, phase->start_ns - (i ? phase[-1].start_ns : 0));
		tgpi_put_number(out, phase->duration_ns);
		tgpi_put_number(out, phase->name);
		tgpi_put_number(out, phase->compilation);
		tgpi_put_number(out, (uint32_t)phase->tid);
		tgpi_put_number(out, phase->level);
	}
	tgpi_put_end(out, section);
}

static uint64_t index_of(const struct text_table *table, const char *text)
{
	return tgpi_map_get(&table->numbers, (uintptr_t)text, 0) - 1;
}

/* Return: false for want of memory. */
static bool note_text(struct text_table *table, const char *text)
{
	return index_of(table, text) != UINT64_MAX ||
	       (tgpi_array_add(&table->texts, &text, sizeof(text)) &&
		tgpi_map_put(&table->numbers, (uintptr_t)text, 0, table->texts.count));
}

static void put_inlining(struct tgpi_buffer *out, const struct text_table *table,
			 const struct tgpi_inlining *inlining, size_t index)
{
	tgpi_put_number(out, inlining->succeeded ? (uint64_t)inlining->id + 1 : 0);
	tgpi_put_number(out, inlining->parent == TGPI_NO_INDEX ? 0 : index - inlining->parent);
	put_source_index(out, inlining->source);
	tgpi_put_number(out, index_of(table, inlining->caller));
	tgpi_put_number(out, index_of(table, inlining->callee));
	tgpi_put_number(out, index_of(table, inlining->reason));
	tgpi_put_number(out, (uint64_t)inlining->position + 1);
	tgpi_put_number(out, inlining->parent_is_ambiguous ? TGPI_INLINING_AMBIGUOUS : 0);
}

static void put_inlinings(struct tgpi_buffer *out, const struct tgpi_inlining *inlinings,
			  size_t count)
{
	struct text_table table = { 0 };

	for (size_t i = 0; i < count; i++)
		out->failed |= !note_text(&table, inlinings[i].caller) ||
			       !note_text(&table, inlinings[i].callee) ||
			       !note_text(&table, inlinings[i].reason);
	put_texts(out, TGPI_SECTION_INLINING_TEXTS, table.texts.items, table.texts.count);

	size_t section = tgpi_put_begin_section(out, TGPI_SECTION_INLININGS, count);

	for (size_t i = 0; i < count; i++)
		put_inlining(out, &table, &inlinings[i], i);
	tgpi_put_end(out, section);
	tgpi_map_free(&table.numbers);
	free(table.texts.items);
}

void tgpi_profile_put_compiler(struct tgpi_buffer *out, const struct tgpi_trace *trace)
{
	const struct tgpi_compiler_events *events = trace->compiler;

	tgpi_profile_put_list(out, trace, TGPI_SECTION_COMPILER, 1, put_problems);
	put_texts(out, TGPI_SECTION_PHASE_NAMES, events->phase_names, events->phase_name_count);
	tgpi_profile_put_list(out, trace, TGPI_SECTION_SOURCES, events->source_count, put_source);
	tgpi_profile_put_list(out, trace, TGPI_SECTION_COMPILATIONS, events->compilation_count,
			      put_compilation);
	put_phases(out, events);
	put_inlinings(out, events->inlinings, events->inlining_count);
}
