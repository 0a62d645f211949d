/* The processes of a command that has ended, from the files that they left. */
#ifndef TAGPERF_RECORD_HARVEST_H
#define TAGPERF_RECORD_HARVEST_H

#include "analysis/recording.h"
#include "symbols/symbols.h"
#include "tools/common/launch.h"

struct harvest {
	struct tgpi_recording *run; /* for input_free() */
	/* Numbers of processes. */
	size_t helpers; /* left out: neither the command itself, nor with anything of their own */
	size_t running;
	size_t failures; /* reported on stderr */
};

struct harvest harvest_run(const struct launch *launch, int64_t end_unix_ns,
			   struct tgpi_symbols *symbols);

#endif
