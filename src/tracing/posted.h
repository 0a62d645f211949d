/*
 * Calls that are timed afterwards. What ran inside one already has its place in the trees, so it
 * becomes a sibling of those, and takes as self time only what nothing else has claimed.
 */
#ifndef TGPI_TRACING_POSTED_H
#define TGPI_TRACING_POSTED_H

#include "counters/entry.h"

/* The call that spans a posted one is among this many innermost ones, unless many have ended. */
#define TGPI_MARKED_FRAMES 4

struct __attribute__((may_alias)) tgpi_mark {
	uint64_t ticks;
	uint64_t spent; /* by the tracer */
	uintptr_t thread;
	uint32_t scope_depth;
	uint32_t call_depth;
	uint64_t scope_self_ticks[TGPI_MARKED_FRAMES]; /* so far, the innermost first */
	uint64_t call_self_ticks[TGPI_MARKED_FRAMES];
};

/* These keep errno. */
void tgpi_mark_take(struct tgpi_mark *mark);

/* Add a call of @timer from @mark until @now. Of two from one mark, the higher @level is inside. */
void tgpi_post_call(const struct tgpi_entry *timer, const struct tgpi_mark *mark, uint64_t now,
		    uint32_t level);

#endif
