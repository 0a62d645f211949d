#include "counters/counter.h"

#include "base/lock.h"
#include "base/region.h"
#include "base/thread_pool.h"
#include "counters/entry.h"

/* A thread has only the pages that it touches, so many counters and many threads stay cheap. */
struct shard {
	struct tgpi_thread_state state;
	uint64_t *near; /* page 0, which must stay NULL among the pages */
	uint64_t *pages[TGPI_SLOT_PAGES];
};

/* Never written. Not const, which would put it in the file rather than in .bss. */
static uint64_t *no_pages[TGPI_SLOT_PAGES];

TGPI_THREAD_LOCAL struct tgp_shard_pages_ tgp_shard_ = { .pages_ = no_pages };
static TGPI_THREAD_LOCAL struct shard *own_shard;

/* After its key destructor, a thread could no longer give a shard back. */
static TGPI_THREAD_LOCAL bool thread_has_ended;

static void close_inline_path(void)
{
	TGPI_STORE(tgp_shard_.near_count_, 0);
	TGPI_STORE(tgp_shard_.pages_, no_pages);
}

static void release_shard(struct tgpi_thread_state *state)
{
	(void)state;
	thread_has_ended = true;
	TGPI_SIGNAL_FENCE();
	close_inline_path();
	own_shard = NULL;
}

static struct tgpi_thread_pool shards = { .state_size = sizeof(struct shard),
					  .release = release_shard };

static uint64_t **page_in(struct shard *shard, uint32_t page)
{
	return page ? &shard->pages[page] : &shard->near;
}

static void add_page(struct shard *shard, uint32_t page)
{
	struct tgpi_shard_record *record = tgpi_region_append(TGPI_RECORD_SHARD, sizeof(*record));

	if (!record)
		return;
	record->first_slot = page * TGPI_SHARD_SLOTS;
	tgpi_region_publish();
	TGPI_STORE_RELEASE(*page_in(shard, page), record->values);
}

static uint64_t *page_of_own_shard(uint32_t page)
{
	if (!own_shard)
		own_shard = (struct shard *)tgpi_thread_pool_acquire(&shards, false);
	if (!own_shard)
		return NULL;
	if (!*page_in(own_shard, page))
		add_page(own_shard, page);
	TGPI_STORE(tgp_shard_.pages_, own_shard->pages);
	TGPI_STORE(tgp_shard_.near_, own_shard->near);
	TGPI_STORE_RELEASE(tgp_shard_.near_count_, own_shard->near ? TGPI_SHARD_SLOTS - 1 : 0);
	return *page_in(own_shard, page);
}

static uint64_t *find_page(uint32_t page)
{
	uint64_t *values = tgp_shard_.pages_ != no_pages ? *page_in(own_shard, page) : NULL;
	struct tgpi_guard guard;

	if (!values && !thread_has_ended && tgpi_lock(&guard)) {
		values = page_of_own_shard(page);
		tgpi_unlock(&guard);
	}
	return values;
}

void tgp_counter_add_slow_(uint32_t *site, const char *name, uint64_t amount)
{
	uint32_t slot = TGPI_LOAD_ACQUIRE(*site);

	if (!slot) {
		const struct tgpi_entry *entry = tgpi_entry_bind(name, TGP_KIND_COUNTER);

		if (!entry)
			return;
		slot = entry->counter.slot_;
		TGPI_STORE_RELEASE(*site, slot);
	}

	uint64_t *page = find_page(TGPI_SLOT_PAGE(slot));

	/* With no shard to be had, the entry's own word takes it: slower, but nothing is lost. */
	if (page)
		TGPI_FETCH_ADD(page[TGPI_SLOT_INDEX(slot)], amount);
	else
		TGPI_FETCH_ADD(tgpi_entry_record(tgpi_entry_of_slot(slot))->value, amount);
}

int tgp_counter_register(const char *name, enum tgp_unit unit, const char *description,
			 struct tgp_counter **out)
{
	struct tgpi_entry *entry;
	int rc = tgpi_entry_register(name, TGP_KIND_COUNTER, unit, description, &entry);

	if (rc == 0 && out)
		*out = &entry->counter;
	return rc;
}

void(tgp_counter_add)(struct tgp_counter *counter, uint64_t amount)
{
	tgp_counter_add_inline_(counter, amount);
}

uint64_t tgp_counter_value(const struct tgp_counter *counter)
{
	const struct tgpi_entry *entry = (const void *)counter;

	if (!entry || entry == &tgpi_entry_sink)
		return 0;

	uint64_t sum = TGPI_LOAD(tgpi_entry_record(entry)->value);

	for (struct tgpi_thread_state *state = TGPI_LOAD_ACQUIRE(shards.all); state;
	     state = state->next) {
		const uint64_t *page = TGPI_LOAD_ACQUIRE(
			*page_in((struct shard *)state, TGPI_SLOT_PAGE(counter->slot_)));

		if (page)
			sum += TGPI_LOAD(page[TGPI_SLOT_INDEX(counter->slot_)]);
	}
	return sum;
}

void tgpi_counters_before_fork(void)
{
	close_inline_path();
}

void tgpi_counters_after_fork_in_child(void)
{
	own_shard = NULL;
	tgpi_thread_pool_forget(&shards);
}
