/* What a thread needs to trace its calls, and the inline steps that all ways in and out share. */
#ifndef TGPI_TRACING_TRACER_H
#define TGPI_TRACING_TRACER_H

#include "base/thread_pool.h"
#include "timers/stack.h"
#include "tracing/call.h"
#include "tracing/call_tree.h"
#include "tracing/timeline.h"

/* In place of a function's address. */
enum {
	TGPI_UNKNOWN_FUNCTION, /* -pg */
	TGPI_SCOPE_CALL,       /* it has the place of the call around it */
	TGPI_HIDDEN_CALL,      /* it is past the depth limit, and stands for all inside it too */
	TGPI_NO_CALL,
};

struct tgpi_call_place {
	uintptr_t function;
	uintptr_t caller;
	uintptr_t stack;
};

struct tgpi_call {
	struct tgpi_call_place place;
	struct tgpi_branch *branch;
	struct tgpi_call_frame *frame; /* fixed for each depth */
	uint64_t identity;
	uint64_t token; /* of a scope or a call of -pg; for a hidden call, its function */
};

struct tgpi_tracer {
	struct tgpi_thread_state state;
	/* 0, or the stack of the code at work. A signal handler must then leave all this alone. */
	uintptr_t busy_at;
	struct tgpi_call *top;
	uint64_t threshold; /* atomic; the timeline's, or an earlier and lower one */
	struct tgpi_call_stack_record *record;
	struct tgpi_call_tree tree;
	struct tgpi_stage stage;
	uint64_t last_token;
	struct tgpi_call *bottom; /* no real call */
	uint32_t capacity;
	bool on_first_stack;
	bool is_rehearsal; /* it measures the hooks, and has nothing in the region */
	struct tgpi_branch hidden;
	struct tgpi_call_frame bottom_frame;
};

#pragma GCC visibility push(hidden)

/* This thread's, once it has one, but only where tgpi_fast_ticks() is the clock. */
extern TGPI_THREAD_LOCAL struct tgpi_tracer *tgpi_fast_tracer;

/* What the hooks add to a call, inside and outside. Atomic. */
extern uint32_t tgpi_call_cost;

#pragma GCC visibility pop

__attribute__((always_inline)) static inline void tgpi_tracer_set_busy(struct tgpi_tracer *self,
								       bool busy)
{
	TGPI_SIGNAL_FENCE();
	self->busy_at = busy ? (uintptr_t)__builtin_dwarf_cfa() : 0;
	TGPI_SIGNAL_FENCE();
}

/* Open a call above the top, for which there is room. Return: its frame, which lacks the start. */
static inline struct tgpi_frame *tgpi_tracer_push(struct tgpi_tracer *self, struct tgpi_call *call,
						  struct tgpi_branch *branch, uint32_t cost)
{
	struct tgpi_call_frame *frame = call->frame;
	uint64_t spent = self->record->spent + cost;

	call->branch = branch;
	TGPI_STORE(self->record->spent, spent);
	TGPI_STORE(frame->spent, spent);
	TGPI_STORE_RELEASE(frame->frame.child_ticks, 0);
	TGPI_STORE_RELEASE(frame->frame.node, branch->id);
	TGPI_STORE_RELEASE(frame->frame.node_ended,
			   (uint32_t)tgpi_branch_node(&self->tree, branch)->ended);
	self->top = call;
	return &frame->frame;
}

static inline struct tgpi_call_slot tgpi_tracer_slot(const struct tgpi_tracer *self,
						     const struct tgpi_call *call, uint64_t ticks)
{
	return (struct tgpi_call_slot){ .ticks = ticks,
					.start_ticks = call->frame->frame.start_ticks,
					.spent = self->record->spent - call->frame->spent,
					.node = call->branch->id };
}

/* End the innermost @call, as tgpi_stack_pop() ends a scope. */
static inline void tgpi_tracer_pop(struct tgpi_tracer *self, struct tgpi_call *call, uint64_t ticks)
{
	struct tgpi_frame *frame = &call->frame->frame;
	struct tgpi_node *node = tgpi_branch_node(&self->tree, call->branch);
	uint64_t own_ticks = tgpi_ticks_minus(ticks, frame->child_ticks);

	self->top = call - 1;
	TGPI_OWNER_ADD(call[-1].frame->frame.child_ticks, ticks);
	tgpi_node_add_call(node, ticks, own_ticks);
	TGPI_STORE_RELEASE(frame->start_ticks, 0);
}

/* tracer.c. These return this thread's tracer, made busy, or NULL. */
struct tgpi_tracer *tgpi_tracer_for_entering(void);
struct tgpi_tracer *tgpi_tracer_for_leaving(void);

/* Return: the one that it replaces. */
struct tgpi_tracer *tgpi_tracer_swap(struct tgpi_tracer *own);

/* A jump leaves the hook that a signal has interrupted, if there is one: repair what it left. */
void tgpi_tracer_recover(uintptr_t stack);

/* The rest is for a tracer that is busy, and keeps errno. call_stack.c: */

/* Give it a stack for @capacity calls. The caller holds the lock. */
bool tgpi_tracer_resize(struct tgpi_tracer *self, uint32_t capacity);

/* Return: whether there is room for one more call. */
bool tgpi_tracer_make_room(struct tgpi_tracer *self);

/* Keep the time since @start_ticks, which was ours, out of the innermost call's self time. */
void tgpi_tracer_charge(struct tgpi_tracer *self, uint64_t start_ticks);

/* Return: the new call, which has started, or NULL if it is not timed. */
struct tgpi_call *tgpi_tracer_open(struct tgpi_tracer *self, uint64_t identity,
				   struct tgpi_call_place place);

/* Open a @call of another tracer, or one that was taken off this one, as from @start_ticks. */
void tgpi_tracer_reopen(struct tgpi_tracer *self, const struct tgpi_call *call,
			uint64_t start_ticks);

/* End the innermost call at @now. */
void tgpi_tracer_close(struct tgpi_tracer *self, uint64_t now, bool abandoned);

/*
 * Add a scope that has ended under the open call at the depth @holder. The timeline gets @slot,
 * which lacks its node, and the tree gets @own_ticks.
 */
void tgpi_tracer_add_ended(struct tgpi_tracer *self, uint32_t holder, uint64_t identity,
			   struct tgpi_call_slot slot, uint64_t own_ticks);

void tgpi_tracer_abandon_above(struct tgpi_tracer *self, const struct tgpi_call *keep);

/* End @call, which need not be the innermost. */
void tgpi_tracer_end(struct tgpi_tracer *self, struct tgpi_call *call, bool abandoned);

/* call_skip.c: */

/* Abandon the calls that cannot be running, since a new one starts at @place. */
void tgpi_tracer_abandon_skipped(struct tgpi_tracer *self, uintptr_t hook,
				 struct tgpi_call_place place);

/* Return: the call that an exit hook at @place belongs to, or NULL. */
struct tgpi_call *tgpi_tracer_find_exiting(const struct tgpi_tracer *self, uintptr_t hook,
					   struct tgpi_call_place place);

/* call_cost.c: measure the hooks that lead to @function, unless that has been done. */
void tgpi_measure_hooks(uintptr_t function);
void tgpi_set_probe(enum tgpi_hook_kind kind, void (*probe)(void));

/* Put the cost into a new region's @record. */
void tgpi_publish_cost(struct tgpi_trace_record *record);

#endif
