/* Choosing calls by name, depth and time, as uftrace's -F, -N, -D and -t do. */
#ifndef TGPI_ANALYSIS_FILTER_H
#define TGPI_ANALYSIS_FILTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Names or globs. */
struct tgpi_patterns {
	size_t count;
	const char **texts;
};

/* A zeroed filter keeps everything. */
struct tgpi_filter {
	struct tgpi_patterns only;  /* -F: these, and what they call */
	struct tgpi_patterns never; /* -N: neither these nor what they call; it wins over -F */
	uint32_t depth;		    /* -D: levels, counted anew from each match of -F; 0 for all */
	uint64_t shortest_ns;	    /* -t */
};

/* A C++ @name also matches by the part before its parameters. */
bool tgpi_pattern_matches(const char *pattern, const char *name);
bool tgpi_patterns_match(const struct tgpi_patterns *patterns, const char *name);

#endif
