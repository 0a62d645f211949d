/* The merger's drafts, summed and put in the order of analysis.h. */
#include "analysis/merge.h"

#include "analysis/order.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define UNRANKED UINT32_MAX

struct sibling {
	uint64_t total_ns;
	uint32_t rank;
	uint32_t draft;
};

static int compare_siblings(const void *left, const void *right)
{
	const struct sibling *one = left, *other = right;

	return tgpi_order(one->rank, other->rank) ?: tgpi_order(other->total_ns, one->total_ns)
	       ?: tgpi_order(one->draft, other->draft);
}

/* Backwards, so each draft comes after its children. */
static void sum_drafts(struct tgpi_merger *merger, struct tgpi_call_node *top)
{
	for (uint32_t i = merger->draft_count; i--;) {
		struct tgpi_call_node *node = &merger->drafts[i].node;
		struct tgpi_call_node *parent =
			node->parent == TGPI_NO_INDEX ? top : &merger->drafts[node->parent].node;

		node->times.total_ns += node->times.self_ns;
		if (node->times.max_ns > node->times.total_ns)
			node->times.max_ns = node->times.total_ns;
		parent->times.total_ns += node->times.total_ns;
		parent->child_count++;
	}
}

/* Drafts were made in order of time, which is the order to read the loader's stages in. */
static uint32_t rank_outermost(const struct tgpi_merger *merger, uint32_t index)
{
	const struct tgpi_draft *draft = &merger->drafts[index];
	const struct tgpi_function *function = &merger->analysis->functions[draft->node.function];

	if (draft->rank)
		return draft->rank;
	if (function->kind == TGPI_SITE_LOADER)
		return index;
	return strcmp(function->name, "main") == 0 ? UNRANKED - 1 : UNRANKED;
}

/* Each draft's first_child becomes the place of its children in @siblings. */
static void gather_siblings(struct tgpi_merger *merger, struct tgpi_call_node *top,
			    struct sibling *siblings)
{
	const struct tgpi_function *functions = merger->analysis->functions;
	uint32_t placed = top->child_count;

	top->child_count = 0;
	for (uint32_t i = 0; i < merger->draft_count; i++) {
		struct tgpi_call_node *node = &merger->drafts[i].node;
		struct tgpi_call_node *parent =
			node->parent == TGPI_NO_INDEX ? top : &merger->drafts[node->parent].node;
		bool is_outermost =
			parent == top || functions[parent->function].kind == TGPI_SITE_GROUP;

		siblings[parent->first_child + parent->child_count++] =
			(struct sibling){ node->times.total_ns,
					  is_outermost ? rank_outermost(merger, i) : UNRANKED, i };
		node->first_child = placed;
		placed += node->child_count;
		node->child_count = 0;
	}
}

static void append_children(const struct tgpi_merger *merger, struct sibling *siblings,
			    struct tgpi_call_node *parent, uint32_t parent_index)
{
	struct tgpi_analysis *analysis = merger->analysis;
	struct sibling *children = siblings + parent->first_child;

	if (parent->child_count > 1)
		qsort(children, parent->child_count, sizeof(*children), compare_siblings);
	parent->first_child = analysis->node_count;
	for (uint32_t i = 0; i < parent->child_count; i++) {
		struct tgpi_call_node *node = &analysis->nodes[analysis->node_count++];

		*node = merger->drafts[children[i].draft].node;
		node->parent = parent_index;
		node->depth = parent_index == TGPI_NO_INDEX ? 0 : parent->depth + 1;
	}
}

int tgpi_merger_lay_out(struct tgpi_merger *merger)
{
	struct tgpi_analysis *analysis = merger->analysis;
	struct tgpi_call_node top = { 0 };
	struct sibling *siblings =
		tgpi_pool_alloc(&merger->pool, merger->draft_count, sizeof(*siblings));

	analysis->nodes = tgpi_pool_alloc(&analysis->pool, merger->draft_count, sizeof(top));
	if (!siblings || !analysis->nodes)
		return -ENOMEM;
	sum_drafts(merger, &top);
	gather_siblings(merger, &top, siblings);
	append_children(merger, siblings, &top, TGPI_NO_INDEX);
	analysis->root_count = top.child_count;
	for (uint32_t i = 0; i < analysis->node_count; i++)
		append_children(merger, siblings, &analysis->nodes[i], i);
	return 0;
}
