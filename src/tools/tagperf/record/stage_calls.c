/* Merging the stages into the main thread's timeline. */
#include "base/clock.h"
#include "tools/common/usage.h"
#include "tools/tagperf/record/stage_merger.h"

/* Return: how much of the old call @index is left by the calls that start inside it. */
static uint64_t unclaimed_ns(const struct merger *self, size_t index)
{
	const struct tgpi_trace_call *call = &self->old.calls[index];
	const struct tgpi_trace_call *last = &self->old.calls[self->main_call_count - 1];
	uint64_t end_ns = call->start_ns + call->duration_ns, reached_ns = call->start_ns, ns = 0;

	for (const struct tgpi_trace_call *next = call + 1; next <= last && next->start_ns < end_ns;
	     next++) {
		ns += tgpi_ticks_between(reached_ns, next->start_ns);
		tgpi_raise(&reached_ns, next->start_ns + next->duration_ns);
	}
	return ns + tgpi_ticks_between(reached_ns, end_ns);
}

/* Return: the old call @index as its node counts it, which for a posted phase is only a part. */
static struct tgpi_trace_call as_counted(const struct merger *self, size_t index)
{
	const struct tgpi_trace_node *nodes = self->trace->nodes + self->first_traced;
	struct tgpi_trace_call call = self->old.calls[index];
	const struct tgpi_trace_node *node = &nodes[call.node];

	call.node += self->first_traced;

	bool has_callees = index + 1 < self->main_call_count &&
			   nodes[self->old.calls[index + 1].node].parent == call.node;

	if (node->flags & TGPI_CALL_PARTIAL && !has_callees) {
		uint64_t ns = unclaimed_ns(self, index);

		call.duration_ns = ns < node->total_ns ? ns : node->total_ns;
		call.flags |= TGPI_CALL_PARTIAL;
	}
	return call;
}

/*
 * A root that was also called in an earlier stage is split, with all that is under it.
 * Return: the new node of the old call @index.
 */
static uint32_t move_to_stage(struct merger *self, size_t index)
{
	uint32_t stage = self->stage_of_call[index], old = self->old.calls[index].node;
	uint32_t unmoved = self->first_traced + old;

	if (stage == TGPI_NO_INDEX)
		return unmoved;

	const struct tgpi_trace_node *node = &self->trace->nodes[unmoved];
	struct placement *placement = &self->placements[old];
	bool is_root = node->parent == TGPI_NO_INDEX || node->parent < self->first_traced;
	const struct placement *above =
		is_root ? NULL : &self->placements[node->parent - self->first_traced];

	if (node->flags & TGPI_CALL_UNPLACED ||
	    (is_root ? placement->home == stage : !above->copy || above->copy_stage != stage))
		return unmoved;
	if (!placement->copy || placement->copy_stage != stage) {
		placement->copy =
			stage_add_node(self->trace, is_root ? stage : above->copy, node->site);
		placement->copy_stage = stage;
	}

	struct tgpi_trace_call counted = as_counted(self, index);

	stage_uncount_call(self->trace, &counted);
	counted.node = placement->copy;
	stage_count_call(self->trace, &counted);
	return counted.node;
}

/* Return: the node of the innermost call so far that has not ended by @ns. */
static uint32_t caller_at(const struct tgpi_trace *trace, uint64_t ns, size_t *open, size_t *depth)
{
	for (; *depth; --*depth) {
		const struct tgpi_trace_call *call = &trace->calls[open[*depth - 1]];

		if (ns < call->start_ns + call->duration_ns)
			return call->node;
	}
	return TGPI_NO_INDEX;
}

/* Its caller is known if the timeline has every call that is as long. */
static bool can_place_dlopen(const struct merger *self, const struct stage *stage)
{
	return !self->old.node_count ||
	       (self->old.has_timeline &&
		self->old.shortest_call_ns <= stage->end_ns - stage->start_ns);
}

/* The two clocks differ by microseconds, so a dlopen is placed by its middle. */
static uint64_t placing_ns(const struct stage *stage)
{
	return stage->start_ns +
	       (stage->role == STAGE_DLOPEN ? (stage->end_ns - stage->start_ns) / 2 : 0);
}

static bool comes_before(const struct tgpi_trace_call *call, const struct stage *stage)
{
	return (stage->role == STAGE_DLOPEN ? call->start_ns : stage_inside_ns(call)) <
	       placing_ns(stage);
}

/* Put @call, as one of @node, after those so far. */
static void append(struct tgpi_trace *trace, const struct tgpi_trace_call *call, uint32_t node)
{
	struct tgpi_trace_call *added = &trace->calls[trace->call_count];

	*added = *call;
	added->node = node;
	if (trace->call_count++)
		tgpi_raise(&added->start_ns, added[-1].start_ns);
}

void stage_merge_main_calls(struct merger *self)
{
	struct tgpi_trace *trace = self->trace;
	size_t *open = allocated(tgpi_pool_alloc(
		self->scratch, self->main_call_count + self->stage_count, sizeof(*open)));
	size_t depth = 0, next_stage = 0, next_call = 0;

	while (next_stage < self->stage_count || next_call < self->main_call_count) {
		const struct stage *stage = &self->stages[next_stage];
		const struct tgpi_trace_call *old = &self->old.calls[next_call];

		if (next_call < self->main_call_count &&
		    (next_stage == self->stage_count || comes_before(old, stage))) {
			append(trace, old, move_to_stage(self, next_call++));
		} else {
			uint32_t node = self->node_of_stage[next_stage++];

			if (stage->role == STAGE_DLOPEN && !can_place_dlopen(self, stage))
				continue;
			if (stage->role == STAGE_DLOPEN)
				node = stage_add_own_node(
					trace, stage,
					caller_at(trace, placing_ns(stage), open, &depth));

			struct tgpi_trace_call call = stage_as_call(stage, node);

			append(trace, &call, node);
		}
		open[depth++] = trace->call_count - 1;
	}
}
