/* The memory behind a struct tgp_snapshot. */
#ifndef TGPI_SNAPSHOT_MODEL_H
#define TGPI_SNAPSHOT_MODEL_H

#include <tagperf/snapshot.h>

/* Allocations that are freed together. A zeroed pool is empty. */
struct tgpi_pool {
	struct tgpi_pool_block *blocks;
	char *free;
	size_t free_size;
};

/* Return: @count zeroed items of @size bytes, aligned as by malloc(), or NULL. */
void *tgpi_pool_alloc(struct tgpi_pool *pool, size_t count, size_t size);
char *tgpi_pool_copy(struct tgpi_pool *pool, const char *text, size_t length); /* adds a NUL */
void tgpi_pool_free(struct tgpi_pool *pool);				       /* leaves it empty */

#define TGPI_HUGE_PAGE ((size_t)2 << 20)

/* Zeroed memory from mmap(), in whole huge pages. */
struct tgpi_stock {
	char *start;
	size_t size;
};

/* This thread's pools take their large blocks from @next. Return: what is left of the last one. */
struct tgpi_stock tgpi_pools_swap_stock(struct tgpi_stock next);

/* For memory that is about to be filled: page faults are half the cost of a large profile. */
void tgpi_prefer_huge_pages(void *start, size_t size);

struct tgpi_snapshot {
	struct tgp_snapshot view;
	struct tgp_entry **entries; /* the view's, writable */
	struct tgpi_trace *trace;   /* NULL unless it was asked for */
	struct tgpi_pool pool;	    /* holds all that these point to */
};

/* Return: one with no entries, stamped with the present time, or NULL. */
struct tgpi_snapshot *tgpi_snapshot_new(void);

/* @snapshot may be NULL. */
void tgpi_snapshot_free(struct tgpi_snapshot *snapshot);

const struct tgp_entry *tgpi_snapshot_find(const struct tgp_snapshot *snapshot, const char *name);

static inline void tgpi_raise(uint64_t *amount, uint64_t floor)
{
	if (*amount < floor)
		*amount = floor;
}

/*
 * An open scope is timed up to the moment of the sample, which can be a little past an end that
 * its thread has read but not yet stored. Raise @later's timers to @earlier's, so none ever falls.
 */
void tgpi_snapshot_keep_rising(struct tgpi_snapshot *later, const struct tgp_snapshot *earlier);

#endif
