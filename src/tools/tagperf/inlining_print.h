/* One compilation's inlining, as text or JSON. */
#ifndef TAGPERF_INLINING_PRINT_H
#define TAGPERF_INLINING_PRINT_H

#include "analysis/source_places.h"

/* A compilation that is to be shown. */
struct chosen {
	const struct tgpi_compilation *compilation;
	struct tgpi_source_finder *finder; /* of its process, whose events it has */
	int32_t pid;
};

/* The tree's first @limit decisions, then the lines of source that make those calls. */
void print_decisions(const struct chosen *chosen, uint64_t limit);

/* Adds members, with a comma before them. */
void print_json_decisions(const struct chosen *chosen);

/* From @position in @inlining, which is NULL for the root, outwards. For JSON, adds a member. */
void print_stack(const struct chosen *chosen, const struct tgpi_inlining *inlining,
		 int64_t position, bool json);

/* Return: whether @position is not known to be outside the source of @inlining. */
bool position_fits(const struct chosen *chosen, const struct tgpi_inlining *inlining,
		   int64_t position);

#endif
