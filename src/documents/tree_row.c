#include "documents/tree_row.h"

#include "documents/json.h"
#include <errno.h>
#include <inttypes.h>

static int callers_below(struct tgpi_row_tree *tree, uint32_t parent, struct tgpi_level *level)
{
	struct tgpi_bottom_up *callers = &tree->callers;
	int rc = callers->analysis ? 0 : tgpi_bottom_up_start(tree->analysis, callers);

	if (rc == 0 && parent != TGPI_NO_INDEX)
		rc = parent < callers->node_count ? tgpi_bottom_up_expand(callers, parent)
						  : -ENOENT;
	/* A level that was left half made would give wrong figures later. */
	if (rc == -ENOMEM)
		tgpi_bottom_up_free(callers);
	if (rc < 0)
		return rc;
	if (parent == TGPI_NO_INDEX)
		*level = (struct tgpi_level){ 0, callers->root_count };
	else
		*level = (struct tgpi_level){ callers->nodes[parent].first_child,
					      callers->nodes[parent].child_count };
	return 0;
}

int tgpi_level_below(struct tgpi_row_tree *tree, uint32_t parent, struct tgpi_level *level)
{
	const struct tgpi_analysis *analysis = tree->analysis;

	if (tree->is_bottom_up)
		return callers_below(tree, parent, level);
	if (parent == TGPI_NO_INDEX)
		*level = (struct tgpi_level){ 0, analysis->root_count };
	else if (parent < analysis->node_count)
		*level = (struct tgpi_level){ analysis->nodes[parent].first_child,
					      analysis->nodes[parent].child_count };
	else
		return -ENOENT;
	return 0;
}

struct tgpi_row tgpi_row_at(const struct tgpi_row_tree *tree, uint32_t id)
{
	const struct tgpi_function *functions = tree->analysis->functions;

	if (tree->is_bottom_up) {
		const struct tgpi_caller *caller = &tree->callers.nodes[id];

		return (struct tgpi_row){ &functions[caller->function],
					  caller->flags,
					  { .calls = caller->calls, .total_ns = caller->time_ns } };
	}

	const struct tgpi_call_node *node = &tree->analysis->nodes[id];

	return (struct tgpi_row){ &functions[node->function], node->flags, node->times };
}

static int print_row(FILE *out, struct tgpi_row_tree *tree, struct tgpi_row_place place,
		     size_t index)
{
	struct tgpi_row row = tgpi_row_at(tree, place.id);
	bool is_top_down = !tree->is_bottom_up;
	struct tgpi_level children;
	int rc = tgpi_level_below(tree, place.id, &children);

	if (rc < 0)
		return rc;
	tgpi_print_titled(out, index, row.function);
	tgpi_print_number(out, "id", place.id);
	fprintf(out, ", \"parent\": %" PRId32, (int32_t)place.parent);
	tgpi_print_marks(out, row.flags);
	tgpi_print_number(out, "calls", row.times.calls);
	tgpi_print_optional(out, "recursive_calls", is_top_down, row.times.recursive_calls);
	tgpi_print_number(out, "total_ns", row.times.total_ns);
	tgpi_print_optional(out, "self_ns", is_top_down, row.times.self_ns);
	tgpi_print_optional(out, "average_ns", is_top_down, tgpi_average_ns(&row.times));
	tgpi_print_optional(out, "max_ns", is_top_down, row.times.max_ns);
	tgpi_print_boolean(out, "has_children", children.count);
	fputc('}', out);
	return 0;
}

int tgpi_print_rows(FILE *out, struct tgpi_row_tree *tree, const struct tgpi_row_place *rows,
		    size_t row_count, uint64_t count)
{
	int rc = 0;

	fprintf(out, "{\"total_ns\": %" PRIu64 ", \"count\": %" PRIu64 ", \"rows\": [",
		tree->analysis->total_ns, count);
	for (size_t i = 0; rc == 0 && i < row_count; i++)
		rc = print_row(out, tree, rows[i], i);
	fputs("\n]}\n", out);
	return rc;
}

void tgpi_row_tree_free(struct tgpi_row_tree *tree)
{
	tgpi_bottom_up_free(&tree->callers);
}
