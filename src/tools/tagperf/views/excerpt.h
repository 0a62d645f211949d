/* A line of a source on a terminal, and where a place in it shows. */
#ifndef TAGPERF_VIEWS_EXCERPT_H
#define TAGPERF_VIEWS_EXCERPT_H

#include "analysis/source_places.h"

/* A zeroed one has shown nothing. */
struct excerpt {
	const struct tgpi_function_source *source;
	size_t start; /* the bytes that were shown */
	size_t end;
	bool lacks_start; /* of the line */
};

/*
 * Print @place's line, or the part of a long one around it, unless that is what @excerpt showed
 * last. Then start a line with a marker under the place.
 */
void excerpt_mark(struct excerpt *excerpt, const struct tgpi_source_place *place);

#endif
