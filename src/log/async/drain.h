/*
 * Taking the records out of all rings, oldest first. One thread drains at a time: mostly the
 * background thread, but also one that flushes. The caller has entered a guard.
 */
#ifndef TGPI_LOG_ASYNC_DRAIN_H
#define TGPI_LOG_ASYNC_DRAIN_H

#include "log/outputs/message.h"
#include <time.h>

/* How long the drain may stand still before it is given up on, where that is allowed. */
#define TGPI_DRAIN_PATIENCE_NS 500000000

struct tgpi_round {
	size_t bytes;		/* taken from the rings */
	bool has_more;		/* records that were newer than the round are left */
	uint64_t written_slots; /* outputs that took some bytes */
	uint64_t stuck_slots;	/* outputs that are not done with what they were given */
};

/* Return: false if this thread is draining already, or if @deadline (or NULL) has passed. */
bool tgpi_drain_begin(const struct timespec *deadline);
void tgpi_drain_end(void);

bool tgpi_is_draining(void);

/* Deliver all that was queued before this call, between the two above. */
struct tgpi_round tgpi_drain_round(void);

/* The same, and then @message, for a thread that has no ring. */
struct tgpi_round tgpi_drain_round_with(uint64_t slots, const struct tgpi_message *message);

/* Any thread may watch these. */
struct tgpi_drain_progress {
	uint64_t steps; /* rises with each record, and whenever an output takes some bytes */
	uint64_t rounds;
	uint64_t stuck_slots; /* after the last round */
	unsigned int waiting; /* threads in tgpi_drain_begin() */
};

struct tgpi_drain_progress tgpi_drain_progress(void);

/* The same as tgpi_drain_begin(), giving up once nothing moves. */
bool tgpi_drain_begin_unless_stuck(void);

void tgpi_drain_after_fork_in_child(void);

#endif
