/* The callers' side of asynchronous logging. */
#ifndef TGPI_LOG_ASYNC_ENQUEUE_H
#define TGPI_LOG_ASYNC_ENQUEUE_H

#include "base/clock.h"
#include "log/async/background.h"
#include "log/async/capture.h"
#include "log/async/sink.h"
#include "log/tags/tagset.h"

static inline void tgpi_ring_set_busy(struct tgpi_ring *ring, bool busy)
{
	TGPI_SIGNAL_FENCE();
	ring->busy = busy;
	TGPI_SIGNAL_FENCE();
}

/* Finish the record at write, which ends at @end, and show it to the consumer. */
static inline void tgpi_ring_publish(struct tgpi_ring *ring, void *end, int level, uint64_t slots,
				     const struct tgpi_statement *statement)
{
	struct tgpi_queued *record = (void *)ring->write;

	record->size_and_level =
		(uint32_t)((char *)end - ring->write) << TGPI_RECORD_LEVEL_BITS | (uint32_t)level;
	record->tid = ring->tid;
	record->slots = slots;
	record->statement = statement;
	record->ticks = tgpi_ticks();
	TGPI_STORE_RELEASE(ring->write, (char *)end);
}

/* Return: whether there is room before the ring's limit now. Keeps errno. */
bool tgpi_enqueue_renew_limit(struct tgpi_ring *ring);

/*
 * The fast path: queue the arguments, if every output that takes the line is asynchronous and
 * keeping up. Return: false, with nothing queued, in any other case. Keeps errno.
 */
__attribute__((always_inline)) static inline bool
tgpi_enqueue_arguments(const struct tgpi_statement *statement, int level, va_list arguments)
{
	struct tgpi_ring *ring = tgpi_own_ring;
	uint64_t slots = tgpi_tagset_outputs(statement->tagset, level), *end = NULL;

	if (!ring || ring->busy || !statement->format || !slots ||
	    slots & ~TGPI_LOAD(tgpi_flowing_slots))
		return false;
	tgpi_ring_set_busy(ring, true);
	if (TGPI_LIKELY(ring->write < ring->limit) || tgpi_enqueue_renew_limit(ring))
		end = tgpi_capture(statement->format, arguments,
				   ((struct tgpi_queued *)(void *)ring->write)->words, ring->limit);
	if (TGPI_LIKELY(end))
		tgpi_ring_publish(ring, end, level, slots, statement);
	tgpi_ring_set_busy(ring, false);
	tgpi_background_notice_record();
	return end;
}

/* Queue a copy of @message for the asynchronous @slots. The caller has entered a guard. */
void tgpi_enqueue_message(uint64_t slots, const struct tgpi_message *message);

#endif
