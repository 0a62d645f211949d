#include "tools/tagperf/common/scope_trace.h"

#include "snapshot/trace.h"
#include "tools/common/usage.h"

/* Each node gets a site of its own: the views tell sites apart by name. */
static void add_node(struct tgpi_trace *trace, const struct tgp_node *node, uint32_t parent)
{
	trace->nodes[trace->node_count++] = (struct tgpi_trace_node){
		.parent = parent,
		.site = (uint32_t)trace->site_count,
		.flags = (node->times.open ? TGPI_CALL_OPEN : 0) |
			 (node->unplaced ? TGPI_CALL_UNPLACED : 0),
		.calls = node->times.count,
		.total_ns = node->times.total_ns,
		.self_ns = node->times.self_ns,
		.max_ns = node->times.max_ns,
	};
	trace->sites[trace->site_count++] = (struct tgpi_site){
		.kind = TGPI_SITE_SCOPE,
		.name = node->timer->name,
		.label = node->label ? node->label : "",
		.file = "",
		.module = TGPI_NO_INDEX,
	};
}

void scope_trace_add(struct tgpi_snapshot *snapshot)
{
	const struct tgp_node *const *nodes = snapshot->view.nodes;
	size_t count = snapshot->view.node_count;
	struct tgpi_pool *pool = &snapshot->pool;
	struct tgpi_trace *trace = allocated(tgpi_pool_alloc(pool, 1, sizeof(*trace)));

	*trace = (struct tgpi_trace){
		.sites = allocated(tgpi_pool_alloc(pool, count, sizeof(*trace->sites))),
		.nodes = allocated(tgpi_pool_alloc(pool, count, sizeof(*trace->nodes))),
		.threads = allocated(tgpi_pool_alloc(pool, 1, sizeof(*trace->threads))),
		.thread_count = 1,
		.filters = "",
		.wait_status = -1,
	};
	trace->threads->name = "";
	for (uint32_t i = 0; i < count; i++) {
		uint32_t parent = i ? i - 1 : TGPI_NO_INDEX;

		while (parent != TGPI_NO_INDEX && nodes[parent] != nodes[i]->parent)
			parent = trace->nodes[parent].parent;
		add_node(trace, nodes[i], parent);
	}
	snapshot->trace = trace;
}
