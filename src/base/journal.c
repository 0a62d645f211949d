#include "base/journal.h"

#include "base/compiler.h"
#include "base/lock.h"
#include "base/region.h"

#define FIRST_CHUNK_SIZE ((size_t)8 << 10)
#define LARGEST_CHUNK_SIZE ((size_t)256 << 10)

/* With less than this to spare, writers no longer queue for the lock to ask. */
#define SMALLEST_CHUNK_SIZE ((size_t)4 << 10)

static const enum tgpi_loss loss_of_type[] = {
	[TGPI_JOURNAL_LOG_LINE] = TGPI_LOSS_JOURNAL_LINES,
	[TGPI_JOURNAL_TEXT] = TGPI_LOSS_COMPILER_EVENTS,
	[TGPI_JOURNAL_SOURCE] = TGPI_LOSS_COMPILER_EVENTS,
	[TGPI_JOURNAL_COMPILATION] = TGPI_LOSS_COMPILER_EVENTS,
	[TGPI_JOURNAL_PHASE] = TGPI_LOSS_COMPILER_EVENTS,
	[TGPI_JOURNAL_INLINING] = TGPI_LOSS_COMPILER_EVENTS,
};

static struct {
	struct tgpi_journal_chunk *chunk;  /* stored with release, under the lock */
	struct tgpi_journal_chunk *paused; /* the same chunk, during a fork */
	uint64_t size;			   /* atomic */
	uint64_t taken;			   /* atomic; stored under the lock */
} journal = { .size = TGPI_DEFAULT_JOURNAL_SIZE };

void tgpi_journal_set_size(uint64_t size)
{
	TGPI_STORE(journal.size, size);
}

static uint32_t padded(uint32_t size)
{
	return TGPI_ROUND_UP(size, TGPI_JOURNAL_ALIGN);
}

static struct tgpi_journal_head *claim(struct tgpi_journal_chunk *chunk, uint32_t size)
{
	uint32_t offset = TGPI_LOAD(chunk->hint);

	while ((uint64_t)offset + size <= chunk->record.size) {
		struct tgpi_journal_head *entry = (void *)((char *)chunk + offset);
		uint32_t found = 0;

		if (__atomic_compare_exchange_n(&entry->size, &found, size, false, __ATOMIC_RELAXED,
						__ATOMIC_RELAXED)) {
			TGPI_STORE(chunk->hint, offset + padded(size));
			return entry;
		}
		offset += padded(found);
	}
	return NULL;
}

/* Chunks double, so that a few records take little and many seldom take the lock. Return: or 0. */
static size_t next_chunk_size(uint32_t entry_size)
{
	uint64_t taken = TGPI_LOAD(journal.taken), limit = TGPI_LOAD(journal.size);
	uint64_t left = limit > taken ? (limit - taken) / TGPI_RECORD_ALIGN * TGPI_RECORD_ALIGN : 0;
	size_t needed =
		TGPI_ROUND_UP(sizeof(struct tgpi_journal_chunk) + entry_size, TGPI_RECORD_ALIGN);
	uint64_t size = taken + FIRST_CHUNK_SIZE;

	if (needed > left || left < SMALLEST_CHUNK_SIZE)
		return 0;
	if (size > LARGEST_CHUNK_SIZE)
		size = LARGEST_CHUNK_SIZE;
	if (size > left)
		size = left;
	return size < needed ? needed : (size_t)size;
}

static struct tgpi_journal_head *claim_in_new_chunk(uint32_t size)
{
	tgpi_region_open();

	size_t chunk_size = next_chunk_size(size);
	struct tgpi_journal_chunk *chunk =
		chunk_size ? tgpi_region_append_spare(TGPI_RECORD_JOURNAL, chunk_size) : NULL;

	if (!chunk) {
		if (chunk_size) /* the region is full, and stays so */
			TGPI_STORE(journal.taken, TGPI_MAX_JOURNAL_SIZE);
		return NULL;
	}
	chunk->hint = sizeof(*chunk);

	struct tgpi_journal_head *entry = claim(chunk, size);

	TGPI_STORE(journal.taken, journal.taken + chunk_size);
	tgpi_region_publish();
	TGPI_STORE_RELEASE(journal.chunk, chunk);
	return entry;
}

TGPI_COLD static struct tgpi_journal_head *claim_slowly(uint32_t size)
{
	struct tgpi_guard guard;

	if (!next_chunk_size(size) || !tgpi_lock(&guard))
		return NULL;

	struct tgpi_journal_head *entry = journal.chunk ? claim(journal.chunk, size) : NULL;

	if (!entry)
		entry = claim_in_new_chunk(size);
	tgpi_unlock(&guard);
	return entry;
}

void *tgpi_journal_begin(enum tgpi_journal_type type, size_t size)
{
	struct tgpi_journal_chunk *chunk = TGPI_LOAD_ACQUIRE(journal.chunk);
	struct tgpi_journal_head *entry = NULL;

	if (size < TGPI_MAX_JOURNAL_SIZE) {
		uint32_t entry_size = (uint32_t)(sizeof(*entry) + size);

		entry = chunk ? claim(chunk, entry_size) : NULL;
		if (TGPI_UNLIKELY(!entry))
			entry = claim_slowly(entry_size);
	}
	if (TGPI_LIKELY(entry))
		return entry + 1;
	tgpi_region_count_loss(loss_of_type[type], 1);
	return NULL;
}

void tgpi_journal_commit(enum tgpi_journal_type type, void *payload)
{
	TGPI_STORE_RELEASE(((struct tgpi_journal_head *)payload - 1)->type, type);
}

void tgpi_journal_before_fork(void)
{
	journal.paused = journal.chunk;
	TGPI_STORE(journal.chunk, NULL);
}

void tgpi_journal_after_fork_in_parent(void)
{
	TGPI_STORE_RELEASE(journal.chunk, journal.paused);
}

void tgpi_journal_after_fork_in_child(void)
{
	journal.chunk = journal.paused = NULL;
	journal.taken = 0;
}
