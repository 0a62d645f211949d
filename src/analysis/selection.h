/* What the options make of each node of one process. */
#ifndef TGPI_ANALYSIS_SELECTION_H
#define TGPI_ANALYSIS_SELECTION_H

#include "analysis/functions.h"

enum tgpi_verdict {
	TGPI_OUTSIDE, /* hidden, as are all its callers */
	TGPI_CHARGED, /* hidden, and part of a caller's self time */
	TGPI_SHOWN,
};

struct tgpi_selected {
	uint64_t self_ns;
	uint64_t total_ns;
	uint64_t max_ns;
	uint32_t function;
	uint32_t holder; /* by code: the function that its code lies in */
	uint32_t depth;	 /* in the trace, from 0 */
	uint32_t levels; /* since the last match of -F */
	uint32_t first_child;
	uint32_t next_sibling;
	uint8_t verdict;
	uint8_t matches;       /* of its own name and its callers' */
	bool is_inlined;       /* and shown as such */
	bool stands_in;	       /* an inlined call under the name of a holder that was not traced */
	bool is_filtered;      /* hidden by the filter */
	bool is_within_holder; /* by code, it is no call at all */
};

struct tgpi_node_selection {
	struct tgpi_selected *nodes; /* one for each of the trace's; free() it */
	uint32_t first_root;
	uint32_t depth_count;
	uint64_t outside_ns;
	uint64_t charged_ns;
	uint64_t traced_calls;
	uint64_t overhead_ns;
	uint64_t removed_ns;
	uint64_t upkeep_ns;
};

/* Find which patterns each function matches. Return: 0 or -ENOMEM. */
int tgpi_selection_prepare(struct tgpi_analysis *analysis);

bool tgpi_is_stop(const struct tgpi_analysis *analysis, uint32_t function);

/* @shortest_ns takes the place of the filter's. Return: 0 or -ENOMEM. */
int tgpi_select_nodes(const struct tgpi_analysis *analysis, size_t process, uint64_t shortest_ns,
		      struct tgpi_node_selection *selection);

#endif
