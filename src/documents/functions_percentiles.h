/* The percentiles of each function's calls, where they can be known. */
#ifndef TGPI_DOCUMENTS_FUNCTIONS_PERCENTILES_H
#define TGPI_DOCUMENTS_FUNCTIONS_PERCENTILES_H

#include "analysis/analysis.h"

#define TGPI_PERCENTILE_COUNT 3

/* The 50th, 90th and 99th. */
struct tgpi_percentiles {
	const char *source; /* "histogram", "timeline", or NULL if none is known */
	bool is_known[TGPI_PERCENTILE_COUNT];
	uint64_t ns[TGPI_PERCENTILE_COUNT];
};

/* @hooks_ns and the zeroed @out are by function. Return: 0 or -ENOMEM. */
int tgpi_find_percentiles(const struct tgpi_analysis *analysis, const uint64_t *hooks_ns,
			  struct tgpi_percentiles *out);

#endif
