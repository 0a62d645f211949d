/* One process can be in several files: its kept region, its exit profile, and links to either. */
#ifndef TOOLS_COMMON_TWINS_H
#define TOOLS_COMMON_TWINS_H

#include <tagperf/snapshot.h>

struct filed_process {
	const struct tgp_snapshot *process; /* NULL to leave it out */
	const char *path;
	bool is_spare; /* the result: another file has the process */
};

void twins_find(struct filed_process *files, size_t count);

#endif
