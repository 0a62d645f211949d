/* Opening and ending traced calls, in all the cases that are not common. */
#include "base/arena.h"
#include "base/lock.h"
#include "base/region.h"
#include "timers/tracing.h"
#include "tracing/call_filter.h"
#include "tracing/site.h"
#include "tracing/tracer.h"
#include <string.h>
#include <unistd.h>

/* This many calls can outlive the one that they began in. */
#define MAX_OUTLIVING 16

static uint32_t asked_depth; /* atomic; 0 if there is none */

void tgpi_tracing_set_depth(uint32_t depth)
{
	TGPI_STORE(asked_depth, depth);
}

static uint32_t depth_of(const struct tgpi_tracer *self)
{
	return (uint32_t)(self->top - self->bottom);
}

void tgpi_tracer_charge(struct tgpi_tracer *self, uint64_t start_ticks)
{
	uint64_t ticks = tgpi_ticks_between(start_ticks, tgpi_ticks());

	TGPI_OWNER_ADD(self->top->frame->frame.child_ticks, ticks);
	TGPI_OWNER_ADD(self->record->spent, ticks * TGPI_COST_SCALE);
}

bool tgpi_tracer_resize(struct tgpi_tracer *self, uint32_t capacity)
{
	size_t depth = self->bottom ? depth_of(self) : 0;
	size_t size = sizeof(*self->record) + capacity * sizeof(self->record->frames[0]);
	/* One for the bottom, and one above the last for a hidden call. */
	struct tgpi_call *calls = tgpi_region_can_spare(size)
					  ? tgpi_arena_alloc((capacity + 2) * sizeof(*calls))
					  : NULL;
	struct tgpi_call_stack_record *record =
		calls ? tgpi_region_append_spare(TGPI_RECORD_CALL_STACK, size) : NULL;

	if (!record)
		return false;
	if (self->bottom) {
		record->spent = self->record->spent;
		memcpy(record->name, self->record->name, sizeof(record->name));
		memcpy(record->frames, self->record->frames, depth * sizeof(record->frames[0]));
		memcpy(calls, self->bottom, (depth + 1) * sizeof(*calls));
	}
	record->thread = self->state.number;
	record->tid = self->bottom ? self->record->tid : gettid();
	tgpi_region_publish();
	calls[0] = (struct tgpi_call){ .place = { TGPI_NO_CALL, 0, UINTPTR_MAX },
				       .branch = &self->tree.root,
				       .frame = &self->bottom_frame };
	for (size_t i = 1; i <= capacity; i++)
		calls[i].frame = &record->frames[i - 1];
	self->bottom = calls;
	self->top = calls + depth;
	self->capacity = capacity;
	self->record = record;
	return true;
}

bool tgpi_tracer_make_room(struct tgpi_tracer *self)
{
	struct tgpi_quiet_guard guard;

	if (depth_of(self) == self->capacity && self->capacity < TGPI_MAX_DEPTH &&
	    tgpi_lock_quietly(&guard)) {
		tgpi_tracer_resize(self, 2 * self->capacity);
		tgpi_unlock_quietly(&guard);
	}
	return depth_of(self) < self->capacity;
}

static struct tgpi_branch *add_branch(struct tgpi_tracer *self, struct tgpi_branch *parent,
				      uint64_t identity, uintptr_t function, uint32_t flags)
{
	if (function == TGPI_SCOPE_CALL)
		return tgpi_call_tree_add(&self->tree, parent, identity,
					  (uint32_t)identity | flags);

	uint32_t key = tgpi_site_key((uintptr_t)(identity & ~TGPI_NESTED_IDENTITY(0)), function);

	return key ? tgpi_call_tree_add(&self->tree, parent, identity, key | flags) : NULL;
}

static struct tgpi_branch *unplaced_child(struct tgpi_tracer *self, uint64_t identity,
					  uintptr_t function, uint32_t flags)
{
	struct tgpi_branch *parent = &self->tree.unplaced;
	struct tgpi_branch *branch = *tgpi_branch_link(parent, identity);

	return branch ? branch
		      : add_branch(self, parent, identity, function, flags | TGPI_KEY_UNPLACED);
}

/* Calls inside another of the same site go to a second node, or their time would count twice. */
static struct tgpi_branch *unplaced_branch(struct tgpi_tracer *self, uint64_t identity,
					   uintptr_t function)
{
	struct tgpi_branch *branch = unplaced_child(self, identity, function, 0);

	if (!branch)
		return NULL;
	if (branch->distance <= depth_of(self) && self->bottom[branch->distance].branch == branch)
		return unplaced_child(self, TGPI_NESTED_IDENTITY(identity), function,
				      TGPI_KEY_RECURSIVE);
	branch->distance = depth_of(self) + 1;
	return branch;
}

static bool is_unplaced(const struct tgpi_tracer *self, const struct tgpi_branch *branch)
{
	return branch->id && tgpi_branch_node(&self->tree, branch)->key & TGPI_KEY_UNPLACED;
}

static struct tgpi_branch *first_use(struct tgpi_tracer *self, uint64_t identity,
				     uintptr_t function)
{
	struct tgpi_branch *parent = self->top->branch;

	if (!tgpi_tracer_make_room(self))
		return NULL;
	if (function != TGPI_SCOPE_CALL)
		tgpi_measure_hooks(function);
	return tgpi_call_trees_have_room() && !is_unplaced(self, parent)
		       ? add_branch(self, parent, identity, function, 0)
		       : unplaced_branch(self, identity, function);
}

/* Its exit hook will come, and must not be taken for that of an outer call of its function. */
static void hide(struct tgpi_tracer *self, uint64_t identity, struct tgpi_call_place place)
{
	struct tgpi_call *call = self->top + 1;

	if (place.function <= TGPI_SCOPE_CALL || self->top->place.function == TGPI_HIDDEN_CALL)
		return;
	call->place = (struct tgpi_call_place){ TGPI_HIDDEN_CALL, place.caller, place.stack };
	call->branch = &self->hidden;
	call->identity = identity;
	call->token = place.function;
	self->top = call;
}

/* Return: the new call, which lacks its start, or NULL. */
static struct tgpi_call *push(struct tgpi_tracer *self, uint64_t identity,
			      struct tgpi_call_place place, bool is_new)
{
	uint32_t limit = TGPI_LOAD(asked_depth);
	bool is_wanted = !limit || depth_of(self) < limit;
	struct tgpi_branch *branch = *tgpi_branch_link(self->top->branch, identity);

	if (self->is_rehearsal) {
		branch = self->top->branch->children;
		branch->identity = identity;
	} else if (!branch && is_wanted && self->top->place.function != TGPI_HIDDEN_CALL) {
		uint64_t start_ticks = tgpi_ticks();

		branch = first_use(self, identity, place.function);
		if (is_new)
			tgpi_tracer_charge(self, start_ticks);
	}
	if (!branch) {
		if (is_wanted)
			tgpi_region_count_loss(TGPI_LOSS_TRACED_CALLS, 1);
		hide(self, identity, place);
		return NULL;
	}

	struct tgpi_call *call = self->top + 1;
	bool is_scope = place.function == TGPI_SCOPE_CALL;

	if (is_scope)
		place = (struct tgpi_call_place){ TGPI_SCOPE_CALL, call[-1].place.caller,
						  call[-1].place.stack };
	if (!is_unplaced(self, branch))
		branch->distance = (uint32_t)(call[-1].place.stack - place.stack);
	call->place = place;
	call->identity = identity;
	tgpi_tracer_push(self, call, branch, is_scope || !is_new ? 0 : TGPI_LOAD(tgpi_call_cost));
	return call;
}

struct tgpi_call *tgpi_tracer_open(struct tgpi_tracer *self, uint64_t identity,
				   struct tgpi_call_place place)
{
	struct tgpi_call *call = push(self, identity, place, true);

	if (call)
		TGPI_STORE_RELEASE(call->frame->frame.start_ticks, tgpi_ticks());
	return call;
}

void tgpi_tracer_reopen(struct tgpi_tracer *self, const struct tgpi_call *call,
			uint64_t start_ticks)
{
	struct tgpi_call_place place = call->place;

	if (tgpi_is_excluded(call)) {
		tgpi_filter_reopen(self, call);
		return;
	}
	if (place.function == TGPI_HIDDEN_CALL)
		place.function = (uintptr_t)call->token;

	struct tgpi_call *again = push(self, call->identity, place, false);

	if (!again)
		return;
	again->token = call->token;
	TGPI_STORE_RELEASE(again->frame->frame.start_ticks, start_ticks);
}

static void flush(struct tgpi_tracer *self)
{
	struct tgpi_quiet_guard guard;

	if (!tgpi_lock_quietly(&guard))
		return;
	if (tgpi_stage_flush(&self->stage))
		TGPI_STORE(self->threshold, tgpi_timeline_threshold());
	tgpi_unlock_quietly(&guard);
}

/* Put @call on the timeline if it is long enough. Return: when a flush began, or 0. */
static inline uint64_t stage(struct tgpi_tracer *self, struct tgpi_call_slot call)
{
	if (call.ticks < TGPI_LOAD(self->threshold))
		return 0;

	uint64_t flush_ticks = self->stage.next == self->stage.end ? tgpi_ticks() : 0;

	if (flush_ticks)
		flush(self);
	call.ticks += !call.ticks;
	if (self->stage.next == self->stage.end)
		tgpi_region_count_loss(TGPI_LOSS_TRACED_CALLS, 1);
	else
		tgpi_slot_fill(self->stage.next++, &call);
	return flush_ticks;
}

/* The call is staged before its frame is freed, so a kill in between cannot lose it. */
void tgpi_tracer_close(struct tgpi_tracer *self, uint64_t now, bool abandoned)
{
	struct tgpi_call *call = self->top;

	if (call->place.function == TGPI_HIDDEN_CALL) {
		self->top--;
		return;
	}

	struct tgpi_node *node = tgpi_branch_node(&self->tree, call->branch);
	uint64_t ticks = tgpi_ticks_between(call->frame->frame.start_ticks, now);
	struct tgpi_call_slot slot = tgpi_tracer_slot(self, call, ticks);

	slot.node |= abandoned ? TGPI_SLOT_ABANDONED : 0;

	uint64_t flush_ticks = stage(self, slot);

	if (abandoned)
		TGPI_STORE(node->key, node->key | TGPI_KEY_ABANDONED);
	tgpi_tracer_pop(self, call, ticks);
	if (flush_ticks)
		tgpi_tracer_charge(self, flush_ticks);
}

/* A first use looks at the top, so the @holder stands in for it. The stack must not move then. */
static struct tgpi_branch *scope_under(struct tgpi_tracer *self, uint32_t holder, uint64_t identity)
{
	struct tgpi_branch *branch = *tgpi_branch_link(self->bottom[holder].branch, identity);

	if (branch || !tgpi_tracer_make_room(self))
		return branch;

	struct tgpi_call *top = self->top;

	self->top = self->bottom + holder;
	branch = first_use(self, identity, TGPI_SCOPE_CALL);
	self->top = top;
	return branch;
}

void tgpi_tracer_add_ended(struct tgpi_tracer *self, uint32_t holder, uint64_t identity,
			   struct tgpi_call_slot slot, uint64_t own_ticks)
{
	uint32_t limit = TGPI_LOAD(asked_depth);

	if (limit && holder >= limit)
		return;

	struct tgpi_branch *branch = scope_under(self, holder, identity);

	if (!branch) {
		tgpi_region_count_loss(TGPI_LOSS_TRACED_CALLS, 1);
		return;
	}

	struct tgpi_call *call = self->bottom + holder;
	struct tgpi_node *node = tgpi_branch_node(&self->tree, branch);

	slot.node = branch->id;

	uint64_t flush_ticks = stage(self, slot);

	TGPI_OWNER_ADD(call->frame->frame.child_ticks, own_ticks);
	if (own_ticks + slot.spent / TGPI_COST_SCALE < slot.ticks)
		TGPI_STORE(node->key, node->key | TGPI_KEY_PARTIAL);
	tgpi_node_add_call(node, own_ticks, own_ticks);
	if (call < self->top && call[1].branch == branch)
		TGPI_STORE_RELEASE(call[1].frame->frame.node_ended, (uint32_t)node->ended);
	if (flush_ticks)
		tgpi_tracer_charge(self, flush_ticks);
}

void tgpi_tracer_abandon_above(struct tgpi_tracer *self, const struct tgpi_call *keep)
{
	while (self->top > keep)
		tgpi_tracer_close(self, tgpi_ticks(), true);
}

/*
 * A scope may begin in one function and end in another, while a tree needs calls that nest. So the
 * function gives way: it ends where such a scope begins, or starts where the scope ends.
 */
static void end_beneath(struct tgpi_tracer *self, struct tgpi_call *call, bool abandoned)
{
	struct tgpi_call outliving[MAX_OUTLIVING];
	struct tgpi_call_frame frames[MAX_OUTLIVING] = { 0 };
	size_t count = (size_t)(self->top - call);
	bool is_scope = call->place.function == TGPI_SCOPE_CALL;

	for (size_t i = count; i-- > 0; self->top--) {
		outliving[i] = *self->top;
		if (outliving[i].place.function == TGPI_HIDDEN_CALL)
			continue;
		frames[i] = *self->top->frame;
		TGPI_STORE_RELEASE(self->top->frame->frame.start_ticks, 0);
		if (is_scope)
			TGPI_OWNER_ADD(call->frame->frame.child_ticks, frames[i].frame.child_ticks);
	}
	tgpi_tracer_close(self, is_scope ? tgpi_ticks() : frames[0].frame.start_ticks, abandoned);
	for (size_t i = 0; i < count; i++) {
		size_t depth = depth_of(self);

		tgpi_tracer_reopen(self, &outliving[i],
				   is_scope ? tgpi_ticks() : frames[i].frame.start_ticks);
		if (!is_scope && depth_of(self) > depth) {
			TGPI_STORE(self->top->frame->spent, frames[i].spent);
			TGPI_STORE(self->top->frame->frame.child_ticks,
				   frames[i].frame.child_ticks);
		}
	}
}

void tgpi_tracer_end(struct tgpi_tracer *self, struct tgpi_call *call, bool abandoned)
{
	bool is_scope = call->place.function == TGPI_SCOPE_CALL;
	const struct tgpi_call *keep = call;

	/* Only calls of the other kind can still be running. */
	while (keep < self->top && keep - call < MAX_OUTLIVING &&
	       (keep[1].place.function == TGPI_SCOPE_CALL) != is_scope)
		keep++;
	tgpi_tracer_abandon_above(self, keep);
	if (keep == call)
		tgpi_tracer_close(self, tgpi_ticks(), abandoned);
	else
		end_beneath(self, call, abandoned);
}
