#include "analysis/inlining.h"

#include "analysis/order.h"
#include <errno.h>

struct branch {
	uint32_t descendants;
	uint32_t next_row; /* for a child */
	uint32_t child_depth;
};

/* The root has the branch 0, and the decisions have those that follow. */
static uint32_t parent_branch(const struct tgpi_compilation *compilation,
			      const struct tgpi_inlining *decision)
{
	return decision->parent == TGPI_NO_INDEX
		       ? 0
		       : decision->parent - compilation->first_inlining + 1;
}

/* Parents come first, so one pass backwards sizes the subtrees, and one forwards places them. */
struct tgpi_inlining_row *tgpi_inlining_rows(const struct tgpi_compiler_events *events,
					     const struct tgpi_compilation *compilation)
{
	size_t count = compilation->inlining_count, first = compilation->first_inlining;
	struct branch *branches = calloc(count + 1, sizeof(*branches));
	struct tgpi_inlining_row *rows = branches ? calloc(count + 1, sizeof(*rows)) : NULL;

	for (size_t i = count; rows && i--;)
		branches[parent_branch(compilation, &events->inlinings[first + i])].descendants +=
			branches[i + 1].descendants + 1;
	for (size_t i = 0; rows && i < count; i++) {
		const struct tgpi_inlining *decision = &events->inlinings[first + i];
		struct branch *parent = &branches[parent_branch(compilation, decision)];
		struct branch *own = &branches[i + 1];

		rows[parent->next_row] =
			(struct tgpi_inlining_row){ decision, parent->child_depth };
		own->next_row = parent->next_row + 1;
		own->child_depth = parent->child_depth + 1;
		parent->next_row += own->descendants + 1;
	}
	free(branches);
	return rows;
}

int tgpi_refusals_add(struct tgpi_refusals *refusals, const struct tgpi_compiler_events *events,
		      const struct tgpi_compilation *compilation)
{
	for (size_t i = 0; i < compilation->inlining_count; i++) {
		const struct tgpi_inlining *decision =
			&events->inlinings[compilation->first_inlining + i];

		if (decision->succeeded)
			continue;

		struct tgpi_refusal first = { decision->reason, 1 },
				    *known = refusals->reasons.items;
		uint32_t index = tgpi_number_of(&refusals->numbering, decision->reason);

		if (index < refusals->reasons.count)
			known[index].count++;
		else if (index == TGPI_NO_INDEX ||
			 !tgpi_array_add(&refusals->reasons, &first, sizeof(first)))
			return -ENOMEM;
	}
	return 0;
}

static int compare_refusals(const void *left, const void *right)
{
	const struct tgpi_refusal *one = left, *other = right;

	return tgpi_order(other->count, one->count) ?: strcmp(one->reason, other->reason);
}

void tgpi_refusals_sort(struct tgpi_refusals *refusals)
{
	if (refusals->reasons.count)
		qsort(refusals->reasons.items, refusals->reasons.count, sizeof(struct tgpi_refusal),
		      compare_refusals);
}

void tgpi_refusals_free(struct tgpi_refusals *refusals)
{
	free(refusals->reasons.items);
	tgpi_numbering_free(&refusals->numbering);
}
