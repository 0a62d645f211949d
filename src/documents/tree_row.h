/* The rows of a tree, alike in either direction. */
#ifndef TGPI_DOCUMENTS_TREE_ROW_H
#define TGPI_DOCUMENTS_TREE_ROW_H

#include "documents/tree.h"

/* Siblings, whose ids follow one another in natural order. */
struct tgpi_level {
	uint32_t first;
	uint32_t count;
};

struct tgpi_row {
	const struct tgpi_function *function;
	uint32_t flags;
	struct tgpi_call_times times; /* bottom-up, only the calls and the total */
};

struct tgpi_row_place {
	uint32_t id;
	uint32_t parent;
};

/* Return: 0, -ENOENT or -ENOMEM. */
int tgpi_level_below(struct tgpi_row_tree *tree, uint32_t parent, struct tgpi_level *level);

struct tgpi_row tgpi_row_at(const struct tgpi_row_tree *tree, uint32_t id);

/* The document of @row_count rows, out of @count. Return: 0 or -ENOMEM. */
int tgpi_print_rows(FILE *out, struct tgpi_row_tree *tree, const struct tgpi_row_place *rows,
		    size_t row_count, uint64_t count);

#endif
