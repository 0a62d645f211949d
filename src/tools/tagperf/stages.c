#include "tools/tagperf/stages.h"

#include "analysis/selection.h"
#include "tools/common/usage.h"
#include <stdlib.h>
#include <string.h>

/* Far more than the loader's clock and the region's differ by. */
#define CLOCK_SLACK_NS 100000

/* What is known of a node that was traced. */
struct placement {
	uint32_t home; /* for a root, the stage of its last call; TGPI_NO_INDEX for none */
	bool is_on_timeline;
	uint32_t copy; /* stands for its calls in copy_stage, which is not its root's home */
	uint32_t copy_stage;
};

/* The new nodes are the stages but for dlopen, then the traced ones, then the rest. */
struct merger {
	struct tgpi_trace *trace;
	struct tgpi_trace old; /* its nodes go at add_traced_nodes(), and its calls as they merge */
	const struct stage *stages;
	size_t stage_count;
	uint32_t *node_of_stage;
	uint32_t first_traced;
	size_t main_call_count;
	size_t staged_call_count;
	uint32_t *stage_of_call;
	struct placement *placements;
};

static bool is_main_root(const struct tgpi_trace *trace, const struct tgpi_trace_node *node)
{
	return node->parent == TGPI_NO_INDEX && trace->threads[node->thread].is_main &&
	       !(node->flags & TGPI_CALL_UNPLACED);
}

uint32_t stages_find_main(const struct tgpi_trace *trace)
{
	for (uint32_t i = 0; i < trace->node_count; i++) {
		const struct tgpi_site *site = &trace->sites[trace->nodes[i].site];

		if (is_main_root(trace, &trace->nodes[i]) && site->kind == TGPI_SITE_FUNCTION &&
		    strcmp(site->name, "main") == 0)
			return i;
	}
	return TGPI_NO_INDEX;
}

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

static uint32_t add_node(struct tgpi_trace *trace, uint32_t parent, uint32_t site)
{
	trace->nodes[trace->node_count] =
		(struct tgpi_trace_node){ .parent = parent, .site = site };
	return (uint32_t)trace->node_count++;
}

/* Self times may wrap below zero on the way: settle_times() sees to that. */
static void count_call(struct tgpi_trace *trace, const struct tgpi_trace_call *call)
{
	struct tgpi_trace_node *node = &trace->nodes[call->node];

	node->calls++;
	node->flags |= call->flags;
	node->total_ns += call->duration_ns;
	node->self_ns += call->duration_ns;
	if (call->duration_ns > node->max_ns)
		node->max_ns = call->duration_ns;
	if (node->parent != TGPI_NO_INDEX)
		trace->nodes[node->parent].self_ns -= call->duration_ns;
}

static void uncount_call(struct tgpi_trace *trace, const struct tgpi_trace_call *call)
{
	struct tgpi_trace_node *node = &trace->nodes[call->node];

	node->calls -= node->calls > 0;
	node->total_ns -= call->duration_ns;
	node->self_ns -= call->duration_ns;
	if (node->parent != TGPI_NO_INDEX)
		trace->nodes[node->parent].self_ns += call->duration_ns;
}

static struct tgpi_trace_call call_of_stage(const struct stage *stage, uint32_t node)
{
	return (struct tgpi_trace_call){ .start_ns = stage->start_ns,
					 .duration_ns = stage->end_ns - stage->start_ns,
					 .node = node,
					 .flags = stage->is_open ? TGPI_CALL_OPEN : 0 };
}

static uint32_t add_stage_node(struct tgpi_trace *trace, const struct stage *stage, uint32_t parent)
{
	struct tgpi_trace_call call =
		call_of_stage(stage, add_node(trace, parent, (uint32_t)trace->site_count));

	trace->sites[trace->site_count++] = (struct tgpi_site){ .kind = TGPI_SITE_LOADER,
								.name = stage->name,
								.label = "",
								.file = "",
								.module = TGPI_NO_INDEX };
	count_call(trace, &call);
	return call.node;
}

/* Return: the node of the innermost of the first @count stages that is under way at @ns. */
static uint32_t stage_at(const struct merger *self, size_t count, uint64_t ns)
{
	while (count-- > 0)
		if (self->stages[count].role != STAGE_DLOPEN &&
		    self->stages[count].start_ns <= ns && ns < self->stages[count].end_ns)
			return self->node_of_stage[count];
	return TGPI_NO_INDEX;
}

static uint32_t stage_with_role(const struct merger *self, enum stage_role role)
{
	for (size_t i = 0; i < self->stage_count; i++)
		if (self->stages[i].role == role)
			return self->node_of_stage[i];
	return TGPI_NO_INDEX;
}

/* A call can start a microsecond into its stage, so it is placed by an instant well inside it. */
static uint64_t inside_ns(const struct tgpi_trace_call *call)
{
	return call->start_ns +
	       (call->duration_ns / 2 < CLOCK_SLACK_NS ? call->duration_ns / 2 : CLOCK_SLACK_NS);
}

/* Nested calls belong with their root's. Return: how many calls lie in a stage. */
static size_t place_calls(struct merger *self)
{
	uint32_t stage = TGPI_NO_INDEX;
	size_t staged = 0;

	for (size_t i = 0; i < self->main_call_count; i++) {
		const struct tgpi_trace_call *call = &self->old.calls[i];

		if (self->old.nodes[call->node].parent == TGPI_NO_INDEX) {
			stage = stage_at(self, self->stage_count, inside_ns(call));
			self->placements[call->node].home = stage;
			self->placements[call->node].is_on_timeline = true;
		}
		self->stage_of_call[i] = stage;
		staged += stage != TGPI_NO_INDEX;
	}
	return staged;
}

/* Nodes are in the order of their first calls, which places the roots that the timeline lacks. */
static void place_roots(struct merger *self)
{
	uint32_t constructors = stage_with_role(self, STAGE_CONSTRUCTORS);
	uint32_t run = stage_with_role(self, STAGE_RUN), main = stages_find_main(&self->old);
	uint32_t stage = run == TGPI_NO_INDEX && main == TGPI_NO_INDEX ? constructors : run;

	for (size_t i = self->old.node_count; i-- > 0;) {
		struct placement *placement = &self->placements[i];

		if (!is_main_root(&self->old, &self->old.nodes[i]) || i == main)
			placement->home = TGPI_NO_INDEX;
		else if (!placement->is_on_timeline)
			placement->home = stage;
		if (i == main || (placement->home != TGPI_NO_INDEX && placement->home != run))
			stage = constructors;
	}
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

/* Return: how much of the old call @index is left by the calls that start inside it. */
static uint64_t unclaimed_ns(const struct merger *self, size_t index)
{
	const struct tgpi_trace_call *call = &self->old.calls[index];
	const struct tgpi_trace_call *last = &self->old.calls[self->main_call_count - 1];
	uint64_t end_ns = call->start_ns + call->duration_ns, reached_ns = call->start_ns, ns = 0;

	for (const struct tgpi_trace_call *next = call + 1; next <= last && next->start_ns < end_ns;
	     next++) {
		ns += tgpi_less(next->start_ns, reached_ns);
		tgpi_raise(&reached_ns, next->start_ns + next->duration_ns);
	}
	return ns + tgpi_less(end_ns, reached_ns);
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

/* A root that was also called in an earlier stage is split, with all that is under it. */
static void move_to_stage(struct merger *self, struct tgpi_trace_call *call, size_t index)
{
	uint32_t stage = self->stage_of_call[index];
	const struct tgpi_trace_node *node = &self->trace->nodes[call->node];
	struct placement *placement = &self->placements[call->node - self->first_traced];
	bool is_root = node->parent == TGPI_NO_INDEX || node->parent < self->first_traced;
	const struct placement *above =
		is_root ? NULL : &self->placements[node->parent - self->first_traced];

	if (stage == placement->home || stage == TGPI_NO_INDEX ||
	    node->flags & TGPI_CALL_UNPLACED ||
	    (above && (!above->copy || above->copy_stage != stage)))
		return;
	if (!placement->copy || placement->copy_stage != stage) {
		placement->copy = add_node(self->trace, above ? above->copy : stage, node->site);
		placement->copy_stage = stage;
	}

	struct tgpi_trace_call counted = as_counted(self, index);

	uncount_call(self->trace, &counted);
	call->node = counted.node = placement->copy;
	count_call(self->trace, &counted);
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
	return (stage->role == STAGE_DLOPEN ? call->start_ns : inside_ns(call)) < placing_ns(stage);
}

static void keep_in_order(const struct tgpi_trace *trace, struct tgpi_trace_call *call)
{
	if (trace->call_count && call->start_ns < trace->calls[trace->call_count - 1].start_ns)
		call->start_ns = trace->calls[trace->call_count - 1].start_ns;
}

static void merge_main_calls(struct merger *self)
{
	struct tgpi_trace *trace = self->trace;
	size_t *open =
		allocated(calloc(self->main_call_count + self->stage_count + 1, sizeof(*open)));
	size_t depth = 0, next_stage = 0, next_call = 0;

	while (next_stage < self->stage_count || next_call < self->main_call_count) {
		const struct stage *stage = &self->stages[next_stage];
		struct tgpi_trace_call call;

		if (next_call < self->main_call_count &&
		    (next_stage == self->stage_count ||
		     comes_before(&self->old.calls[next_call], stage))) {
			call = self->old.calls[next_call];
			call.node += self->first_traced;
			move_to_stage(self, &call, next_call++);
		} else {
			call = call_of_stage(stage, self->node_of_stage[next_stage++]);
			if (stage->role == STAGE_DLOPEN && !can_place_dlopen(self, stage))
				continue;
			if (stage->role == STAGE_DLOPEN)
				call.node = add_stage_node(
					trace, stage,
					caller_at(trace, placing_ns(stage), open, &depth));
		}
		keep_in_order(trace, &call);
		open[depth++] = trace->call_count;
		trace->calls[trace->call_count++] = call;
	}
	free(open);
}

/* The old calls move up by one for each stage, so none is overwritten before it is read. */
static void merge_calls(struct merger *self, struct tgpi_pool *pool)
{
	struct tgpi_trace *trace = self->trace;

	trace->calls = shifted(pool, self->old.calls, self->old.call_count, sizeof(*trace->calls),
			       self->stage_count, self->stage_count, &trace->call_room);
	self->old.calls = trace->calls + self->stage_count;
	merge_main_calls(self);
	for (size_t i = self->main_call_count; i < self->old.call_count; i++) {
		trace->calls[trace->call_count] = self->old.calls[i];
		trace->calls[trace->call_count++].node += self->first_traced;
	}
}

/* The two clocks, and the timeline's rounding, can differ by a little. */
static void settle_times(struct tgpi_trace *trace)
{
	for (size_t i = 0; i < trace->node_count; i++) {
		struct tgpi_trace_node *node = &trace->nodes[i];

		if ((int64_t)node->total_ns < 0)
			node->total_ns = 0;
		if ((int64_t)node->self_ns < 0)
			node->self_ns = 0;
		if (node->max_ns > node->total_ns)
			node->max_ns = node->total_ns;
	}
}

static void add_fixed_stages(struct merger *self)
{
	for (size_t i = 0; i < self->stage_count; i++) {
		const struct stage *stage = &self->stages[i];

		if (stage->role != STAGE_DLOPEN)
			self->node_of_stage[i] = add_stage_node(self->trace, stage,
								stage_at(self, i, stage->start_ns));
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
	self.staged_call_count = place_calls(&self);
	place_roots(&self);
	return self;
}

/*
 * A root that the timeline lacks ran in some object's constructors, but in whose is unknown.
 * Return: the shortest stage that could hold one, if they would count twice; or else UINT64_MAX.
 */
static uint64_t shortest_doubtful_ns(const struct merger *self)
{
	uint32_t constructors = stage_with_role(self, STAGE_CONSTRUCTORS);
	uint64_t total_ns = 0, shortest_ns = UINT64_MAX;

	if (constructors == TGPI_NO_INDEX)
		return UINT64_MAX;
	for (size_t i = 0; i < self->old.node_count; i++) {
		if (self->placements[i].home != constructors || self->placements[i].is_on_timeline)
			continue;
		total_ns += self->old.nodes[i].total_ns;
		if (self->old.nodes[i].max_ns < shortest_ns)
			shortest_ns = self->old.nodes[i].max_ns;
	}
	return total_ns > self->trace->nodes[constructors].self_ns ? shortest_ns : UINT64_MAX;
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
	size_t kept = keep_inits_shorter_than(shortest_doubtful_ns(&self), stages, count);

	if (kept < count) {
		*trace = self.old;
		self = begin_merging(snapshot, stages, kept, &scratch);
	}
	add_traced_nodes(&self, pool);
	merge_calls(&self, pool);
	if (!trace->has_timeline)
		trace->call_count = 0;
	settle_times(trace);
	tgpi_pool_free(&scratch);
}
