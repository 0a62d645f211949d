/*
 * The longest calls of all threads, in a bounded part of the region, and the record that describes
 * the trace. The caller holds the lock unless stated.
 */
#ifndef TGPI_TRACING_TIMELINE_H
#define TGPI_TRACING_TIMELINE_H

#include "base/compiler.h"
#include "base/trace_format.h"

#define TGPI_NO_TIMELINE UINT64_MAX

/* A thread's calls on their way to the timeline. Zeroed, it has no room yet. */
struct tgpi_stage {
	struct tgpi_call_slot *first;
	struct tgpi_call_slot *next;
	struct tgpi_call_slot *end;
	uint64_t flushes;
};

/* -Xperf:timeline and -Xperf:shortest. */
void tgpi_timeline_set_size(uint64_t bytes);
void tgpi_timeline_set_shortest(uint64_t ns);

/* Return: the ticks that a call must take to be kept, or TGPI_NO_TIMELINE. */
uint64_t tgpi_timeline_threshold(void);

/* Return: the region's record, appended if need be, or NULL if there is no room. */
struct tgpi_trace_record *tgpi_trace_record(void);

/* Make room in @stage, by moving its calls on. Return: false if there is no memory. */
bool tgpi_stage_flush(struct tgpi_stage *stage);

void tgpi_timeline_after_fork_in_child(void);

/* This needs no lock. */
static inline void tgpi_slot_fill(struct tgpi_call_slot *slot, const struct tgpi_call_slot *call)
{
	TGPI_STORE_RELEASE(slot->ticks, 0);
	TGPI_STORE_RELEASE(slot->start_ticks, call->start_ticks);
	TGPI_STORE_RELEASE(slot->spent, call->spent);
	TGPI_STORE_RELEASE(slot->node, call->node);
	TGPI_STORE_RELEASE(slot->ticks, call->ticks);
}

#endif
