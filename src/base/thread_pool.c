#include "base/thread_pool.h"

#include "base/arena.h"
#include "base/compiler.h"
#include "base/lock.h"

static void push_free(struct tgpi_thread_state *state)
{
	state->next_free = state->pool->free;
	state->pool->free = state;
}

static void thread_ended(void *value)
{
	struct tgpi_thread_state *state = value;
	struct tgpi_guard guard;

	state->pool->release(state);
	if (tgpi_lock(&guard)) {
		push_free(state);
		tgpi_unlock(&guard);
	}
}

static void add_free_state(struct tgpi_thread_pool *pool)
{
	struct tgpi_thread_state *state =
		pool->count < TGPI_MAX_THREADS ? tgpi_arena_alloc(pool->state_size) : NULL;

	if (!state)
		return;
	state->pool = pool;
	state->number = pool->count++;
	state->next = pool->all;
	TGPI_STORE_RELEASE(pool->all, state);
	push_free(state);
}

struct tgpi_thread_state *tgpi_thread_pool_acquire(struct tgpi_thread_pool *pool, bool unused)
{
	if (!pool->has_key)
		pool->has_key = pthread_key_create(&pool->key, thread_ended) == 0;
	if (!pool->free || unused)
		add_free_state(pool);

	struct tgpi_thread_state *state = pool->free;

	if (!state || !pool->has_key || pthread_setspecific(pool->key, state) != 0)
		return NULL;
	pool->free = state->next_free;
	return state;
}

void tgpi_thread_pool_forget(struct tgpi_thread_pool *pool)
{
	if (pool->has_key)
		pthread_setspecific(pool->key, NULL);
	pool->all = pool->free = NULL;
	pool->count = 0;
}
