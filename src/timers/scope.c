#include "timers/scope.h"

#include "base/lock.h"
#include "base/region.h"
#include "timers/label.h"
#include "timers/thread.h"
#include "timers/tracing.h"
#include <tagperf/timers.h>
#include <unistd.h>

/*
 * Other keys' destructors may open scopes after ours has run. POSIX promises four rounds of
 * destructors, so a thread can start afresh a few times and still give its state back.
 */
#define MAX_RELEASES 3

TGPI_THREAD_LOCAL struct tgpi_scope_thread *tgpi_fast_thread;

static TGPI_THREAD_LOCAL struct tgpi_scope_thread *own_thread;
static TGPI_THREAD_LOCAL const struct tgpi_scope_thread *before_fork;
static TGPI_THREAD_LOCAL uint8_t releases;

static void set_own_thread(struct tgpi_scope_thread *self)
{
	tgpi_fast_thread = NULL;
	TGPI_SIGNAL_FENCE();
	own_thread = self;
	TGPI_SIGNAL_FENCE();
	if (tgpi_clock.source == TGPI_BEST_TICKS && !tgpi_is_tracing())
		tgpi_fast_thread = self;
}

static void release_thread(struct tgpi_thread_state *state)
{
	struct tgpi_scope_thread *self = (struct tgpi_scope_thread *)state;

	tgpi_set_busy(self, true);
	if (self == own_thread) {
		tgpi_stack_abandon_above(&self->stack, self->stack.bottom);
		TGPI_STORE(self->stack.record->tid, 0);
	}
	releases++;
	set_own_thread(NULL);
	tgpi_set_busy(self, false);
}

static struct tgpi_thread_pool threads = { .state_size = sizeof(struct tgpi_scope_thread),
					   .release = release_thread };

TGPI_COLD static uint64_t count_untimed(const struct tgpi_entry *timer)
{
	TGPI_FETCH_ADD(tgpi_entry_record(timer)->value, 1);
	return 0;
}

TGPI_COLD static struct tgpi_node *add_node(struct tgpi_scope_thread *self,
					    const struct tgpi_entry *timer, uint32_t key)
{
	return tgpi_tree_add(&self->tree, self->stack.top->node_id, key, timer->number,
			     tgpi_stack_has_timer(&self->stack, self->stack.top, timer));
}

/* Return: the new scope, which lacks its token, place and start, or NULL if there is no room. */
static inline struct tgpi_scope *push(struct tgpi_scope_thread *self,
				      const struct tgpi_entry *timer, uint32_t key)
{
	struct tgpi_stack *stack = &self->stack;

	if (TGPI_UNLIKELY(stack->top >= stack->last) && !tgpi_stack_make_room(stack))
		return NULL;

	struct tgpi_node *node = tgpi_tree_find(&self->tree, stack->top->node_id, key);

	if (TGPI_UNLIKELY(!node))
		node = add_node(self, timer, key);
	if (TGPI_UNLIKELY(!node))
		return NULL;

	struct tgpi_scope *scope = stack->top + 1;

	tgpi_scope_aim(scope, key == timer->number ? (uintptr_t)timer : TGPI_NO_IDENTITY, timer,
		       key, node, tgpi_tree_id(&self->tree, node));
	tgpi_stack_push(stack, scope);
	return scope;
}

static void reopen_after_fork(struct tgpi_scope_thread *self,
			      const struct tgpi_scope_thread *parent)
{
	uint64_t fork_ticks = tgpi_region_header()->start_ticks;

	if (parent->next_token > self->next_token)
		self->next_token =
			TGPI_ROUND_UP(parent->next_token, TGPI_TOKEN_STEP) + self->state.number;
	for (const struct tgpi_scope *old = parent->stack.bottom + 1; old <= parent->stack.top;
	     old++) {
		struct tgpi_scope *scope = push(self, old->timer, old->key);

		if (!scope) {
			count_untimed(old->timer);
			continue;
		}
		scope->token = old->token;
		scope->place = old->place;
		TGPI_STORE_RELEASE(scope->frame->start_ticks, fork_ticks);
	}
}

static struct tgpi_scope_thread *claim_thread(void)
{
	bool is_main = gettid() == getpid();
	struct tgpi_scope_thread *self =
		(struct tgpi_scope_thread *)tgpi_thread_pool_acquire(&threads, is_main);

	if (!self)
		return NULL;
	tgpi_region_open();
	if (!tgpi_tree_init(&self->tree, self->state.number, is_main) ||
	    !tgpi_stack_claim(&self->stack, self->state.number, is_main)) {
		/* The pool has tied the state to this thread; asking again would take another. */
		releases = MAX_RELEASES;
		return NULL;
	}
	if (!self->next_token)
		self->next_token = TGPI_TOKEN_STEP + self->state.number;
	tgpi_set_busy(self, true);
	return self;
}

TGPI_COLD static struct tgpi_scope_thread *attach(void)
{
	struct tgpi_guard guard;

	if (releases >= MAX_RELEASES || !tgpi_lock(&guard))
		return NULL;

	/* A signal handler may have attached since the caller looked. */
	struct tgpi_scope_thread *self = own_thread ? own_thread : claim_thread();

	set_own_thread(self);
	tgpi_unlock(&guard);
	if (!self)
		return NULL;
	if (before_fork)
		reopen_after_fork(self, before_fork);
	before_fork = NULL;
	tgpi_set_busy(self, false);
	return self;
}

static bool is_real(const struct tgpi_entry *timer)
{
	return timer && timer != &tgpi_entry_sink;
}

static uint64_t open_scope(struct tgpi_scope_thread *self, const struct tgpi_entry *timer,
			   uint32_t key, struct tgpi_place place)
{
	struct tgpi_scope *scope = push(self, timer, key);

	if (TGPI_UNLIKELY(!scope))
		return count_untimed(timer);

	uint64_t token = tgpi_give_token(self, scope);

	tgpi_scope_set_place(scope, place);
	if (TGPI_UNLIKELY(tgpi_is_tracing()))
		tgpi_trace_scope_begin(timer->name.bytes, key, token);
	TGPI_STORE_RELEASE(scope->frame->start_ticks, tgpi_ticks());
	return token;
}

uint64_t tgpi_scope_enter_placed(const struct tgpi_entry *timer, struct tgpi_scope_thread *self)
{
	uint64_t token = is_real(timer)
				 ? open_scope(self, timer, timer->number, self->stack.top[1].place)
				 : 0;

	tgpi_set_busy(self, false);
	return token;
}

struct tgpi_scope_thread *tgpi_scope_thread_take(void)
{
	struct tgpi_scope_thread *self = TGPI_LIKELY(own_thread) ? own_thread : attach();

	if (TGPI_UNLIKELY(!self || self->busy))
		return NULL;
	tgpi_set_busy(self, true);
	return self;
}

uint64_t tgpi_scope_enter(const struct tgpi_entry *timer, const char *label, uintptr_t variable,
			  uintptr_t frame, uintptr_t caller)
{
	struct tgpi_place place = { frame, caller, variable };

	if (!is_real(timer))
		return 0;

	struct tgpi_scope_thread *self = tgpi_scope_thread_take();

	if (TGPI_UNLIKELY(!self))
		return count_untimed(timer);
	if (TGPI_UNLIKELY(self->stack.top->place.frame <= frame))
		tgpi_stack_abandon_skipped(&self->stack, place);

	uint64_t token = open_scope(self, timer,
				    label ? tgpi_label_key(timer, label) : timer->number, place);

	tgpi_set_busy(self, false);
	return token;
}

static struct tgpi_scope_thread *thread_with_scopes(void)
{
	return before_fork && !own_thread ? attach() : own_thread;
}

/* Return: the innermost scope that is no younger than @token, or the bottom. */
static const struct tgpi_scope *scope_up_to(const struct tgpi_scope_thread *self, uint64_t token)
{
	const struct tgpi_scope *scope = self->stack.top;

	while (scope->token > token)
		scope--;
	return scope;
}

bool tgpi_scope_leave_timed(uint64_t token, uint64_t *start_ticks, uint64_t *ticks)
{
	struct tgpi_scope_thread *self = thread_with_scopes();

	if (!self)
		return false;
	tgpi_set_busy(self, true);

	const struct tgpi_scope *scope = scope_up_to(self, token);
	bool is_open = scope->token == token;

	if (is_open) {
		if (scope != self->stack.top)
			tgpi_stack_abandon_above(&self->stack, scope);

		uint64_t now = tgpi_ticks();

		*start_ticks = scope->frame->start_ticks;
		*ticks = tgpi_ticks_between(*start_ticks, now);
		tgpi_stack_close(&self->stack, now, false);
	}
	tgpi_set_busy(self, false);
	return is_open;
}

void tgpi_scope_leave(uint64_t token)
{
	uint64_t start_ticks, ticks;

	tgpi_scope_leave_timed(token, &start_ticks, &ticks);
}

uint64_t tgp_scope_mark(void)
{
	const struct tgpi_scope_thread *self = own_thread ? own_thread : before_fork;

	return self ? self->next_token - 1 : 0;
}

void tgp_scope_unwind(uint64_t mark)
{
	struct tgpi_scope_thread *self = thread_with_scopes();

	if (!self)
		return;
	tgpi_set_busy(self, true);
	tgpi_stack_abandon_above(&self->stack, scope_up_to(self, mark));
	tgpi_set_busy(self, false);
}

void tgpi_scopes_set_depth_limit(uint32_t depth)
{
	tgpi_stack_set_depth_limit(own_thread ? &own_thread->stack : NULL, depth);
}

void tgpi_scopes_resume_after_fork(void)
{
	thread_with_scopes();
	tgpi_tracing_resume_after_fork();
}

void tgpi_scopes_pause(bool paused)
{
	if (own_thread)
		tgpi_set_busy(own_thread, paused);
	tgpi_tracing_pause(paused);
}

void tgpi_scopes_after_fork_in_child(void)
{
	if (own_thread)
		before_fork = own_thread;
	set_own_thread(NULL);
	tgpi_thread_pool_forget(&threads);
	tgpi_trees_after_fork_in_child();
	tgpi_tracing_after_fork_in_child();
}
