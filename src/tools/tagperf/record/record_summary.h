/* What a recording holds and lacks, in a few lines on stderr. */
#ifndef TAGPERF_RECORD_RECORD_SUMMARY_H
#define TAGPERF_RECORD_RECORD_SUMMARY_H

#include "snapshot/model.h"

/* Of the first run, but for the number of runs. It starts zeroed. */
struct record_summary {
	uint32_t runs;
	uint32_t earlier_runs; /* that the profile had before these */
	size_t processes;
	size_t helpers; /* left out, since they had only their time before main */
	size_t threads;
	uint64_t function_calls;
	uint64_t scope_calls;
	uint64_t compiler_events;
	uint64_t overhead_ps;
	bool has_timeline;
	uint64_t timeline_calls;
	uint64_t dropped_below_ns; /* 0 unless a timeline was full */
	bool lacks_callers;
	bool has_losses;
};

void record_summary_add(struct record_summary *summary, const struct tgpi_snapshot *process);

void record_summary_print(const struct record_summary *summary, const char *path, size_t size);

#endif
