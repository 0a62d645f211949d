#include "base/thread_pool.h"

#include "base/arena.h"
#include "base/compiler.h"
#include "base/lock.h"

/* Its value is the list of a thread's states. */
static pthread_key_t key;
static bool has_key;

static void push_free(struct tgpi_thread_state *state)
{
	state->next_free = state->pool->free;
	state->pool->free = state;
}

static void thread_ended(void *value)
{
	struct tgpi_guard guard;

	for (struct tgpi_thread_state *state = value, *next; state; state = next) {
		next = state->next_of_thread;
		state->pool->release(state);
		if (tgpi_lock(&guard)) {
			push_free(state);
			tgpi_unlock(&guard);
		}
	}
}

void tgpi_thread_pools_start(void)
{
	has_key = has_key || pthread_key_create(&key, thread_ended) == 0;
}

/* Take the state of @pool off this thread's list. Return: the rest. */
static struct tgpi_thread_state *own_states_without(const struct tgpi_thread_pool *pool)
{
	struct tgpi_thread_state *first = pthread_getspecific(key), **link = &first;

	while (*link && (*link)->pool != pool)
		link = &(*link)->next_of_thread;
	if (*link)
		*link = (*link)->next_of_thread;
	return first;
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
	tgpi_thread_pools_start();
	if (!pool->free || unused)
		add_free_state(pool);

	struct tgpi_thread_state *state = pool->free;

	if (!state || !has_key)
		return NULL;
	state->next_of_thread = own_states_without(pool);
	if (pthread_setspecific(key, state) != 0)
		return NULL;
	pool->free = state->next_free;
	return state;
}

void tgpi_thread_pool_forget(struct tgpi_thread_pool *pool)
{
	if (has_key)
		pthread_setspecific(key, own_states_without(pool));
	pool->all = pool->free = NULL;
	pool->count = 0;
}
