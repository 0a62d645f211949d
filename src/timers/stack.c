#include "timers/stack.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/region.h"
#include "timers/tracing.h"
#include "timers/tree.h"
#include <sys/auxv.h>
#include <unistd.h>

#define DEFAULT_DEPTH_LIMIT 1024
#define FIRST_CAPACITY 8

/* How far below its top we take an address to be on a thread's own stack. */
#define OWN_STACK_REACH ((uintptr_t)8 << 20)

static uint32_t depth_limit = DEFAULT_DEPTH_LIMIT;

static void apply_depth_limit(struct tgpi_stack *stack)
{
	uint32_t limit = TGPI_LOAD(depth_limit);
	struct tgpi_scope *last =
		stack->bottom + (stack->capacity < limit ? stack->capacity : limit);

	if (last == stack->last)
		return;
	stack->last = last;
	TGPI_SIGNAL_FENCE();
	while (last++ < stack->bottom + stack->capacity)
		last->identity = TGPI_NO_IDENTITY;
}

void tgpi_stack_set_depth_limit(struct tgpi_stack *own_or_null, uint32_t depth)
{
	TGPI_STORE(depth_limit, depth);
	if (own_or_null)
		apply_depth_limit(own_or_null);
}

static bool resize(struct tgpi_stack *stack, uint32_t capacity)
{
	size_t depth = stack->bottom ? (size_t)(stack->top - stack->bottom) : 0;
	struct tgpi_stack_record *record = tgpi_region_append(
		TGPI_RECORD_STACK, sizeof(*record) + capacity * sizeof(record->frames[0]));

	if (!record)
		return false;
	record->thread = stack->thread;
	record->tid = gettid();
	for (size_t i = 0; i < depth; i++)
		record->frames[i] = stack->record->frames[i];

	/* One for the bottom, and one above the last that gets a place but is never aimed. */
	struct tgpi_scope *scopes = tgpi_arena_alloc((capacity + 2) * sizeof(*scopes));

	if (!scopes) {
		record->record.type = TGPI_RECORD_UNUSED;
		return false;
	}
	tgpi_region_publish();
	scopes[0] = (struct tgpi_scope){ .frame = &stack->bottom_frame,
					 .place.frame = TGPI_NO_FRAME,
					 .node_id = TGPI_NO_PARENT };
	for (size_t i = 1; i <= capacity; i++) {
		if (i <= depth)
			scopes[i] = stack->bottom[i];
		scopes[i].frame = &record->frames[i - 1];
	}
	for (size_t i = depth + 1; i <= capacity + 1; i++)
		scopes[i].identity = TGPI_NO_IDENTITY;
	stack->bottom = scopes;
	stack->top = scopes + depth;
	stack->capacity = capacity;
	stack->record = record;
	return true;
}

/* A thread that forks is the main thread of the child, but keeps its stack. */
bool tgpi_is_on_first_stack(bool is_main)
{
	return is_main &&
	       (uintptr_t)pthread_self() - (uintptr_t)__builtin_frame_address(0) >= OWN_STACK_REACH;
}

bool tgpi_stack_claim(struct tgpi_stack *stack, uint32_t thread, bool is_main)
{
	if (!stack->bottom)
		tgpi_histograms_init(&stack->histograms);
	stack->thread = thread;
	stack->on_first_stack = tgpi_is_on_first_stack(is_main);
	if (stack->bottom)
		TGPI_STORE(stack->record->tid, gettid());
	else if (!resize(stack, FIRST_CAPACITY))
		return false;
	apply_depth_limit(stack);
	return true;
}

bool tgpi_stack_make_room(struct tgpi_stack *stack)
{
	struct tgpi_guard guard;

	if (stack->top == stack->bottom + stack->capacity &&
	    stack->capacity < TGPI_LOAD(depth_limit) && tgpi_lock(&guard)) {
		resize(stack, 2 * stack->capacity);
		tgpi_unlock(&guard);
	}
	apply_depth_limit(stack);
	return stack->top < stack->last;
}

bool tgpi_stack_has_timer(const struct tgpi_stack *stack, const struct tgpi_scope *from,
			  const struct tgpi_entry *timer)
{
	for (const struct tgpi_scope *scope = from; scope > stack->bottom; scope--)
		if (scope->timer == timer)
			return true;
	return false;
}

void tgpi_stack_close(struct tgpi_stack *stack, uint64_t now, bool abandoned)
{
	const struct tgpi_entry *timer = stack->top->timer;

	if (TGPI_UNLIKELY(tgpi_is_tracing()))
		tgpi_trace_scope_end(stack->top->token, abandoned);

	uint64_t ticks = tgpi_stack_pop(stack, now);

	if (tgpi_histogram_number(timer))
		tgpi_histograms_add_call(&stack->histograms, timer, ticks);
}

void tgpi_stack_abandon_above(struct tgpi_stack *stack, const struct tgpi_scope *keep)
{
	uint64_t now = tgpi_ticks();

	while (stack->top > keep) {
		const struct tgpi_entry *timer = stack->top->timer;

		tgpi_stack_close(stack, now, true);
		TGPI_FETCH_ADD(tgpi_entry_record(timer)->abandoned, 1);
	}
}

static uintptr_t top_of_first_stack(void)
{
	static uintptr_t top;

	if (!TGPI_LOAD(top))
		TGPI_STORE(top, getauxval(AT_EXECFN));
	return TGPI_LOAD(top);
}

/*
 * A coroutine's or a signal handler's stack may lie above the thread's, which says nothing about
 * the scopes below. The kernel puts the program's name at the top of the first stack, and libc
 * puts a thread's descriptor at the top of the others. pthread_getattr_np() would allocate.
 */
bool tgpi_is_on_own_stack(bool on_first_stack, uintptr_t address)
{
	uintptr_t top = on_first_stack ? top_of_first_stack() : (uintptr_t)pthread_self();

	return top - address < OWN_STACK_REACH;
}

void tgpi_stack_abandon_skipped(struct tgpi_stack *stack, struct tgpi_place place)
{
	const struct tgpi_scope *keep = tgpi_stack_last_running(stack, place);

	if (keep != stack->top && tgpi_is_on_own_stack(stack->on_first_stack, place.frame))
		tgpi_stack_abandon_above(stack, keep);
}
