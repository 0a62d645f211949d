/*
 * One thread's open scopes. They are not on the caller's stack, so they outlive a longjmp(), and
 * each has a frame in the region, so a reader sees them.
 */
#ifndef TGPI_TIMERS_STACK_H
#define TGPI_TIMERS_STACK_H

#include "base/clock.h"
#include "counters/entry.h"
#include "timers/histogram.h"

/* Where on the machine's stack a scope's variable lives. Addresses stay out of the region. */
struct tgpi_place {
	uintptr_t frame; /* TGPI_NO_FRAME outside all blocks */
	uintptr_t caller;
	uintptr_t variable;
};

#define TGPI_NO_FRAME UINTPTR_MAX

/* Neither an address nor NULL. */
#define TGPI_NO_IDENTITY ((uintptr_t)1)

/*
 * A scope that has ended stays aimed at its node. If the next call in its place has the same
 * identity, there is room for it, and it can be pushed with no search.
 */
struct tgpi_scope {
	uintptr_t identity; /* the address of what was called */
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
	struct tgpi_histograms histograms;
};

/* -Xperf:depth. Stacks of other threads follow when they next grow. */
void tgpi_stack_set_depth_limit(struct tgpi_stack *own_or_null, uint32_t depth);

/* Make @stack this thread's; if it is zeroed, set it up. The caller holds the lock. */
bool tgpi_stack_claim(struct tgpi_stack *stack, uint32_t thread, bool is_main);

/* Return: whether there is room for a push now. Keeps errno. */
bool tgpi_stack_make_room(struct tgpi_stack *stack);

/* Whether @timer is that of the scope @from or of one around it. */
bool tgpi_stack_has_timer(const struct tgpi_stack *stack, const struct tgpi_scope *from,
			  const struct tgpi_entry *timer);

/* Whether this thread runs on the stack that the process started with. */
bool tgpi_is_on_first_stack(bool is_main);

/* Whether @address is on this thread's stack, rather than a coroutine's or a signal handler's. */
bool tgpi_is_on_own_stack(bool on_first_stack, uintptr_t address);

/* Close the scopes above @keep, and count them as abandoned. */
void tgpi_stack_abandon_above(struct tgpi_stack *stack, const struct tgpi_scope *keep);

/* Abandon the scopes whose blocks cannot be running, given where the thread is now. */
void tgpi_stack_abandon_skipped(struct tgpi_stack *stack, struct tgpi_place place);

/* tgpi_stack_pop(), and the call goes into its timer's histogram if there is one. */
void tgpi_stack_close(struct tgpi_stack *stack, uint64_t now, bool abandoned);

/*
 * Stacks grow down, so a running block's frame is never below the present one. At the same
 * address it is the same call only if it has the same caller, and no two variables that are both
 * alive share an address.
 * Return: the innermost scope that can still be running when a new one opens at @place.
 */
static inline const struct tgpi_scope *tgpi_stack_last_running(const struct tgpi_stack *stack,
							       struct tgpi_place place)
{
	const struct tgpi_scope *keep = stack->top;

	for (const struct tgpi_scope *scope = keep; scope->place.frame <= place.frame; scope--)
		if (scope->place.frame < place.frame || scope->place.caller != place.caller ||
		    scope->place.variable == place.variable)
			keep = scope - 1;
	return keep;
}

/* A scope with no block of its own is skipped along with the one around it. */
static inline void tgpi_scope_set_place(struct tgpi_scope *scope, struct tgpi_place place)
{
	if (TGPI_LIKELY(place.variable))
		scope->place = place;
	else
		scope->place = scope[-1].place;
}

/* Aim the @scope above the top, for which there is room, at @node. */
static inline void tgpi_scope_aim(struct tgpi_scope *scope, uintptr_t identity,
				  const struct tgpi_entry *timer, uint32_t key,
				  struct tgpi_node *node, uint32_t node_id)
{
	scope->identity = identity;
	scope->node = node;
	scope->timer = timer;
	scope->node_id = node_id;
	scope->key = key;
	scope[1].identity = TGPI_NO_IDENTITY; /* its node is a child of the old one */
	TGPI_STORE_RELEASE(scope->frame->node, node_id);
}

/* Open the @scope above the top, which is aimed. Return: its frame, which lacks only the start. */
static inline struct tgpi_frame *tgpi_stack_push(struct tgpi_stack *stack, struct tgpi_scope *scope)
{
	struct tgpi_frame *frame = scope->frame;
	uint32_t ended = (uint32_t)scope->node->ended;

	stack->top = scope;
	TGPI_STORE_RELEASE(frame->child_ticks, 0);
	TGPI_STORE_RELEASE(frame->node_ended, ended);
	return frame;
}

/* A node is aligned to its size, so the addresses of its copies differ in these bits. */
#define TGPI_OTHER_COPY \
	(offsetof(struct tgpi_node, copies[0]) ^ offsetof(struct tgpi_node, copies[1]))

/* As tgpi_ticks_between(). The fence makes it a branch, which takes fewer instructions. */
static inline uint64_t tgpi_ticks_minus(uint64_t ticks, uint64_t less)
{
	if (TGPI_UNLIKELY(__builtin_sub_overflow(ticks, less, &ticks))) {
		TGPI_SIGNAL_FENCE();
		return 0;
	}
	return ticks;
}

/* A node has two copies: see base/format.h. */
static inline void tgpi_node_add_call(struct tgpi_node *node, uint64_t elapsed, uint64_t self)
{
	const struct tgpi_node_ticks *old = &node->copies[node->ended % 2];
	struct tgpi_node_ticks *new = (void *)((uintptr_t)old ^ TGPI_OTHER_COPY);

	TGPI_STORE_RELEASE(new->total, old->total + elapsed);
	TGPI_STORE_RELEASE(new->self, old->self + self);
	TGPI_STORE_RELEASE(new->max, elapsed > old->max ? elapsed : old->max);
	TGPI_OWNER_ADD(node->ended, 1);
}

/* Close the innermost scope. Return: its ticks. */
static inline uint64_t tgpi_stack_pop(struct tgpi_stack *stack, uint64_t now)
{
	struct tgpi_scope *scope = stack->top;
	struct tgpi_frame *frame = scope->frame;
	struct tgpi_node *node = scope->node;
	uint64_t elapsed = tgpi_ticks_minus(now, frame->start_ticks);
	uint64_t self = tgpi_ticks_minus(elapsed, frame->child_ticks);

	stack->top = scope - 1;
	/* First, so that a reader may take this from the outer scope twice, but never miss it. */
	TGPI_OWNER_ADD(scope[-1].frame->child_ticks, elapsed);
	tgpi_node_add_call(node, elapsed, self);
	TGPI_STORE_RELEASE(frame->start_ticks, 0);
	return elapsed;
}

#endif
