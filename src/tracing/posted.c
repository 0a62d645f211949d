#include "tracing/posted.h"

#include "timers/thread.h"
#include "timers/tracing.h"
#include "tracing/call_filter.h"
#include "tracing/tracer.h"

/* A stack of either kind. Depth 0 is its bottom, which began at tick 0. */
struct frames {
	const struct tgpi_scope *scopes;
	const struct tgpi_call *calls;
	uint32_t depth;
	bool are_calls;
};

static struct frames scope_frames(const struct tgpi_stack *stack)
{
	return (struct frames){ stack->bottom, NULL, (uint32_t)(stack->top - stack->bottom),
				false };
}

static struct frames call_frames(const struct tgpi_tracer *tracer)
{
	const struct tgpi_call *top = tracer->top;

	while (top->place.function == TGPI_HIDDEN_CALL)
		top--;
	return (struct frames){ NULL, tracer->bottom, (uint32_t)(top - tracer->bottom), true };
}

static struct tgpi_frame *frame_at(struct frames frames, uint32_t depth)
{
	return frames.are_calls ? &frames.calls[depth].frame->frame : frames.scopes[depth].frame;
}

/* A frame's self time stands still while it has an open child. */
static uint64_t self_so_far(struct frames frames, uint32_t depth, uint64_t now)
{
	const struct tgpi_frame *frame = frame_at(frames, depth);
	uint64_t until = depth < frames.depth ? frame_at(frames, depth + 1)->start_ticks : now;

	return tgpi_ticks_between(frame->start_ticks + frame->child_ticks, until);
}

static uint32_t mark_frames(struct frames frames, uint64_t now, uint64_t *self_ticks)
{
	for (uint32_t i = 0; i < TGPI_MARKED_FRAMES && i <= frames.depth; i++)
		self_ticks[i] = self_so_far(frames, frames.depth - i, now);
	return frames.depth;
}

static struct tgpi_tracer *take_tracer(void)
{
	return tgpi_is_tracing() ? tgpi_tracer_for_entering() : NULL;
}

void tgpi_mark_take(struct tgpi_mark *mark)
{
	struct tgpi_scope_thread *self = tgpi_entries_are_off() ? NULL : tgpi_scope_thread_take();
	struct tgpi_tracer *tracer = self ? take_tracer() : NULL;

	*mark = (struct tgpi_mark){ .ticks = tgpi_ticks(),
				    .thread = (uintptr_t)self,
				    .call_depth = UINT32_MAX };
	if (tracer) {
		mark->spent = tracer->record->spent;
		mark->call_depth =
			mark_frames(call_frames(tracer), mark->ticks, mark->call_self_ticks);
		tgpi_tracer_set_busy(tracer, false);
	}
	if (self) {
		mark->scope_depth = mark_frames(scope_frames(&self->stack), mark->ticks,
						mark->scope_self_ticks);
		tgpi_set_busy(self, false);
	}
}

struct posted_call {
	const struct tgpi_entry *timer;
	const struct tgpi_mark *mark;
	bool is_own; /* the mark is this thread's */
	uint64_t start_ticks;
	uint64_t now;
};

/* Return: the depth of the innermost frame that was open at the start. */
static uint32_t find_holder(struct frames frames, const struct posted_call *call)
{
	uint32_t depth = frames.depth;

	while (depth && frame_at(frames, depth)->start_ticks > call->start_ticks)
		depth--;
	return depth;
}

/* Return: the self time that the @holder has gained since the start, or less if that is unknown. */
static uint64_t unclaimed_ticks(struct frames frames, uint32_t holder,
				const struct posted_call *call, uint32_t marked_depth,
				const uint64_t *marked)
{
	uint64_t elapsed = call->now - call->start_ticks;
	uint64_t before = call->is_own && marked_depth - holder < TGPI_MARKED_FRAMES
				  ? marked[marked_depth - holder]
				  : call->start_ticks - frame_at(frames, holder)->start_ticks;
	uint64_t gained = tgpi_ticks_between(before, self_so_far(frames, holder, call->now));

	return gained < elapsed ? gained : elapsed;
}

static struct tgpi_node *node_under(struct tgpi_scope_thread *self, const struct tgpi_scope *holder,
				    const struct tgpi_entry *timer)
{
	struct tgpi_node *node = tgpi_tree_find(&self->tree, holder->node_id, timer->number);

	return node ? node
		    : tgpi_tree_add(&self->tree, holder->node_id, timer->number, timer->number,
				    tgpi_stack_has_timer(&self->stack, holder, timer));
}

static bool post_to_scopes(struct tgpi_scope_thread *self, const struct posted_call *call)
{
	struct frames frames = scope_frames(&self->stack);
	uint32_t depth = find_holder(frames, call);
	const struct tgpi_scope *holder = &frames.scopes[depth];
	struct tgpi_node *node = node_under(self, holder, call->timer);
	uint64_t elapsed = call->now - call->start_ticks;
	uint64_t own_ticks = unclaimed_ticks(frames, depth, call, call->mark->scope_depth,
					     call->mark->scope_self_ticks);

	if (!node)
		return false;
	TGPI_OWNER_ADD(holder->frame->child_ticks, own_ticks);
	tgpi_node_add_call(node, elapsed, own_ticks);
	/* Or a reader would take an open scope of the same node for one that has ended. */
	if (depth < frames.depth && holder[1].node == node)
		TGPI_STORE_RELEASE(holder[1].frame->node_ended, (uint32_t)node->ended);
	if (tgpi_histogram_number(call->timer))
		tgpi_histograms_add_call(&self->stack.histograms, call->timer, elapsed);
	return true;
}

static void post_to_trace(struct tgpi_tracer *tracer, const struct posted_call *call,
			  uint32_t level)
{
	const struct tgpi_mark *mark = call->mark;
	uint64_t identity = TGPI_SCOPE_IDENTITY(call->timer->number);
	struct frames frames = call_frames(tracer);
	uint32_t holder = find_holder(frames, call);
	uint64_t own_ticks =
		unclaimed_ticks(frames, holder, call, mark->call_depth, mark->call_self_ticks);
	uint64_t elapsed = call->now - call->start_ticks;
	/* Readers nest calls in the order of their starts, so each level starts a tick later. */
	uint64_t delay = level < elapsed ? level : 0;
	bool knows_cost = call->is_own && mark->call_depth != UINT32_MAX;
	struct tgpi_call_slot slot = {
		.ticks = elapsed - delay,
		.start_ticks = call->start_ticks + delay,
		.spent = knows_cost ? tracer->record->spent - mark->spent : 0,
	};

	if (tgpi_filter_admits(tracer, holder, identity, call->timer->name.bytes))
		tgpi_tracer_add_ended(tracer, holder, identity, slot, own_ticks);
}

void tgpi_post_call(const struct tgpi_entry *timer, const struct tgpi_mark *mark, uint64_t now,
		    uint32_t level)
{
	if (timer == &tgpi_entry_sink)
		return;

	struct tgpi_scope_thread *self = tgpi_scope_thread_take();
	struct posted_call call = { timer, mark, mark->thread == (uintptr_t)self,
				    mark->ticks < now ? mark->ticks : now, now };

	if (!self || !post_to_scopes(self, &call))
		TGPI_FETCH_ADD(tgpi_entry_record(timer)->value, 1);
	if (!self)
		return;

	struct tgpi_tracer *tracer = take_tracer();

	if (tracer) {
		post_to_trace(tracer, &call, level);
		tgpi_tracer_set_busy(tracer, false);
	}
	tgpi_set_busy(self, false);
}
