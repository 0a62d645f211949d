/* What one look at several processes gave. */
#ifndef TGPI_QUERY_SAMPLE_H
#define TGPI_QUERY_SAMPLE_H

#include <tagperf/snapshot.h>

struct tgpi_sample {
	const struct tgp_snapshot *now;
	const struct tgp_snapshot *before; /* NULL the first time */
	const struct tgpi_trace *trace;	   /* of now; NULL unless it was asked for */
	bool is_repeated;		   /* the process had ended by the time before */
	bool is_stale;			   /* this look failed, so now is from an earlier one */
	uint64_t elapsed_ns;		   /* since the look before, by the monotonic clock */
};

struct tgpi_samples {
	const struct tgpi_sample *items;
	size_t count;
};

#endif
