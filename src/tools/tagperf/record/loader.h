/* Time before main: what the audit module has noted, as the first nodes of each process. */
#ifndef TAGPERF_RECORD_LOADER_H
#define TAGPERF_RECORD_LOADER_H

#include "analysis/recording.h"
#include "tools/common/launch.h"

/* In $(pkglibdir), and in .libs of the build tree. Sanitized and 32-bit builds have none. */
#define LOADER_MODULE "libtagperf-audit.so"

#define LOADER_VARIABLES 2

/* Fill @out with "NAME=value" for a launch's environment, once for all runs. Free each. */
void loader_variables(const char *module_path, char *out[LOADER_VARIABLES]);

/*
 * @run holds the processes that @launch has left, each with a trace whose sites have their names.
 * Add their stages, and add a snapshot for each process that opened no region: run->processes is
 * from malloc() or NULL, and is left in the order of their start. @end_unix_ns is when the command
 * ended. A file that cannot be read is reported and left out.
 */
void loader_add_stages(const struct launch *launch, int64_t end_unix_ns,
		       struct tgpi_recording *run);

#endif
