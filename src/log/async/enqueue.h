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

/* Show the consumer the @record at write, which ends at @end and lacks only its first fields. */
static inline void tgpi_ring_publish(struct tgpi_ring *ring, struct tgpi_queued *record, void *end,
				     int level)
{
	record->size_and_level = (uint32_t)((char *)end - (char *)record)
					 << TGPI_RECORD_LEVEL_BITS |
				 (uint32_t)level;
	record->tid = ring->tid;
	TGPI_STORE_RELEASE(ring->write, (char *)end);
}

/* Whether all of @slots are asynchronous and keeping up. */
static inline bool tgpi_slots_flow(uint64_t slots)
{
	return !(slots & ~TGPI_LOAD(tgpi_flowing.slots));
}

static inline void tgpi_prefetch_for_writing(const char *address)
{
#ifdef __x86_64__
	/* Compilers emit it only for a named CPU, but every 64-bit one accepts it. */
	__asm__("prefetchw %0" : : "m"(*address));
#else
	__builtin_prefetch(address, 1);
#endif
}

/* Queue a statement's @arguments. Keeps errno. Return: false if the line has to go another way. */
bool tgpi_enqueue_arguments(const struct tgpi_statement *statement, int level,
			    const uint64_t *arguments);

/*
 * The common case of that alone: it calls nothing, and reads the site but not its statement.
 * After it has queued, the caller must call tgpi_background_notice_record().
 */
__attribute__((always_inline)) static inline bool
tgpi_enqueue_quickly(const struct tgp_log_site_ *site, uint32_t shape, const uint64_t *arguments,
		     unsigned int count)
{
	struct tgpi_ring *ring = tgpi_own_ring;

	if (TGPI_UNLIKELY(!ring || ring->busy))
		return false;
	tgpi_ring_set_busy(ring, true);

	const struct tgp_tagset *tagset = TGPI_LOAD(site->private_);
	struct tgpi_queued *record = (void *)ring->write;
	uint64_t *end = NULL;

	if (TGPI_LIKELY((char *)record < TGPI_LOAD_ACQUIRE(ring->limit))) {
		uint64_t slots = TGPI_LOAD_ACQUIRE(tagset->outputs[tgpi_shape_rank(shape)]);

		record->slots = slots;
		if (TGPI_LIKELY(tgpi_slots_flow(slots)))
			end = tgpi_capture_quickly(shape, arguments, count, record->words);
	}
	if (TGPI_LIKELY(end)) {
		/* The consumer's core was the last to have these lines. */
		tgpi_prefetch_for_writing((char *)record + 16 * TGPI_CACHE_LINE);
		tgpi_prefetch_for_writing((char *)record + 17 * TGPI_CACHE_LINE);
		record->statement = TGPI_LOAD(site->statement_);
		record->ticks = tgpi_ticks_from(TGPI_BEST_TICKS);
		tgpi_ring_publish(ring, record, end, tgpi_shape_level(shape));
	}
	tgpi_ring_set_busy(ring, false);
	return end;
}

/* Queue a copy of @message for the asynchronous @slots. The caller has entered a guard. */
void tgpi_enqueue_message(uint64_t slots, const struct tgpi_message *message);

#endif
