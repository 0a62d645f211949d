/*
 * Per-thread state that outlives its thread. When a thread ends, its state goes to the next new
 * thread with its values intact, so sums never fall and memory follows the live threads.
 */
#ifndef TGPI_BASE_THREAD_POOL_H
#define TGPI_BASE_THREAD_POOL_H

#include "base/format.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of the owner's struct. */
struct tgpi_thread_state {
	struct tgpi_thread_pool *pool;
	struct tgpi_thread_state *next;
	struct tgpi_thread_state *next_free;
	struct tgpi_thread_state *next_of_thread;
	uint32_t number;
};

struct tgpi_thread_pool {
	size_t state_size;
	/* Runs on the ending thread, holding no lock, before the state changes hands. */
	void (*release)(struct tgpi_thread_state *state);
	struct tgpi_thread_state *all; /* pushed with release, so it can be walked with no lock */
	struct tgpi_thread_state *free;
	uint32_t count;
};

/* Call it early: for any but the first 32 keys of a process, glibc allocates in each thread. */
void tgpi_thread_pools_start(void);

/*
 * Ask for an @unused state if this thread's values must stay apart. The caller holds the lock.
 * Return: a state for this thread, zeroed if it is new, or NULL.
 */
struct tgpi_thread_state *tgpi_thread_pool_acquire(struct tgpi_thread_pool *pool, bool unused);

/* In a new child: drop every state, the forking thread's too. Their memory stays readable. */
void tgpi_thread_pool_forget(struct tgpi_thread_pool *pool);

#endif
