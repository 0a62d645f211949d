/* What a thread needs to time its calls, and the inline steps that all ways into a scope share. */
#ifndef TGPI_TIMERS_THREAD_H
#define TGPI_TIMERS_THREAD_H

#include "base/thread_pool.h"
#include "timers/stack.h"
#include "timers/tree.h"

/* A token is a serial number above the thread's number, so it fits one call on one thread. */
#define TGPI_TOKEN_STEP TGPI_MAX_THREADS

struct tgpi_scope_thread {
	struct tgpi_thread_state state;
	bool busy; /* a signal handler that finds it set must leave the stack alone */
	uint64_t next_token;
	struct tgpi_stack stack;
	struct tgpi_tree tree;
};

/* This thread's, once it has one, but only where tgpi_fast_ticks() is the clock. */
extern TGPI_THREAD_LOCAL struct tgpi_scope_thread *tgpi_fast_thread
	__attribute__((visibility("hidden")));

static inline uint64_t tgpi_fast_ticks(void)
{
	return tgpi_ticks_from(TGPI_BEST_TICKS);
}

static inline void tgpi_set_busy(struct tgpi_scope_thread *self, bool busy)
{
	TGPI_SIGNAL_FENCE();
	self->busy = busy;
	TGPI_SIGNAL_FENCE();
}

/* Return: the token of @scope, which is new. */
static inline uint64_t tgpi_give_token(struct tgpi_scope_thread *self, struct tgpi_scope *scope)
{
	uint64_t token = self->next_token;

	self->next_token = token + TGPI_TOKEN_STEP;
	scope->token = token;
	return token;
}

/* Return: this thread's, made busy, or NULL. */
struct tgpi_scope_thread *tgpi_scope_thread_take(void);

/* Entering and leaving in any state of the thread, which the caller has not made busy. */
uint64_t tgpi_scope_enter(const struct tgpi_entry *timer, const char *label, uintptr_t variable,
			  uintptr_t frame, uintptr_t caller);
void tgpi_scope_leave(uint64_t token);

/* The rest of entering, once @self is busy and the scope above the top has its place. */
uint64_t tgpi_scope_enter_placed(const struct tgpi_entry *timer, struct tgpi_scope_thread *self);

#endif
