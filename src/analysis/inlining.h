/* A compilation's decisions as a tree, and the reasons for refusals. */
#ifndef TGPI_ANALYSIS_INLINING_H
#define TGPI_ANALYSIS_INLINING_H

#include "analysis/numbering.h"
#include "snapshot/array.h"
#include "snapshot/compiler_events.h"

struct tgpi_inlining_row {
	const struct tgpi_inlining *decision;
	uint32_t depth; /* 0 for a call in the root */
};

/* Return: a row for each decision, depth first, to free(); or NULL for want of memory. */
struct tgpi_inlining_row *tgpi_inlining_rows(const struct tgpi_compiler_events *events,
					     const struct tgpi_compilation *compilation);

/* Return: the one that @decision goes into, or NULL for the root. */
static inline const struct tgpi_inlining *
tgpi_inlining_parent(const struct tgpi_compiler_events *events,
		     const struct tgpi_inlining *decision)
{
	return decision->parent == TGPI_NO_INDEX ? NULL : &events->inlinings[decision->parent];
}

struct tgpi_refusal {
	const char *reason;
	uint64_t count;
};

/* A zeroed one is empty. */
struct tgpi_refusals {
	struct tgpi_array reasons; /* of struct tgpi_refusal */
	struct tgpi_numbering numbering;
};

/* Return: 0 or -ENOMEM. */
int tgpi_refusals_add(struct tgpi_refusals *refusals, const struct tgpi_compiler_events *events,
		      const struct tgpi_compilation *compilation);

/* The commonest first. Nothing may be added afterwards. */
void tgpi_refusals_sort(struct tgpi_refusals *refusals);

void tgpi_refusals_free(struct tgpi_refusals *refusals);

#endif
