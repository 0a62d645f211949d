#include "snapshot/model.h"

#include "base/clock.h"
#include "base/compiler.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define BLOCK_SIZE ((size_t)16 << 10)

struct tgpi_pool_block {
	struct tgpi_pool_block *next;
	size_t mapped_size; /* 0 if it is from calloc() */
	max_align_t items[];
};

/* Per thread, so that a pool never takes a lock. */
static TGPI_THREAD_LOCAL struct tgpi_stock stock;

struct tgpi_stock tgpi_pools_swap_stock(struct tgpi_stock next)
{
	struct tgpi_stock rest = stock;

	stock = next;
	return rest;
}

void tgpi_prefer_huge_pages(void *start, size_t size)
{
	size_t skipped = -(uintptr_t)start % TGPI_HUGE_PAGE;

	if (start && size >= skipped + TGPI_HUGE_PAGE)
		madvise((char *)start + skipped, (size - skipped) / TGPI_HUGE_PAGE * TGPI_HUGE_PAGE,
			MADV_HUGEPAGE);
}

static struct tgpi_pool_block *take_from_stock(size_t size)
{
	struct tgpi_pool_block *block = (void *)stock.start;

	size = TGPI_ROUND_UP(size, TGPI_HUGE_PAGE);
	if (size > stock.size)
		return NULL;
	stock.start += size;
	stock.size -= size;
	block->mapped_size = size;
	return block;
}

static void *add_block(struct tgpi_pool *pool, size_t size)
{
	size += sizeof(struct tgpi_pool_block);

	struct tgpi_pool_block *block = size > TGPI_HUGE_PAGE / 2 ? take_from_stock(size) : NULL;

	if (!block) {
		block = calloc(1, size);
		tgpi_prefer_huge_pages(block, size);
	}
	if (!block)
		return NULL;
	block->next = pool->blocks;
	pool->blocks = block;
	return block->items;
}

void *tgpi_pool_alloc(struct tgpi_pool *pool, size_t count, size_t size)
{
	if (__builtin_mul_overflow(count, size, &size) || size > SIZE_MAX / 2)
		return NULL;
	size = TGPI_ROUND_UP(size, _Alignof(max_align_t));
	if (size > BLOCK_SIZE / 4)
		return add_block(pool, size);
	if (size >= pool->free_size) {
		pool->free = add_block(pool, BLOCK_SIZE);
		pool->free_size = pool->free ? BLOCK_SIZE : 0;
		if (!pool->free)
			return NULL;
	}
	pool->free += size;
	pool->free_size -= size;
	return pool->free - size;
}

char *tgpi_pool_copy(struct tgpi_pool *pool, const char *text, size_t length)
{
	char *copy = tgpi_pool_alloc(pool, length + 1, 1);

	return copy ? memcpy(copy, text, length) : NULL;
}

void tgpi_pool_free(struct tgpi_pool *pool)
{
	while (pool->blocks) {
		struct tgpi_pool_block *next = pool->blocks->next;

		if (pool->blocks->mapped_size)
			munmap(pool->blocks, pool->blocks->mapped_size);
		else
			free(pool->blocks);
		pool->blocks = next;
	}
	*pool = (struct tgpi_pool){ 0 };
}

struct tgpi_snapshot *tgpi_snapshot_new(void)
{
	struct tgpi_snapshot *snapshot = calloc(1, sizeof(*snapshot));

	if (snapshot)
		snapshot->view =
			(struct tgp_snapshot){ .program = "",
					       .command = "",
					       .unix_ns = (int64_t)tgpi_clock_ns(CLOCK_REALTIME) };
	return snapshot;
}

void tgpi_snapshot_free(struct tgpi_snapshot *snapshot)
{
	if (snapshot)
		tgpi_pool_free(&snapshot->pool);
	free(snapshot);
}

static int compare_name(const void *name, const void *element)
{
	const struct tgp_entry *const *entry = element;

	return strcmp(name, (*entry)->name);
}

const struct tgp_entry *tgpi_snapshot_find(const struct tgp_snapshot *snapshot, const char *name)
{
	/* An empty list may be NULL, which bsearch() must not get. */
	if (!snapshot->entry_count)
		return NULL;

	const struct tgp_entry *const *found = bsearch(
		name, snapshot->entries, snapshot->entry_count, sizeof(void *), compare_name);

	return found ? *found : NULL;
}

void tgpi_snapshot_keep_rising(struct tgpi_snapshot *later, const struct tgp_snapshot *earlier)
{
	for (size_t i = 0; i < later->view.entry_count; i++) {
		struct tgp_entry *entry = later->entries[i];
		const struct tgp_entry *before = entry->kind == TGP_KIND_TIMER
							 ? tgpi_snapshot_find(earlier, entry->name)
							 : NULL;

		if (before) {
			tgpi_raise(&entry->times.total_ns, before->times.total_ns);
			tgpi_raise(&entry->times.self_ns, before->times.self_ns);
			tgpi_raise(&entry->times.max_ns, before->times.max_ns);
		}
	}
}
