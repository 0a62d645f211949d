#include "documents/functions_callers.h"

#include "analysis/order.h"
#include "analysis/selection.h"
#include "base/clock.h"
#include "snapshot/map.h"
#include <errno.h>

/* A level of the walk. */
struct frame {
	uint32_t function; /* the nearest that is shown, or TGPI_NO_INDEX */
	uint32_t edge;	   /* the one that this level holds open, plus 1 */
};

struct finder {
	struct tgpi_array *edges;
	uint64_t *hooks_ns;
	struct tgpi_map numbers; /* of the edges, each plus 1 */
	const struct tgpi_trace_node *nodes;
	struct tgpi_node_selection selection;
	struct frame *frames; /* by depth, after one for what lies above the roots */
};

static struct tgpi_call_edge *edge_numbered(const struct finder *finder, uint32_t number)
{
	return (struct tgpi_call_edge *)finder->edges->items + number - 1;
}

/* Return: 0 for want of memory. */
static uint32_t number_edge(struct finder *finder, uint32_t callee, uint32_t caller)
{
	uint32_t known = (uint32_t)tgpi_map_get(&finder->numbers, callee, caller);
	struct tgpi_call_edge edge = { .callee = callee, .caller = caller };

	if (known)
		return known;
	if (!tgpi_array_add(finder->edges, &edge, sizeof(edge)) ||
	    !tgpi_map_put(&finder->numbers, callee, caller, finder->edges->count))
		return 0;
	return finder->edges->count;
}

static int enter(struct finder *finder, uint32_t index)
{
	const struct tgpi_selected *own = &finder->selection.nodes[index];
	struct frame *frame = &finder->frames[own->depth + 1];
	uint32_t caller = frame[-1].function;

	*frame = (struct frame){ own->verdict == TGPI_SHOWN ? own->function : caller, 0 };
	if (own->verdict != TGPI_SHOWN)
		return 0;
	finder->hooks_ns[own->function] +=
		tgpi_ticks_between(own->total_ns, finder->nodes[index].total_ns);
	if (caller == TGPI_NO_INDEX)
		return 0;
	frame->edge = number_edge(finder, own->function, caller);
	if (!frame->edge)
		return -ENOMEM;

	struct tgpi_call_edge *edge = edge_numbered(finder, frame->edge);

	edge->calls += own->stands_in ? 0 : finder->nodes[index].calls;
	edge->total_ns += edge->activations++ ? 0 : own->total_ns;
	return 0;
}

/* Leave what ends with @index. Return: the next node, depth first, or TGPI_NO_INDEX. */
static uint32_t advance(struct finder *finder, uint32_t index)
{
	uint32_t next = finder->selection.nodes[index].first_child;

	for (; next == TGPI_NO_INDEX && index != TGPI_NO_INDEX;
	     index = finder->nodes[index].parent) {
		const struct tgpi_selected *own = &finder->selection.nodes[index];
		uint32_t edge = finder->frames[own->depth + 1].edge;

		if (edge)
			edge_numbered(finder, edge)->activations--;
		next = own->next_sibling;
	}
	return next;
}

static int walk(struct finder *finder)
{
	finder->frames[0].function = TGPI_NO_INDEX;
	for (uint32_t i = finder->selection.first_root; i != TGPI_NO_INDEX; i = advance(finder, i))
		if (enter(finder, i) < 0)
			return -ENOMEM;
	return 0;
}

static int add_process(struct finder *finder, const struct tgpi_analysis *analysis, size_t process)
{
	if (tgpi_select_nodes(analysis, process, analysis->options.filter.shortest_ns,
			      &finder->selection) < 0)
		return -ENOMEM;
	finder->nodes = analysis->processes[process]->trace->nodes;
	finder->frames = calloc((size_t)finder->selection.depth_count + 1, sizeof(*finder->frames));

	int rc = finder->frames ? walk(finder) : -ENOMEM;

	free(finder->frames);
	free(finder->selection.nodes);
	return rc;
}

static int compare_edges(const void *left, const void *right)
{
	const struct tgpi_call_edge *one = left, *other = right;

	return tgpi_order(one->callee, other->callee) ?: tgpi_order(other->total_ns, one->total_ns)
		?: tgpi_order(one->caller, other->caller);
}

int tgpi_find_callers(const struct tgpi_analysis *analysis, struct tgpi_array *edges,
		      uint64_t *hooks_ns)
{
	struct finder finder = { .edges = edges };
	int rc = 0;

	finder.hooks_ns = hooks_ns;
	for (size_t i = 0; rc == 0 && i < analysis->process_count; i++)
		rc = add_process(&finder, analysis, i);
	if (edges->count)
		qsort(edges->items, edges->count, sizeof(struct tgpi_call_edge), compare_edges);
	tgpi_map_free(&finder.numbers);
	return rc;
}
