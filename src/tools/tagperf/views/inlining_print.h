/* One compilation's inlining, as text or JSON. */
#ifndef TAGPERF_VIEWS_INLINING_PRINT_H
#define TAGPERF_VIEWS_INLINING_PRINT_H

#include "documents/decisions.h"

/* The tree's first @limit decisions, then the lines of source that make those calls. */
void print_decisions(const struct tgpi_chosen *chosen, uint64_t limit);

/* From @position in @inlining, which is NULL for the root, outwards. For JSON, adds a member. */
void print_stack(const struct tgpi_chosen *chosen, const struct tgpi_inlining *inlining,
		 int64_t position, bool json);

/* Return: whether @position is not known to be outside the source of @inlining. */
bool position_fits(const struct tgpi_chosen *chosen, const struct tgpi_inlining *inlining,
		   int64_t position);

#endif
