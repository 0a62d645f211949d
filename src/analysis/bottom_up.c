#include "analysis/bottom_up.h"

#include "analysis/order.h"
#include "analysis/selection.h"
#include <errno.h>
#include <stdlib.h>

/*
 * Self time on its way up the call tree. Each caller owns a range of these, which it moves up a
 * level and shares out among its children. Those that meet at a node become one.
 */
struct tgpi_caller_path {
	uint32_t node;
	uint32_t key; /* the function of the child that it goes to */
	uint64_t calls;
	uint64_t time_ns;
};

static int compare_paths(const void *left, const void *right)
{
	const struct tgpi_caller_path *one = left, *other = right;

	return tgpi_order(one->key, other->key) ?: tgpi_order(one->node, other->node);
}

static int compare_callers(const void *left, const void *right)
{
	const struct tgpi_caller *one = left, *other = right;

	return tgpi_order(other->time_ns, one->time_ns) ?: tgpi_order(other->calls, one->calls)
	       ?: tgpi_order(one->function, other->function);
}

static struct tgpi_caller *append(struct tgpi_bottom_up *tree)
{
	if (tree->node_count == tree->capacity) {
		size_t capacity = 2 * tree->capacity + 64;
		struct tgpi_caller *nodes =
			capacity < UINT32_MAX ? reallocarray(tree->nodes, capacity, sizeof(*nodes))
					      : NULL;

		if (!nodes)
			return NULL;
		tree->nodes = nodes;
		tree->capacity = capacity;
	}
	return &tree->nodes[tree->node_count++];
}

static void add_path(struct tgpi_bottom_up *tree, struct tgpi_caller *caller,
		     struct tgpi_caller_path path)
{
	struct tgpi_caller_path *end = tree->paths + caller->first_path + caller->path_count;
	uint32_t flags = caller->is_group ? 0 : tree->analysis->nodes[path.node].flags;

	caller->calls += path.calls;
	caller->time_ns += path.time_ns;
	caller->flags = ((caller->flags | flags) & ~TGPI_CALL_INLINED) | (caller->flags & flags);
	if (caller->path_count && end[-1].node == path.node) {
		end[-1].calls += path.calls;
		end[-1].time_ns += path.time_ns;
	} else {
		*end = path;
		caller->path_count++;
	}
}

/* Append a caller for each key among the paths. */
static int share_out(struct tgpi_bottom_up *tree, uint32_t first, uint32_t count, bool are_groups)
{
	uint32_t first_caller = tree->node_count;
	struct tgpi_caller *caller = NULL;

	qsort(tree->paths + first, count, sizeof(*tree->paths), compare_paths);
	for (uint32_t i = first; i < first + count; i++) {
		if (!caller || caller->function != tree->paths[i].key) {
			caller = append(tree);
			if (!caller)
				return -ENOMEM;
			*caller = (struct tgpi_caller){ .function = tree->paths[i].key,
							.flags = TGPI_CALL_INLINED,
							.first_path = i,
							.is_group = are_groups };
		}
		add_path(tree, caller, tree->paths[i]);
	}
	if (caller)
		qsort(tree->nodes + first_caller, tree->node_count - first_caller, sizeof(*caller),
		      compare_callers);
	return 0;
}

static bool starts_path(const struct tgpi_analysis *analysis, const struct tgpi_call_node *node)
{
	return (node->times.calls || node->times.self_ns) &&
	       (!analysis->options.stop_at || tgpi_is_stop(analysis, node->function));
}

int tgpi_bottom_up_start(const struct tgpi_analysis *analysis, struct tgpi_bottom_up *tree)
{
	bool has_groups = analysis->options.roots != TGPI_ROOTS_NONE;
	struct tgpi_caller_path *paths = calloc(analysis->node_count + 1, sizeof(*paths));
	uint32_t count = 0;

	*tree = (struct tgpi_bottom_up){ .analysis = analysis, .paths = paths };
	if (!paths)
		return -ENOMEM;
	for (uint32_t i = 0; i < analysis->node_count; i++) {
		const struct tgpi_call_node *node = &analysis->nodes[i];
		uint32_t key = has_groups && node->depth ? paths[node->parent].key : node->function;

		paths[i] =
			(struct tgpi_caller_path){ i, key, node->times.calls, node->times.self_ns };
	}
	for (uint32_t i = 0; i < analysis->node_count; i++)
		if (starts_path(analysis, &analysis->nodes[i]))
			paths[count++] = paths[i];

	int rc = share_out(tree, 0, count, has_groups);

	tree->root_count = tree->node_count;
	return rc;
}

/* Return: how many of @caller's paths go on. They are now at the start of its range. */
static uint32_t move_up(struct tgpi_bottom_up *tree, const struct tgpi_caller *caller)
{
	const struct tgpi_call_node *nodes = tree->analysis->nodes;
	uint32_t top_depth = tree->analysis->options.roots != TGPI_ROOTS_NONE;
	struct tgpi_caller_path *paths = tree->paths + caller->first_path;
	uint32_t count = 0;

	for (uint32_t i = 0; i < caller->path_count; i++) {
		struct tgpi_caller_path path = paths[i];

		if (!caller->is_group) {
			if (nodes[path.node].depth <= top_depth)
				continue;
			path.node = nodes[path.node].parent;
		}
		path.key = nodes[path.node].function;
		paths[count++] = path;
	}
	return count;
}

int tgpi_bottom_up_expand(struct tgpi_bottom_up *tree, uint32_t node)
{
	struct tgpi_caller *caller = &tree->nodes[node];
	uint32_t first_child = tree->node_count;

	if (caller->is_expanded)
		return 0;
	caller->is_expanded = true;

	int rc = share_out(tree, caller->first_path, move_up(tree, caller), false);

	tree->nodes[node].first_child = first_child;
	tree->nodes[node].child_count = tree->node_count - first_child;
	return rc;
}

void tgpi_bottom_up_free(struct tgpi_bottom_up *tree)
{
	free(tree->nodes);
	free(tree->paths);
	*tree = (struct tgpi_bottom_up){ 0 };
}
