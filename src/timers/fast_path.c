/*
 * The common cases of entering and leaving a scope. Each function here is a leaf but for jumps to
 * a more general one with the same arguments, so that it has few registers to save, if any.
 */
#include "timers/thread.h"
#include <tagperf/timers.h>

#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define NOINLINE __attribute__((noinline))

/* The scope above the top is aimed, and has its place. */
static ALWAYS_INLINE uint64_t start(struct tgpi_scope_thread *self, struct tgpi_scope *scope)
{
	uint64_t token = tgpi_give_token(self, scope);
	struct tgpi_frame *frame = tgpi_stack_push(&self->stack, scope);

	TGPI_STORE_RELEASE(frame->start_ticks, tgpi_fast_ticks());
	tgpi_set_busy(self, false);
	return token;
}

/* For a call that differs from the last one here. The scope above the top has its place. */
NOINLINE static uint64_t enter_by_search(const struct tgpi_entry *timer,
					 struct tgpi_scope_thread *self)
{
	struct tgpi_scope *top = self->stack.top;
	struct tgpi_node *node = NULL;

	if (TGPI_LIKELY(timer && timer != &tgpi_entry_sink && top < self->stack.last))
		node = tgpi_tree_find(&self->tree, top->node_id, timer->number);
	if (TGPI_UNLIKELY(!node))
		return tgpi_scope_enter_placed(timer, self);
	tgpi_scope_aim(top + 1, (uintptr_t)timer, timer, timer->number, node,
		       tgpi_tree_id(&self->tree, node));
	return start(self, top + 1);
}

static ALWAYS_INLINE uint64_t enter_placed(const struct tgpi_entry *timer,
					   struct tgpi_scope_thread *self, struct tgpi_scope *scope)
{
	return TGPI_LIKELY(scope->identity == (uintptr_t)timer) ? start(self, scope)
								: enter_by_search(timer, self);
}

/* For a call that shares its function with the outer scope, unless that was skipped. */
NOINLINE static uint64_t enter_after_check(const struct tgpi_entry *timer,
					   struct tgpi_scope_thread *self, uintptr_t variable,
					   uintptr_t frame, uintptr_t caller)
{
	struct tgpi_place place = { frame, caller, variable };
	struct tgpi_scope *top = self->stack.top;

	if (TGPI_UNLIKELY(tgpi_stack_last_running(&self->stack, place) != top)) {
		tgpi_set_busy(self, false);
		return tgpi_scope_enter(timer, NULL, variable, frame, caller);
	}
	tgpi_scope_set_place(top + 1, place);
	return enter_placed(timer, self, top + 1);
}

static ALWAYS_INLINE uint64_t enter(const struct tgpi_entry *timer, const char *label,
				    struct tgpi_place place, bool has_block)
{
	struct tgpi_scope_thread *self = tgpi_fast_thread;

	if (TGPI_UNLIKELY(label) || TGPI_UNLIKELY(!self) || TGPI_UNLIKELY(self->busy))
		return tgpi_scope_enter(timer, label, place.variable, place.frame, place.caller);
	tgpi_set_busy(self, true);

	struct tgpi_scope *top = self->stack.top;

	if (TGPI_UNLIKELY(top->place.frame <= place.frame))
		return enter_after_check(timer, self, place.variable, place.frame, place.caller);
	top[1].place = has_block ? place : top->place;
	return enter_placed(timer, self, top + 1);
}

uint64_t tgp_scope_enter_(struct tgp_timer *timer, const char *label, uintptr_t variable,
			  const void *frame, const void *caller)
{
	return enter((struct tgpi_entry *)timer, label,
		     (struct tgpi_place){ (uintptr_t)frame, (uintptr_t)caller, variable }, true);
}

uint64_t tgp_scope_begin(struct tgp_timer *timer, const char *label)
{
	return enter((struct tgpi_entry *)timer, label,
		     (struct tgpi_place){ .frame = (uintptr_t)__builtin_frame_address(0) }, false);
}

static ALWAYS_INLINE void leave_with_histogram(uint64_t token, struct tgpi_scope_thread *self,
					       uint32_t number)
{
	struct tgpi_stack *stack = &self->stack;
	struct tgpi_buckets_record *buckets = tgpi_histograms_find(&stack->histograms, number);

	if (TGPI_UNLIKELY(!buckets)) {
		tgpi_set_busy(self, false);
		tgpi_scope_leave(token);
		return;
	}

	uint64_t ticks = tgpi_stack_pop(stack, tgpi_fast_ticks());

	tgpi_buckets_add_call(buckets, ticks);
	tgpi_set_busy(self, false);
}

void tgp_scope_end(uint64_t token)
{
	struct tgpi_scope_thread *self = tgpi_fast_thread;

	if (TGPI_UNLIKELY(!token))
		return;
	if (TGPI_UNLIKELY(!self) || TGPI_UNLIKELY(self->stack.top->token != token)) {
		tgpi_scope_leave(token);
		return;
	}
	tgpi_set_busy(self, true);

	uint32_t number = tgpi_histogram_number(self->stack.top->timer);

	if (TGPI_UNLIKELY(number)) {
		leave_with_histogram(token, self, number);
		return;
	}
	tgpi_stack_pop(&self->stack, tgpi_fast_ticks());
	tgpi_set_busy(self, false);
}
