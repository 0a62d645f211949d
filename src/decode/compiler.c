/* The journal's compiler events. */
#include "base/clock.h"
#include "base/compiler_format.h"
#include "decode/journal.h"
#include "snapshot/array.h"
#include "snapshot/compiler_builder.h"
#include "snapshot/map.h"
#include <inttypes.h>
#include <tagperf/compiler.h>

struct entry {
	const char *bytes;
	size_t size;
};

struct entry_list {
	struct tgpi_array entries;
	size_t least_size;
};

struct event_reader {
	struct tgpi_decoder *decoder;
	struct tgpi_compiler_builder *builder;
	struct tgpi_map texts; /* interned, so that a compiler is known by its name's address */
	struct tgpi_map text_by_number;
	struct tgpi_map source_by_compilation;
	struct tgpi_map name_by_compilation;
	bool failed;
};

static const char *intern(struct event_reader *self, const char *bytes, size_t length)
{
	const char *text = tgpi_map_intern(&self->texts, &self->decoder->scratch, bytes, length);

	self->failed |= !text;
	return text ? text : "";
}

/* Return: the value that @map had, which stays, or 0. */
static uint64_t put_first(struct event_reader *self, struct tgpi_map *map, uint64_t first,
			  uint64_t second, uint64_t value)
{
	uint64_t known = tgpi_map_get(map, first, second);

	if (!known && value)
		self->failed |= !tgpi_map_put(map, first, second, value);
	return known;
}

static const char *text_of(struct event_reader *self, uint32_t number)
{
	uint64_t address = tgpi_map_get(&self->text_by_number, number, 0);

	if (number && !address)
		tgpi_compiler_add_problem(self->builder, "the journal lacks text %" PRIu32, number);
	return (const char *)(uintptr_t)address;
}

static struct tgpi_compilation_key key_of(struct event_reader *self, uint64_t id, uint32_t compiler)
{
	return (struct tgpi_compilation_key){ id, (uintptr_t)text_of(self, compiler) };
}

static void read_text(struct event_reader *self, struct entry entry)
{
	struct tgpi_journal_shared head;

	memcpy(&head, entry.bytes, sizeof(head));
	put_first(self, &self->text_by_number, head.number, 0,
		  (uintptr_t)intern(self, entry.bytes + sizeof(head), entry.size - sizeof(head)));
}

static void read_source(struct event_reader *self, struct entry entry)
{
	struct tgpi_journal_shared head;
	struct tgpi_journal_source kept;

	memcpy(&head, entry.bytes, sizeof(head));
	memcpy(&kept, entry.bytes + sizeof(head), sizeof(kept));

	struct tgpi_function_source source = {
		.name = text_of(self, kept.name),
		.script = text_of(self, kept.script),
		.text = entry.bytes + sizeof(head) + sizeof(kept),
		.length = entry.size - sizeof(head) - sizeof(kept),
		.start = kept.start,
		.line = kept.line,
		.column = kept.column,
		.unit = kept.flags & TGP_SOURCE_UTF16 ? TGPI_POSITION_UTF16 : TGPI_POSITION_BYTES,
	};

	tgpi_compiler_add_source(self->builder, head.number, &source);
}

static void note_root_source(struct event_reader *self, struct entry entry)
{
	struct tgpi_journal_compilation kept;

	memcpy(&kept, entry.bytes, sizeof(kept));
	if (kept.source)
		put_first(self, &self->source_by_compilation, kept.id,
			  key_of(self, kept.id, kept.compiler).space, kept.source);
}

/* A repeat with another name is another compilation, which the builder then complains of. */
static void read_compilation(struct event_reader *self, struct entry entry)
{
	struct tgpi_journal_compilation kept;

	memcpy(&kept, entry.bytes, sizeof(kept));

	struct tgpi_compilation_key key = key_of(self, kept.id, kept.compiler);
	struct tgpi_compilation_record record = {
		.key = key,
		.name = intern(self, entry.bytes + sizeof(kept), entry.size - sizeof(kept)),
		.compiler = (const char *)(uintptr_t)key.space,
		.source = tgpi_map_get(&self->source_by_compilation, key.id, key.space),
	};
	uint64_t name = (uintptr_t)record.name;

	if (put_first(self, &self->name_by_compilation, key.id, key.space, name) != name)
		tgpi_compiler_add_compilation(self->builder, &record);
}

static void read_phase(struct event_reader *self, struct entry entry)
{
	const struct tgpi_decoder *decoder = self->decoder;
	struct tgpi_journal_phase kept;

	memcpy(&kept, entry.bytes, sizeof(kept));

	uint64_t start =
		tgpi_ticks_between(TGPI_LOAD(decoder->view->header->start_ticks), kept.start_ticks);
	uint64_t start_ns = tgpi_decode_ticks(decoder, start);
	struct tgpi_phase_record record = {
		.compilation = key_of(self, kept.compilation, kept.compiler),
		.name = text_of(self, kept.name),
		.start_ns = start_ns,
		/* From the end, so that rounding keeps an inner phase inside. */
		.duration_ns = tgpi_ticks_between(start_ns,
						  tgpi_decode_ticks(decoder, start + kept.ticks)),
		.tid = kept.tid,
		.level = kept.level,
	};

	tgpi_compiler_add_phase(self->builder, &record);
}

static void read_inlining(struct event_reader *self, struct entry entry)
{
	struct tgpi_journal_inlining kept;

	memcpy(&kept, entry.bytes, sizeof(kept));

	struct tgpi_inlining_record record = {
		.compilation = key_of(self, kept.compilation, kept.compiler),
		.id = kept.id,
		.parent = kept.parent,
		.source = kept.source,
		.caller = text_of(self, kept.caller),
		.callee = text_of(self, kept.callee),
		.reason = text_of(self, kept.reason),
		.position = kept.position,
		.succeeded = kept.id >= 0,
	};

	tgpi_compiler_add_inlining(self->builder, &record);
}

/* Each refers only to those above it. */
static const struct {
	enum tgpi_journal_type type;
	size_t least_size;
	void (*prepare)(struct event_reader *, struct entry);
	void (*read)(struct event_reader *, struct entry);
} kinds[] = {
	{ TGPI_JOURNAL_TEXT, sizeof(struct tgpi_journal_shared), NULL, read_text },
	{ TGPI_JOURNAL_SOURCE,
	  sizeof(struct tgpi_journal_shared) + sizeof(struct tgpi_journal_source), NULL,
	  read_source },
	{ TGPI_JOURNAL_COMPILATION, sizeof(struct tgpi_journal_compilation), note_root_source,
	  read_compilation },
	{ TGPI_JOURNAL_PHASE, sizeof(struct tgpi_journal_phase), NULL, read_phase },
	{ TGPI_JOURNAL_INLINING, sizeof(struct tgpi_journal_inlining), NULL, read_inlining },
};

static int list_entry(void *context, const void *payload, size_t size)
{
	struct entry_list *list = context;
	struct entry entry = { payload, size };

	if (size < list->least_size)
		return -EBADMSG;
	return tgpi_array_add(&list->entries, &entry, sizeof(entry)) ? 0 : -ENOMEM;
}

static void read_kind(struct event_reader *self, size_t kind, const struct tgpi_array *list)
{
	const struct entry *entries = list->items;

	for (size_t i = 0; kinds[kind].prepare && i < list->count; i++)
		kinds[kind].prepare(self, entries[i]);
	for (size_t i = 0; i < list->count; i++)
		kinds[kind].read(self, entries[i]);
}

static int build(struct tgpi_decoder *decoder, const struct entry_list *lists)
{
	struct tgpi_snapshot *snapshot = decoder->snapshot;
	struct event_reader self = { .decoder = decoder,
				     .builder = tgpi_compiler_builder_new(&snapshot->pool) };

	if (!self.builder)
		return -ENOMEM;
	for (size_t kind = 0; kind < TGPI_LENGTH(kinds); kind++)
		read_kind(&self, kind, &lists[kind].entries);
	tgpi_map_free(&self.texts);
	tgpi_map_free(&self.text_by_number);
	tgpi_map_free(&self.source_by_compilation);
	tgpi_map_free(&self.name_by_compilation);

	int rc = tgpi_compiler_builder_finish(self.builder, &snapshot->trace->compiler);

	return self.failed ? -ENOMEM : rc;
}

int tgpi_decode_compiler_events(struct tgpi_decoder *decoder)
{
	struct entry_list lists[TGPI_LENGTH(kinds)] = { 0 };
	int rc = 0;

	if (!decoder->snapshot->trace || !decoder->spans[TGPI_RECORD_JOURNAL].count)
		return 0;
	/* Backwards, so that a live writer cannot add an event whose texts were missed. */
	for (size_t kind = TGPI_LENGTH(kinds); rc == 0 && kind-- > 0;) {
		lists[kind].least_size = kinds[kind].least_size;
		rc = tgpi_journal_walk(decoder, kinds[kind].type, list_entry, &lists[kind]);
	}
	if (rc == 0)
		rc = build(decoder, lists);
	for (size_t kind = 0; kind < TGPI_LENGTH(kinds); kind++)
		free(lists[kind].entries.items);
	return rc;
}
