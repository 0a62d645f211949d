/* The syntax of -Xperf. Parsing changes nothing. */
#ifndef TGPI_RUNTIME_PERF_SETTINGS_H
#define TGPI_RUNTIME_PERF_SETTINGS_H

#include "base/span.h"
#include <stdint.h>
#include <string.h>

#define TGPI_MAX_HISTOGRAM_CHOICES 64

struct tgpi_perf_settings {
	bool off;
	bool help;
	bool keep;
	struct tgpi_span directory;	/* points into the option */
	uint32_t depth;			/* 0 if it is not given */
	uint64_t ring_size;		/* 0 if it is not given */
	struct tgpi_span log_directory; /* points into the option */
	struct tgpi_span profile;	/* points into the option */

	bool has_timeline_size;
	bool has_shortest;
	uint64_t timeline_size;
	uint64_t shortest_ns;
	uint64_t journal_size; /* 0 if it is not given */
	uint32_t call_depth;   /* 0 if it is not given */
	uint32_t nodes;	       /* 0 if it is not given */

	size_t histogram_count;
	struct tgpi_span histograms[TGPI_MAX_HISTOGRAM_CHOICES]; /* point into the options */
};

static inline bool tgpi_is_perf_option(const char *word)
{
	return strncmp(word, "-Xperf", strlen("-Xperf")) == 0;
}

/* Add what @option says to @settings. Return: what is wrong with it, or NULL. */
const char *tgpi_perf_settings_parse(const char *option, struct tgpi_perf_settings *settings);

#endif
