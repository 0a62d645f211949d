/* The document of functions in parts, which share the work of finding what is in them. */
#ifndef TGPI_DOCUMENTS_FUNCTIONS_H
#define TGPI_DOCUMENTS_FUNCTIONS_H

#include "analysis/analysis.h"
#include "snapshot/array.h"
#include <stdio.h>

struct tgpi_details {
	const struct tgpi_analysis *analysis;
	struct tgpi_array edges;
	uint32_t *first_edges;		      /* by function, and one for the end */
	struct tgpi_percentiles *percentiles; /* by function */
};

/* Return: 0 or -ENOMEM. Free @details in either case. */
int tgpi_details_find(const struct tgpi_analysis *analysis, struct tgpi_details *details);
void tgpi_details_free(struct tgpi_details *details);

/* At most @count functions from the index @first; of those, only @title's unless that is NULL. */
void tgpi_print_details(FILE *out, const struct tgpi_details *details, uint32_t first,
			uint32_t count, const char *title);

#endif
