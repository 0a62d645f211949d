/* A call tree in either direction, as documents of rows: see tagperf-api(7). */
#ifndef TGPI_DOCUMENTS_TREE_H
#define TGPI_DOCUMENTS_TREE_H

#include "analysis/bottom_up.h"
#include <stdio.h>

/* Set the first two members, and zero the rest. A row's id is good until this is freed. */
struct tgpi_row_tree {
	const struct tgpi_analysis *analysis;
	bool is_bottom_up;

	struct tgpi_bottom_up callers;
};

enum tgpi_row_key {
	TGPI_BY_NATURE,
	TGPI_BY_TITLE,
	TGPI_BY_CALLS,
	TGPI_BY_TOTAL,
	TGPI_BY_SELF,
	TGPI_BY_AVERAGE,
	TGPI_BY_MAX,
};

struct tgpi_row_range {
	enum tgpi_row_key key;
	bool is_reversed;
	uint32_t offset;
	uint32_t limit;
};

/* A @parent of TGPI_NO_INDEX stands for the roots. Return: 0, -ENOENT (no such row) or -ENOMEM. */
int tgpi_print_level(FILE *out, struct tgpi_row_tree *tree, uint32_t parent,
		     struct tgpi_row_range range);
int tgpi_print_subtree(FILE *out, struct tgpi_row_tree *tree, uint32_t parent, uint64_t min_ns,
		       uint32_t limit);
int tgpi_print_search(FILE *out, struct tgpi_row_tree *tree, const char *text, uint32_t limit);

void tgpi_row_tree_free(struct tgpi_row_tree *tree);

#endif
