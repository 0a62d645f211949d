#include "tools/tagperf/stages.h"

#include "tools/common/usage.h"
#include "tools/tagperf/stage_merger.h"
#include <string.h>

static void *zeroed(struct tgpi_pool *pool, size_t count, size_t size)
{
	return allocated(tgpi_pool_alloc(pool, count, size));
}

/* Return: room for @count + @more items, with the @count of @items from index @at on. */
static void *grown(struct tgpi_pool *pool, const void *items, size_t count, size_t size,
		   size_t more, size_t at)
{
	char *all = zeroed(pool, count + more, size);

	if (count)
		memcpy(all + at * size, items, count * size);
	return all;
}

/* As grown(), but in place if the array has *@room for it. What is new is not zeroed then. */
static void *shifted(struct tgpi_pool *pool, void *items, size_t count, size_t size, size_t more,
		     size_t at, size_t *room)
{
	if (*room && count + more <= *room) {
		memmove((char *)items + at * size, items, count * size);
		return items;
	}
	*room = count + more;
	return grown(pool, items, count, size, more, at);
}

static void add_main_thread(struct tgpi_snapshot *snapshot)
{
	struct tgpi_trace *trace = snapshot->trace;

	if (trace->thread_count && trace->threads->is_main)
		return;
	trace->threads = grown(&snapshot->pool, trace->threads, trace->thread_count++,
			       sizeof(*trace->threads), 1, 1);
	*trace->threads = (struct tgpi_trace_thread){ snapshot->view.pid, "", true };
	for (size_t i = 0; i < trace->node_count; i++)
		trace->nodes[i].thread++;
}

static void add_traced_nodes(struct merger *self, struct tgpi_pool *pool)
{
	struct tgpi_trace *trace = self->trace;
	struct tgpi_trace_node *nodes = shifted(
		pool, self->old.nodes, self->old.node_count, sizeof(*nodes),
		self->stage_count + self->staged_call_count, trace->node_count, &trace->node_room);

	self->first_traced = (uint32_t)trace->node_count;
	self->old.nodes = NULL;
	trace->nodes = memcpy(nodes, trace->nodes, self->first_traced * sizeof(*nodes));
	for (size_t i = 0; i < self->old.node_count; i++) {
		struct tgpi_trace_node *node = &nodes[trace->node_count++];
		struct placement *placement = &self->placements[i];

		if (node->parent != TGPI_NO_INDEX) {
			placement->home = self->placements[node->parent].home;
			node->parent += self->first_traced;
		} else if (placement->home != TGPI_NO_INDEX) {
			node->parent = placement->home;
			nodes[node->parent].self_ns -= node->total_ns;
		}
	}
}

/* The old calls move up by one for each stage, so none is overwritten before it is read. */
static void merge_calls(struct merger *self, struct tgpi_pool *pool)
{
	struct tgpi_trace *trace = self->trace;

	trace->calls = shifted(pool, self->old.calls, self->old.call_count, sizeof(*trace->calls),
			       self->stage_count, self->stage_count, &trace->call_room);
	self->old.calls = trace->calls + self->stage_count;
	stage_merge_main_calls(self);
	for (size_t i = self->main_call_count; i < self->old.call_count; i++) {
		trace->calls[trace->call_count] = self->old.calls[i];
		trace->calls[trace->call_count++].node += self->first_traced;
	}
}

static void add_fixed_stages(struct merger *self)
{
	for (size_t i = 0; i < self->stage_count; i++) {
		const struct stage *stage = &self->stages[i];

		if (stage->role != STAGE_DLOPEN)
			self->node_of_stage[i] = stage_add_own_node(
				self->trace, stage, stage_at(self, i, stage->start_ns));
	}
}

/* Add the stages' nodes, and find the home of each root. */
static struct merger begin_merging(struct tgpi_snapshot *snapshot, const struct stage *stages,
				   size_t count, struct tgpi_pool *scratch)
{
	struct tgpi_trace *trace = snapshot->trace;
	struct merger self = {
		.trace = trace, .old = *trace, .stages = stages, .stage_count = count
	};

	while (self.main_call_count < trace->call_count &&
	       trace->nodes[trace->calls[self.main_call_count].node].thread == 0)
		self.main_call_count++;
	self.node_of_stage = zeroed(scratch, count, sizeof(uint32_t));
	self.stage_of_call = zeroed(scratch, self.main_call_count, sizeof(uint32_t));
	self.placements = zeroed(scratch, trace->node_count, sizeof(struct placement));
	trace->sites = grown(&snapshot->pool, trace->sites, trace->site_count,
			     sizeof(*trace->sites), count, 0);
	trace->nodes = zeroed(scratch, count, sizeof(*trace->nodes));
	trace->node_count = trace->call_count = 0;
	add_fixed_stages(&self);
	self.staged_call_count = stage_place_calls(&self);
	stage_place_roots(&self);
	return self;
}

static size_t keep_inits_shorter_than(uint64_t ns, struct stage *stages, size_t count)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i++)
		if (stages[i].role != STAGE_INIT || stages[i].end_ns - stages[i].start_ns < ns)
			stages[kept++] = stages[i];
	return kept;
}

void stages_add(struct tgpi_snapshot *snapshot, struct stage *stages, size_t count)
{
	add_main_thread(snapshot);

	struct tgpi_trace *trace = snapshot->trace;
	struct tgpi_pool *pool = &snapshot->pool, scratch = { 0 };
	struct merger self = begin_merging(snapshot, stages, count, &scratch);
	size_t kept = keep_inits_shorter_than(stage_shortest_doubtful_ns(&self), stages, count);

	if (kept < count) {
		*trace = self.old;
		self = begin_merging(snapshot, stages, kept, &scratch);
	}
	add_traced_nodes(&self, pool);
	merge_calls(&self, pool);
	if (!trace->has_timeline)
		trace->call_count = 0;
	stage_settle_times(trace);
	tgpi_pool_free(&scratch);
}
