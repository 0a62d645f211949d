#include "tools/tagperf/record/stages.h"

#include "tools/common/usage.h"
#include "tools/tagperf/record/stage_merger.h"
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

/* Return: @items if they have *@room for @count, or else a new and empty array that has. */
static void *with_room(struct tgpi_pool *pool, void *items, size_t size, size_t count, size_t *room)
{
	if (*room && count <= *room)
		return items;
	*room = count;
	return zeroed(pool, count, size);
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

/* The old nodes move up past the stages', from the last one on, since that may be in place. */
static void add_traced_nodes(struct merger *self, struct tgpi_pool *pool)
{
	struct tgpi_trace *trace = self->trace;
	uint32_t first = self->first_traced = (uint32_t)trace->node_count;
	struct tgpi_trace_node *nodes =
		with_room(pool, self->old.nodes, sizeof(*nodes),
			  self->old.node_count + self->stage_count + self->staged_call_count,
			  &trace->node_room);

	for (size_t i = self->old.node_count; i-- > 0;) {
		uint32_t parent = self->old.nodes[i].parent;

		nodes[first + i] = self->old.nodes[i];
		nodes[first + i].parent = parent == TGPI_NO_INDEX ? parent : first + parent;
	}
	self->old.nodes = NULL;
	trace->nodes = memcpy(nodes, trace->nodes, first * sizeof(*nodes));
	trace->node_count += self->old.node_count;
	for (size_t i = 0; i < self->root_count; i++) {
		struct tgpi_trace_node *root = &nodes[first + self->roots[i]];

		root->parent = self->placements[self->roots[i]].home;
		if (root->parent != TGPI_NO_INDEX)
			nodes[root->parent].self_ns -= root->total_ns;
	}
}

/* The old calls move up by one for each stage, so none is overwritten before it is read. */
static void merge_calls(struct merger *self, struct tgpi_pool *pool)
{
	struct tgpi_trace *trace = self->trace;

	trace->calls = with_room(pool, self->old.calls, sizeof(*trace->calls),
				 self->old.call_count + self->stage_count, &trace->call_room);
	if (self->old.call_count)
		memmove(trace->calls + self->stage_count, self->old.calls,
			self->old.call_count * sizeof(*trace->calls));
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

/* They come first. */
static size_t count_main_calls(const struct tgpi_trace *trace)
{
	size_t low = 0, high = trace->call_count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (trace->nodes[trace->calls[middle].node].thread == 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void list_roots(struct merger *self)
{
	self->roots = zeroed(self->scratch, self->old.node_count, sizeof(*self->roots));
	for (uint32_t i = 0; i < self->old.node_count; i++)
		if (self->old.nodes[i].parent == TGPI_NO_INDEX)
			self->roots[self->root_count++] = i;
}

/* Add the stages' nodes, and find the home of each root. */
static struct merger begin_merging(struct tgpi_snapshot *snapshot, const struct stage *stages,
				   size_t count, struct tgpi_pool *scratch)
{
	struct tgpi_trace *trace = snapshot->trace;
	struct merger self = { .trace = trace,
			       .old = *trace,
			       .scratch = scratch,
			       .stages = stages,
			       .stage_count = count };

	self.main_call_count = count_main_calls(trace);
	list_roots(&self);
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
