#include "compiler/recording.h"

#include "base/arena.h"
#include "base/buffer.h"
#include "base/compiler_format.h"
#include "base/journal.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/table.h"
#include "log/config/routing.h"
#include <unistd.h>

#define KEYS_PER_BLOCK 1024

bool tgpi_recording_is_on;

/* A forked child starts with an empty journal, which is the next generation. */
static uint64_t generation = 1;
static TGPI_THREAD_LOCAL pid_t own_tid;

/* The bytes of the keys are those in the journal, so private memory is bounded along with it. */
static struct {
	struct tgpi_table table;
	struct tgpi_key *block; /* the rest belongs to the holder of the lock */
	size_t keys_left;
} shared;
static uint32_t last_number; /* atomic */

void tgpi_recording_switch(bool on)
{
	TGPI_STORE(tgpi_recording_is_on, on);
	tgpi_routing_hold_gate(on);
}

void tgpi_recording_after_fork_in_child(void)
{
	generation++;
	own_tid = 0;
	shared.table = (struct tgpi_table){ 0 };
}

/* If this fails, the bytes are only stored again. */
static void remember(struct tgpi_key key)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return;
	if (!shared.keys_left) {
		shared.block = tgpi_arena_alloc(KEYS_PER_BLOCK * sizeof(key));
		shared.keys_left = shared.block ? KEYS_PER_BLOCK : 0;
	}
	if (shared.keys_left && !tgpi_table_find(&shared.table, &key)) {
		shared.block[--shared.keys_left] = key;
		tgpi_table_insert(&shared.table, &shared.block[shared.keys_left]);
	}
	tgpi_unlock(&guard);
}

/* These return false if the event is lost, which has then been counted. */
static bool share(enum tgpi_journal_type type, const char *bytes, size_t length, uint32_t *number)
{
	struct tgpi_key key = tgpi_key_make(bytes, length, type);
	const struct tgpi_key *found = tgpi_table_find(&shared.table, &key);
	struct tgpi_journal_shared *entry =
		found ? TGPI_KEY_OWNER((uintptr_t)found->bytes, struct tgpi_journal_shared, bytes)
		      : tgpi_journal_begin(type, sizeof(*entry) + length);

	if (!entry)
		return false;
	if (!found) {
		entry->number = TGPI_FETCH_ADD(last_number, 1) + 1;
		key.bytes = memcpy(entry->bytes, bytes, length);
		tgpi_journal_commit(type, entry);
		remember(key);
	}
	*number = (uint32_t)entry->number;
	return true;
}

static bool share_text(const char *text, uint32_t *number)
{
	return !text || !*text || share(TGPI_JOURNAL_TEXT, text, strlen(text), number);
}

static bool share_source(const struct tgp_source *source, uint32_t *number)
{
	TGPI_BUFFER(bytes, 2048);
	struct tgpi_journal_source head = { .start = source->start,
					    .line = source->line,
					    .column = source->column,
					    .flags = source->flags };

	if (!share_text(source->name, &head.name) || !share_text(source->script, &head.script))
		return false;
	tgpi_buffer_add(&bytes, &head, sizeof(head));
	tgpi_buffer_add(&bytes, source->text, source->length);
	if (bytes.failed)
		tgpi_region_count_loss(TGPI_LOSS_COMPILER_EVENTS, 1);
	return !bytes.failed && share(TGPI_JOURNAL_SOURCE, bytes.bytes, bytes.length, number);
}

/* Record @compilation, unless the journal has it and there is no @source to add. */
static bool announce(struct tgp_compilation *compilation, uint32_t source, uint32_t *compiler)
{
	if (!share_text(compilation->compiler, compiler))
		return false;
	if (!source && TGPI_LOAD(compilation->private_[TGPI_RECORDED_IN]) == generation)
		return true;

	const char *name = tgpi_text_or_empty(compilation->name);
	size_t length = strlen(name);
	struct tgpi_journal_compilation *entry =
		tgpi_journal_begin(TGPI_JOURNAL_COMPILATION, sizeof(*entry) + length);

	if (!entry)
		return false;
	*entry = (struct tgpi_journal_compilation){ compilation->id, *compiler, source };
	memcpy(entry->name, name, length);
	tgpi_journal_commit(TGPI_JOURNAL_COMPILATION, entry);
	TGPI_STORE(compilation->private_[TGPI_RECORDED_IN], generation);
	return true;
}

static void keep(enum tgpi_journal_type type, const void *event, size_t size)
{
	void *entry = tgpi_journal_begin(type, size);

	if (entry)
		tgpi_journal_commit(type, memcpy(entry, event, size));
}

void tgpi_record_phase(struct tgp_compilation *compilation, const struct tgpi_ended_phase *phase)
{
	if (!own_tid)
		own_tid = gettid();

	struct tgpi_journal_phase event = { .compilation = compilation->id,
					    .start_ticks = phase->start_ticks,
					    .ticks = phase->ticks,
					    .tid = own_tid,
					    .level = phase->level };

	if (announce(compilation, 0, &event.compiler) && share_text(phase->name, &event.name))
		keep(TGPI_JOURNAL_PHASE, &event, sizeof(event));
}

void tgpi_record_source(struct tgp_compilation *compilation, const struct tgp_source *source)
{
	uint32_t number = 0, compiler = 0;

	if (share_source(source, &number))
		announce(compilation, number, &compiler);
}

void tgpi_record_decision(struct tgp_compilation *compilation, const struct tgpi_decision *decision)
{
	struct tgpi_journal_inlining event = { .compilation = compilation->id,
					       .id = decision->id,
					       .parent = decision->parent,
					       .position = decision->position };

	if (announce(compilation, 0, &event.compiler) &&
	    share_text(decision->caller, &event.caller) &&
	    share_text(decision->callee, &event.callee) &&
	    share_text(decision->reason, &event.reason) &&
	    (!decision->source || share_source(decision->source, &event.source)))
		keep(TGPI_JOURNAL_INLINING, &event, sizeof(event));
}
