/* Putting the stages of a process into the tree and the timeline of its main thread. */
#ifndef TAGPERF_RECORD_STAGES_H
#define TAGPERF_RECORD_STAGES_H

#include "snapshot/model.h"
#include "snapshot/trace.h"

enum stage_role {
	STAGE_PLAIN,
	STAGE_CONSTRUCTORS,
	STAGE_INIT,   /* the constructors of one of the program's objects */
	STAGE_RUN,    /* from main to the end */
	STAGE_DLOPEN, /* lies in whichever stage or traced call was under way, and holds nothing */
};

struct stage {
	const char *name; /* in the snapshot's pool, or static */
	enum stage_role role;
	uint64_t start_ns;
	uint64_t end_ns;
	bool is_open;
};

/* Return: the root that is a traced main(), or TGPI_NO_INDEX. */
uint32_t stages_find_main(const struct tgpi_trace *trace);

/*
 * @stages nest, and are sorted by start, the outer one first. What was traced during one goes
 * under it. @stages is overwritten.
 */
void stages_add(struct tgpi_snapshot *snapshot, struct stage *stages, size_t count);

#endif
