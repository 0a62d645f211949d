/* The largest rows under a row, or among those that match, with what leads to them. */
#include "documents/tree_heap.h"

#include "base/span.h"
#include "documents/tree_row.h"
#include <errno.h>

struct choice {
	struct tgpi_row_tree *tree;
	struct tgpi_array seen; /* of struct sighting: parents first, and siblings in order */
	struct tgpi_array heap; /* a candidate's sequence is its index in seen */
};

struct sighting {
	struct tgpi_row_place place;
	uint32_t above; /* the sighting of its parent, or TGPI_NO_INDEX */
	bool is_chosen;
};

static struct sighting *sighting_at(const struct choice *choice, uint32_t index)
{
	return (struct sighting *)choice->seen.items + index;
}

static int see(struct choice *choice, struct sighting sighting, bool is_candidate)
{
	uint64_t total_ns = tgpi_row_at(choice->tree, sighting.place.id).times.total_ns;
	struct tgpi_candidate candidate = { total_ns, choice->seen.count };

	if (!tgpi_array_add(&choice->seen, &sighting, sizeof(sighting)))
		return -ENOMEM;
	return is_candidate ? tgpi_heap_add(&choice->heap, candidate) : 0;
}

/* Return: the id of the largest candidate, which is now chosen with its ancestors. */
static uint32_t choose_next(struct choice *choice)
{
	uint32_t index = tgpi_heap_take(&choice->heap).sequence;

	for (uint32_t i = index; i != TGPI_NO_INDEX && !sighting_at(choice, i)->is_chosen;
	     i = sighting_at(choice, i)->above)
		sighting_at(choice, i)->is_chosen = true;
	return sighting_at(choice, index)->place.id;
}

static int print_choice(FILE *out, const struct choice *choice, uint64_t count)
{
	struct tgpi_row_place *rows = calloc((size_t)choice->seen.count + 1, sizeof(*rows));
	size_t row_count = 0;

	if (!rows)
		return -ENOMEM;
	for (uint32_t i = 0; i < choice->seen.count; i++)
		if (sighting_at(choice, i)->is_chosen)
			rows[row_count++] = sighting_at(choice, i)->place;

	int rc = tgpi_print_rows(out, choice->tree, rows, row_count, count);

	free(rows);
	return rc;
}

static void free_choice(struct choice *choice)
{
	free(choice->seen.items);
	free(choice->heap.items);
}

static int see_large_children(struct choice *choice, uint32_t parent, uint64_t min_ns)
{
	struct tgpi_level level;
	int rc = tgpi_level_below(choice->tree, parent, &level);

	for (uint32_t i = 0; rc == 0 && i < level.count; i++) {
		struct sighting child = { { level.first + i, parent }, TGPI_NO_INDEX, false };

		if (tgpi_row_at(choice->tree, child.place.id).times.total_ns >= min_ns)
			rc = see(choice, child, true);
	}
	return rc;
}

int tgpi_print_subtree(FILE *out, struct tgpi_row_tree *tree, uint32_t parent, uint64_t min_ns,
		       uint32_t limit)
{
	struct choice choice = { .tree = tree };
	int rc = see_large_children(&choice, parent, min_ns);

	for (uint32_t i = 0; rc == 0 && i < limit && choice.heap.count; i++)
		rc = see_large_children(&choice, choose_next(&choice), min_ns);
	if (rc == 0)
		rc = print_choice(out, &choice, choice.seen.count);
	free_choice(&choice);
	return rc;
}

static bool title_holds(const char *title, struct tgpi_span text)
{
	for (size_t left = strlen(title); left >= text.length; title++, left--)
		if (tgpi_span_same_letters((struct tgpi_span){ title, text.length }, text))
			return true;
	return false;
}

/* @matches is by function. @above is the sighting of the parent. */
static int search_children(struct choice *choice, uint32_t above, const bool *matches)
{
	uint32_t parent = above == TGPI_NO_INDEX ? above : sighting_at(choice, above)->place.id;
	struct tgpi_level level;
	int rc = tgpi_level_below(choice->tree, parent, &level);

	for (uint32_t i = 0; rc == 0 && i < level.count; i++) {
		struct sighting child = { { level.first + i, parent }, above, false };
		const struct tgpi_function *function =
			tgpi_row_at(choice->tree, child.place.id).function;

		rc = see(choice, child, matches[function - choice->tree->analysis->functions]);
	}
	return rc;
}

static int search_tree(struct choice *choice, const bool *matches)
{
	const struct tgpi_row_tree *tree = choice->tree;
	int rc = search_children(choice, TGPI_NO_INDEX, matches);
	uint32_t group_count = tree->analysis->options.roots ? choice->seen.count : 0;

	for (uint32_t i = 0; rc == 0 && i < (tree->is_bottom_up ? group_count : choice->seen.count);
	     i++)
		rc = search_children(choice, i, matches);
	return rc;
}

int tgpi_print_search(FILE *out, struct tgpi_row_tree *tree, const char *text, uint32_t limit)
{
	const struct tgpi_analysis *analysis = tree->analysis;
	bool *matches = calloc((size_t)analysis->function_count + 1, sizeof(*matches));
	struct tgpi_span wanted = tgpi_span_of(text);
	struct choice choice = { .tree = tree };

	if (!matches)
		return -ENOMEM;
	for (uint32_t i = 0; i < analysis->function_count; i++)
		matches[i] = title_holds(analysis->functions[i].title, wanted);

	int rc = search_tree(&choice, matches);
	uint32_t count = choice.heap.count;

	for (uint32_t i = 0; rc == 0 && i < limit && i < count; i++)
		choose_next(&choice);
	if (rc == 0)
		rc = print_choice(out, &choice, count);
	free_choice(&choice);
	free(matches);
	return rc;
}
