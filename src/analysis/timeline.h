/* The calls, milestones and log lines of one run, in order of time. */
#ifndef TGPI_ANALYSIS_TIMELINE_H
#define TGPI_ANALYSIS_TIMELINE_H

#include "analysis/notes.h"

/* How many calls a file or a page takes, unless the user says otherwise. */
#define TGPI_DEFAULT_MAX_CALLS 100000u

enum tgpi_event_type {
	TGPI_EVENT_ENTER,
	TGPI_EVENT_LEAVE,
	TGPI_EVENT_MILESTONE,
	TGPI_EVENT_LINE,
};

/* A call that the options leave. */
struct tgpi_timed_call {
	uint64_t duration_ns; /* without the hooks' cost, unless the options keep it */
	const struct tgpi_site *site;
	uint32_t function;
	uint32_t flags;
	uint32_t depth;
	int32_t tid;
};

struct tgpi_event {
	uint64_t time_ns; /* as measured, from the start of the run's first process */
	uint32_t sequence;
	uint32_t process;
	uint32_t index; /* of the timeline's call, or of the process's milestone or line */
	enum tgpi_event_type type;
};

/* On each thread, entering and leaving nest. */
struct tgpi_timeline {
	uint32_t call_count;
	struct tgpi_timed_call *calls;
	uint32_t event_count;
	struct tgpi_event *events;
	uint32_t omitted_calls;	     /* by tgpi_timeline_keep_longest() */
	uint64_t longest_omitted_ns; /* of those */
};

/* Here -t applies to each call. Return: 0 or -ENOMEM. Free @timeline in either case. */
int tgpi_timeline_build(const struct tgpi_analysis *analysis, struct tgpi_timeline *timeline);
void tgpi_timeline_free(struct tgpi_timeline *timeline);

/*
 * Leave at most @max_calls calls: the longest, each with its callers. Milestones and lines stay.
 * Return: 0, or -ENOMEM with @timeline unchanged.
 */
int tgpi_timeline_keep_longest(struct tgpi_timeline *timeline, uint32_t max_calls);

/* Give the note "timeline_bounded", if calls were omitted. */
void tgpi_timeline_note_omitted(const struct tgpi_timeline *timeline, tgpi_note_taker *take,
				void *context);

#endif
