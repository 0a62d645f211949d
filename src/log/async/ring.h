/* A thread's queue of records: that thread adds to it, and whoever is draining takes from it. */
#ifndef TGPI_LOG_ASYNC_RING_H
#define TGPI_LOG_ASYNC_RING_H

#include "base/thread_pool.h"
#include "log/async/record.h"

/* A record may run this far past the limit before its size is checked. */
#define TGPI_RING_SLACK 1024

/* It is empty when read equals write, so the producer never catches up from behind. */
struct tgpi_ring {
	struct tgpi_thread_state state;
	char *start;
	char *end;

	/* The producer's. */
	_Alignas(TGPI_CACHE_LINE) char *write; /* stored with release */
	char *limit; /* atomic: up to here and TGPI_RING_SLACK beyond, it may write unasked */
	pid_t tid;
	bool busy; /* a signal handler that finds it set must leave the ring alone */

	/* The consumer's. */
	_Alignas(TGPI_CACHE_LINE) char *read; /* stored with release */
	char *seen_write;
	char *touched; /* the pages before this exist */
};

extern TGPI_THREAD_LOCAL struct tgpi_ring *tgpi_own_ring __attribute__((visibility("hidden")));

/* For rings that are made from now on. */
void tgpi_rings_set_size(size_t size);

/* Return: this thread's ring, made or taken over if need be, or NULL. */
struct tgpi_ring *tgpi_ring_acquire(void);

/* Move the limit so that @size bytes fit at write. Return: false if the ring is too full. */
bool tgpi_ring_make_room(struct tgpi_ring *ring, size_t size);

/* The longest record that @ring takes. */
static inline size_t tgpi_ring_max_record(const struct tgpi_ring *ring)
{
	size_t size = (size_t)(ring->end - ring->start) / 8;

	return size < TGPI_MAX_RECORD_SIZE / 2 ? size : TGPI_MAX_RECORD_SIZE / 2;
}

/* Whether enough has piled up that the consumer should not finish its nap. */
bool tgpi_ring_is_filling(const struct tgpi_ring *ring);

/* All rings, linked by state.next. */
struct tgpi_ring *tgpi_rings_first(void);

/* Whether some live thread has one. */
bool tgpi_rings_are_owned(void);

/* For the consumer. Return: the oldest record before seen_write, or NULL. */
static inline const struct tgpi_queued *tgpi_ring_peek(struct tgpi_ring *ring)
{
	if (ring->read != ring->seen_write &&
	    !((struct tgpi_queued *)(void *)ring->read)->size_and_level)
		TGPI_STORE_RELEASE(ring->read, ring->start);
	return ring->read == ring->seen_write ? NULL : (void *)ring->read;
}

/* For the consumer: take the page faults that lie just ahead of the producer, and raise its limit.
 */
void tgpi_ring_clear_the_way(struct tgpi_ring *ring);

/* What is queued is the parent's to write. */
void tgpi_rings_after_fork_in_child(void);

#endif
