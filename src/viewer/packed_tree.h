/*
 * A whole top-down tree, for sources/packed_tree.js. Numbers are unsigned LEB128.
 *
 * It starts with the counts of nodes, roots and functions, the total, and whether the roots are
 * groups. Columns follow: two for the functions and seven for the nodes, as packed_tree.c lists
 * them. The titles come last, as valid UTF-8 with a NUL after each.
 */
#ifndef TGPI_VIEWER_PACKED_TREE_H
#define TGPI_VIEWER_PACKED_TREE_H

#include "analysis/analysis.h"
#include <stdio.h>

/* Return: 0 or -ENOMEM. */
int tgpi_pack_tree(FILE *out, const struct tgpi_analysis *analysis);

#endif
