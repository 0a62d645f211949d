/* Adding nodes to a tree, and moving time between them. */
#include "tools/tagperf/record/stage_merger.h"

uint32_t stage_add_node(struct tgpi_trace *trace, uint32_t parent, uint32_t site)
{
	trace->nodes[trace->node_count] =
		(struct tgpi_trace_node){ .parent = parent, .site = site };
	return (uint32_t)trace->node_count++;
}

void stage_count_call(struct tgpi_trace *trace, const struct tgpi_trace_call *call)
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

void stage_uncount_call(struct tgpi_trace *trace, const struct tgpi_trace_call *call)
{
	struct tgpi_trace_node *node = &trace->nodes[call->node];

	node->calls -= node->calls > 0;
	node->total_ns -= call->duration_ns;
	node->self_ns -= call->duration_ns;
	if (node->parent != TGPI_NO_INDEX)
		trace->nodes[node->parent].self_ns += call->duration_ns;
}

struct tgpi_trace_call stage_as_call(const struct stage *stage, uint32_t node)
{
	return (struct tgpi_trace_call){ .start_ns = stage->start_ns,
					 .duration_ns = stage->end_ns - stage->start_ns,
					 .node = node,
					 .flags = stage->is_open ? TGPI_CALL_OPEN : 0 };
}

uint32_t stage_add_own_node(struct tgpi_trace *trace, const struct stage *stage, uint32_t parent)
{
	struct tgpi_trace_call call =
		stage_as_call(stage, stage_add_node(trace, parent, (uint32_t)trace->site_count));

	trace->sites[trace->site_count++] = (struct tgpi_site){ .kind = TGPI_SITE_LOADER,
								.name = stage->name,
								.label = "",
								.file = "",
								.module = TGPI_NO_INDEX };
	stage_count_call(trace, &call);
	return call.node;
}

void stage_settle_times(struct tgpi_trace *trace)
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
