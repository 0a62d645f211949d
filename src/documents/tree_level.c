/* A part of one level, in the order asked for. */
#include "documents/tree_row.h"

#include "analysis/order.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct sibling {
	uint64_t figure;
	const char *title; /* NULL unless that is the key */
	uint32_t id;
};

static struct sibling sibling_at(const struct tgpi_row_tree *tree, uint32_t id,
				 enum tgpi_row_key key)
{
	struct tgpi_row row = tgpi_row_at(tree, id);
	const uint64_t figures[] = {
		[TGPI_BY_CALLS] = row.times.calls,
		[TGPI_BY_TOTAL] = row.times.total_ns,
		[TGPI_BY_SELF] = row.times.self_ns,
		[TGPI_BY_AVERAGE] = tree->is_bottom_up ? 0 : tgpi_average_ns(&row.times),
		[TGPI_BY_MAX] = row.times.max_ns,
	};

	return (struct sibling){ figures[key], key == TGPI_BY_TITLE ? row.function->title : NULL,
				 id };
}

static int compare_siblings(const void *left, const void *right)
{
	const struct sibling *one = left, *other = right;

	return (one->title ? strcmp(one->title, other->title)
			   : tgpi_order(other->figure, one->figure))
		       ?: tgpi_order(one->id, other->id);
}

/* The ids of @rows come as those of the natural order. Return: 0 or -ENOMEM. */
static int reorder(const struct tgpi_row_tree *tree, struct tgpi_level level, enum tgpi_row_key key,
		   struct tgpi_row_place *rows, uint32_t count)
{
	struct sibling *siblings = calloc((size_t)level.count + 1, sizeof(*siblings));

	if (!siblings)
		return -ENOMEM;
	for (uint32_t i = 0; i < level.count; i++)
		siblings[i] = sibling_at(tree, level.first + i, key);
	qsort(siblings, level.count, sizeof(*siblings), compare_siblings);
	for (uint32_t i = 0; i < count; i++)
		rows[i].id = siblings[rows[i].id - level.first].id;
	free(siblings);
	return 0;
}

int tgpi_print_level(FILE *out, struct tgpi_row_tree *tree, uint32_t parent,
		     struct tgpi_row_range range)
{
	struct tgpi_level level;
	int rc = tgpi_level_below(tree, parent, &level);

	if (rc < 0)
		return rc;

	uint32_t left = level.count > range.offset ? level.count - range.offset : 0;
	uint32_t count = left < range.limit ? left : range.limit;
	struct tgpi_row_place *rows = calloc((size_t)count + 1, sizeof(*rows));

	if (!rows)
		return -ENOMEM;
	for (uint32_t i = 0; i < count; i++) {
		uint32_t position = range.is_reversed ? left - 1 - i : range.offset + i;

		rows[i] = (struct tgpi_row_place){ level.first + position, parent };
	}
	if (range.key != TGPI_BY_NATURE)
		rc = reorder(tree, level, range.key, rows, count);
	if (rc == 0)
		rc = tgpi_print_rows(out, tree, rows, count, level.count);
	free(rows);
	return rc;
}
