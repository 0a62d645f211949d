/*
 * One thread's open scopes. They are not on the caller's stack, so they outlive a longjmp(), and
 * each has a frame in the region, so a reader sees them.
 */
#ifndef TGPI_TIMERS_STACK_H
#define TGPI_TIMERS_STACK_H

#include "base/clock.h"
#include "counters/entry.h"

/* Where on the machine's stack a scope's variable lives. Addresses stay out of the region. */
struct tgpi_place {
	uintptr_t frame; /* TGPI_NO_FRAME outside all blocks */
	uintptr_t caller;
	uintptr_t variable;
};

#define TGPI_NO_FRAME UINTPTR_MAX

struct tgpi_scope {
	uint64_t token;
	struct tgpi_node *node;
	struct tgpi_frame *frame;
	const struct tgpi_entry *timer;
	struct tgpi_place place;
	uint32_t node_id;
	uint32_t key;
};

struct tgpi_stack {
	struct tgpi_scope *top;
	struct tgpi_scope *last;   /* a push needs top < last */
	struct tgpi_scope *bottom; /* no real scope: it spares the others a test for being first */
	uint32_t capacity;
	uint32_t thread;
	bool on_first_stack;
	struct tgpi_stack_record *record;
	struct tgpi_frame bottom_frame;
};

/* -Xperf:depth. Stacks of other threads follow when they next grow. */
void tgpi_stack_set_depth_limit(struct tgpi_stack *own_or_null, uint32_t depth);

/* Make @stack this thread's; if it is zeroed, set it up. The caller holds the lock. */
bool tgpi_stack_claim(struct tgpi_stack *stack, uint32_t thread, bool is_main);

/* Return: whether there is room for a push now. Keeps errno. */
bool tgpi_stack_make_room(struct tgpi_stack *stack);

bool tgpi_stack_has_timer(const struct tgpi_stack *stack, const struct tgpi_entry *timer);

/* Close the scopes above @keep, and count them as abandoned. */
void tgpi_stack_abandon_above(struct tgpi_stack *stack, const struct tgpi_scope *keep);

/* Abandon the scopes whose blocks cannot be running, given where the thread is now. */
void tgpi_stack_abandon_skipped(struct tgpi_stack *stack, uintptr_t frame, uintptr_t caller,
				uintptr_t variable);

/* Close the innermost scope. Its node has two copies: see base/format.h. */
static inline void tgpi_stack_pop(struct tgpi_stack *stack, uint64_t now)
{
	struct tgpi_scope *scope = stack->top;
	struct tgpi_frame *frame = scope->frame, *outer = scope[-1].frame;
	struct tgpi_node *node = scope->node;
	uint64_t elapsed = tgpi_ticks_between(frame->start_ticks, now);
	uint64_t ended = node->ended;
	const struct tgpi_node_ticks *old = &node->copies[ended % 2];
	struct tgpi_node_ticks *new = &node->copies[(ended + 1) % 2];

	stack->top = scope - 1;
	/* First, so that a reader may take this time from the outer scope twice, but never miss it.
	 */
	TGPI_STORE_RELEASE(outer->child_ticks, outer->child_ticks + elapsed);
	TGPI_STORE_RELEASE(new->total, old->total + elapsed);
	TGPI_STORE_RELEASE(new->self, old->self + tgpi_ticks_between(frame->child_ticks, elapsed));
	TGPI_STORE_RELEASE(new->max, elapsed > old->max ? elapsed : old->max);
	TGPI_STORE_RELEASE(node->ended, ended + 1);
	TGPI_STORE_RELEASE(frame->start_ticks, 0);
}

#endif
