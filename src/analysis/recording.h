/* What the profiler's views read: the processes of a profile, or one that is live. */
#ifndef TGPI_ANALYSIS_RECORDING_H
#define TGPI_ANALYSIS_RECORDING_H

#include "snapshot/model.h"
#include "snapshot/trace.h"

struct tgpi_recording {
	uint32_t run_count;
	/* By run, then by start. Each has a trace, and each of its sites has a name. */
	size_t process_count;
	struct tgpi_snapshot **processes;
};

#endif
