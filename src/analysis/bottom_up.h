/*
 * The call tree turned over: each function with its self time, and under it the callers through
 * which that time was spent. In full it has a node for every caller of every path, so it grows a
 * level at a time, where it is asked to.
 */
#ifndef TGPI_ANALYSIS_BOTTOM_UP_H
#define TGPI_ANALYSIS_BOTTOM_UP_H

#include "analysis/analysis.h"

/* Its calls and time are those of the function at the top, by way of this path. */
struct tgpi_caller {
	uint32_t function;
	uint32_t flags; /* TGPI_CALL_INLINED if all of it is; the others if any is */
	uint64_t calls;
	uint64_t time_ns;
	bool is_expanded;
	uint32_t first_child; /* children lie together, largest first */
	uint32_t child_count;
	uint32_t first_path; /* the rest is private */
	uint32_t path_count;
	bool is_group;
};

/* If the analysis has roots by thread or scope, so has this, with the functions under them. */
struct tgpi_bottom_up {
	const struct tgpi_analysis *analysis;
	uint32_t root_count; /* they come first */
	uint32_t node_count;
	struct tgpi_caller *nodes;
	size_t capacity;
	struct tgpi_caller_path *paths;
};

/* @analysis needs its tree. Return: 0 or -ENOMEM. Free @tree in either case. */
int tgpi_bottom_up_start(const struct tgpi_analysis *analysis, struct tgpi_bottom_up *tree);

/* Give @node its children, unless it has them. The nodes may move. Return: 0 or -ENOMEM. */
int tgpi_bottom_up_expand(struct tgpi_bottom_up *tree, uint32_t node);

void tgpi_bottom_up_free(struct tgpi_bottom_up *tree);

#endif
