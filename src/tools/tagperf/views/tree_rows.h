/* The part of a call tree, top-down or bottom-up, that is worth showing. */
#ifndef TAGPERF_VIEWS_TREE_ROWS_H
#define TAGPERF_VIEWS_TREE_ROWS_H

#include "analysis/analysis.h"

#define CHOOSE_THRESHOLD (-1.0)

struct tree_shape {
	bool is_bottom_up;
	uint32_t levels;  /* 0 for all, unless a bottom-up tree lacks the room */
	double threshold; /* a percentage of the whole, or CHOOSE_THRESHOLD */
	size_t room;	  /* the rows that a chosen threshold aims to stay within */
};

struct tree_row {
	uint32_t function;     /* TGPI_NO_INDEX for the sum of the hidden ones */
	uint32_t hidden_count; /* how many those are */
	uint32_t parent;       /* a row, or TGPI_NO_INDEX */
	uint32_t depth;
	uint32_t flags;
	bool is_cut;		      /* its children have no rows */
	struct tgpi_call_times times; /* bottom-up, only calls and total_ns */
};

struct tree_rows {
	size_t count;
	struct tree_row *rows; /* depth first; free() it */
	double threshold;
	uint64_t whole_ns; /* of all roots */
};

struct tree_rows tree_rows_choose(const struct tgpi_analysis *analysis,
				  const struct tree_shape *shape);

#endif
