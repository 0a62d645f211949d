/* Who calls each function. Unlike a tree's rows, this does not depend on how recursion is folded.
 */
#ifndef TGPI_DOCUMENTS_FUNCTIONS_CALLERS_H
#define TGPI_DOCUMENTS_FUNCTIONS_CALLERS_H

#include "analysis/analysis.h"
#include "snapshot/array.h"

/* All calls of one function by another. */
struct tgpi_call_edge {
	uint32_t callee;
	uint32_t caller;
	uint64_t calls;
	uint64_t total_ns;    /* no time is in it twice */
	uint32_t activations; /* private */
};

/*
 * Add them to @edges by callee, and then the largest first. Add to each function's item of
 * @hooks_ns what was taken out of its calls. Return: 0 or -ENOMEM.
 */
int tgpi_find_callers(const struct tgpi_analysis *analysis, struct tgpi_array *edges,
		      uint64_t *hooks_ns);

#endif
