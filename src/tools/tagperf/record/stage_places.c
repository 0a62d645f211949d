/* Finding the stage that each traced call and root belongs in. */
#include "tools/tagperf/record/stage_merger.h"
#include <string.h>

/* Far more than the loader's clock and the region's differ by. */
#define CLOCK_SLACK_NS 100000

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

uint32_t stage_at(const struct merger *self, size_t count, uint64_t ns)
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

uint64_t stage_inside_ns(const struct tgpi_trace_call *call)
{
	return call->start_ns +
	       (call->duration_ns / 2 < CLOCK_SLACK_NS ? call->duration_ns / 2 : CLOCK_SLACK_NS);
}

size_t stage_place_calls(struct merger *self)
{
	uint32_t stage = TGPI_NO_INDEX;
	size_t staged = 0;

	for (size_t i = 0; i < self->main_call_count; i++) {
		const struct tgpi_trace_call *call = &self->old.calls[i];

		tgpi_prefetch_node(self->old.nodes, call, self->old.calls + self->main_call_count);
		if (self->old.nodes[call->node].parent == TGPI_NO_INDEX) {
			stage = stage_at(self, self->stage_count, stage_inside_ns(call));
			self->placements[call->node].home = stage;
			self->placements[call->node].is_on_timeline = true;
		}
		self->stage_of_call[i] = stage;
		staged += stage != TGPI_NO_INDEX;
	}
	return staged;
}

void stage_place_roots(struct merger *self)
{
	uint32_t constructors = stage_with_role(self, STAGE_CONSTRUCTORS);
	uint32_t run = stage_with_role(self, STAGE_RUN), main = stages_find_main(&self->old);
	uint32_t stage = run == TGPI_NO_INDEX && main == TGPI_NO_INDEX ? constructors : run;

	for (size_t root = self->root_count; root-- > 0;) {
		uint32_t i = self->roots[root];
		struct placement *placement = &self->placements[i];

		if (!is_main_root(&self->old, &self->old.nodes[i]) || i == main)
			placement->home = TGPI_NO_INDEX;
		else if (!placement->is_on_timeline)
			placement->home = stage;
		if (i == main || (placement->home != TGPI_NO_INDEX && placement->home != run))
			stage = constructors;
	}
}

uint64_t stage_shortest_doubtful_ns(const struct merger *self)
{
	uint32_t constructors = stage_with_role(self, STAGE_CONSTRUCTORS);
	uint64_t total_ns = 0, shortest_ns = UINT64_MAX;

	if (constructors == TGPI_NO_INDEX)
		return UINT64_MAX;
	for (size_t root = 0; root < self->root_count; root++) {
		uint32_t i = self->roots[root];

		if (self->placements[i].home != constructors || self->placements[i].is_on_timeline)
			continue;
		total_ns += self->old.nodes[i].total_ns;
		if (self->old.nodes[i].max_ns < shortest_ns)
			shortest_ns = self->old.nodes[i].max_ns;
	}
	return total_ns > self->trace->nodes[constructors].self_ns ? shortest_ns : UINT64_MAX;
}
