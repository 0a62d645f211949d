/*
 * The outputs as asynchronous logging sees them. Lines for an output that is not ready wait in its
 * own backlog, so it holds up no other. Only the one who is draining delivers.
 */
#ifndef TGPI_LOG_ASYNC_SINK_H
#define TGPI_LOG_ASYNC_SINK_H

#include "base/compiler.h"
#include "log/outputs/output.h"

/* Atomic. The asynchronous slots that a statement may queue for with no further thought. */
extern struct tgpi_flowing {
	_Alignas(TGPI_CACHE_LINE) uint64_t slots; /* every statement reads it: a line of its own */
} tgpi_flowing __attribute__((visibility("hidden")));

/* Any thread may ask. An output is congested while its backlog is full. */
uint64_t tgpi_sink_async_slots(void);
uint64_t tgpi_sink_stalling_slots(void);
uint64_t tgpi_sink_congested_slots(void);

/* Count @message as dropped, for a notice in each of @slots and in the region. */
void tgpi_sink_drop(uint64_t slots, const struct tgpi_message *message);

/* For the configuring thread. Statements take the slow path until the next round. */
void tgpi_sink_set_modes(uint64_t async_slots, uint64_t stalling_slots);

/* The rest is for the one who is draining. */

/* Send every statement down the slow path, for good. */
void tgpi_sink_stop_flowing(void);

/* The last output stays locked until tgpi_sink_settle(), for the lines that follow. */
void tgpi_sink_deliver(uint64_t slots, const struct tgpi_message *message);

/*
 * The same for a @message with no text yet, which is formatted straight into the backlog.
 * Return: false, having done nothing, unless it makes one plain line for one output.
 */
bool tgpi_sink_deliver_captured(uint64_t slots, const struct tgpi_message *message,
				const struct tgpi_format *format, const uint64_t *words);

/*
 * Write what the outputs will take without waiting. @written_slots gets those that have taken
 * anything since the last call. Return: the slots that have a backlog.
 */
uint64_t tgpi_sink_settle(uint64_t *written_slots);

/* The same as tgpi_sink_deliver(), for what is logged during it. */
void tgpi_sink_deliver_from_callback(uint64_t slots, const struct tgpi_message *message);

/* Where the backlogs ended when they were last settled. Other threads may add to them for ever. */
struct tgpi_sink_mark {
	uint64_t bytes[TGPI_MAX_OUTPUTS];
};

void tgpi_sink_mark(struct tgpi_sink_mark *mark);

/* Return: those of @slots that have not written up to @mark. */
uint64_t tgpi_sink_behind(const struct tgpi_sink_mark *mark, uint64_t slots);

/* From now on no callback is called, and no lock is waited for without a limit. */
void tgpi_sink_set_crashing(bool crashing);

void tgpi_sink_after_fork_in_child(void);

#endif
