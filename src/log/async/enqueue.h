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
				     const struct tgpi_statement *statement, uint64_t ticks)
{
	struct tgpi_queued *record = (void *)ring->write;

	record->size_and_level =
		(uint32_t)((char *)end - ring->write) << TGPI_RECORD_LEVEL_BITS | (uint32_t)level;
	record->tid = ring->tid;
	record->slots = slots;
	record->statement = statement;
	record->ticks = ticks;
	TGPI_STORE_RELEASE(ring->write, (char *)end);
}

/* Return: the slots that take the line, if all are asynchronous and keeping up; otherwise 0. */
static inline uint64_t tgpi_enqueue_slots(const struct tgpi_ring *ring,
					  const struct tgpi_statement *statement, int level)
{
	if (TGPI_UNLIKELY(!ring || ring->busy || !statement->format || !tgpi_level_is_valid(level)))
		return 0;

	uint64_t slots = TGPI_LOAD_ACQUIRE(statement->tagset->outputs[tgpi_level_rank(level)]);

	return TGPI_UNLIKELY(slots & ~TGPI_LOAD(tgpi_flowing.slots)) ? 0 : slots;
}

static inline void tgpi_prefetch_for_writing(const char *address)
{
#ifdef __x86_64__
	/* Compilers emit it only for a named CPU, but every 64-bit one accepts it. */
	__asm__("prefetchw (%0)" : : "r"(address));
#else
	__builtin_prefetch(address, 1);
#endif
}

static inline uint64_t *tgpi_ring_next_words(const struct tgpi_ring *ring)
{
	return ((struct tgpi_queued *)(void *)ring->write)->words;
}

/*
 * Both queue a statement's @arguments, and keep errno. After either has, the caller must call
 * tgpi_background_notice_record(). Return: false if the line has to go another way.
 */
bool tgpi_enqueue_arguments(const struct tgpi_statement *statement, int level,
			    const uint64_t *arguments);

/* The common case alone, so that it calls nothing and saves no register. */
__attribute__((always_inline)) static inline bool
tgpi_enqueue_quickly(const struct tgpi_statement *statement, int level, const uint64_t *arguments)
{
	struct tgpi_ring *ring = tgpi_own_ring;
	uint64_t slots = tgpi_enqueue_slots(ring, statement, level), *end = NULL;

	if (TGPI_UNLIKELY(!slots || tgpi_clock.source != TGPI_BEST_TICKS))
		return false;
	tgpi_ring_set_busy(ring, true);

	/* First, so that the copying runs in its shadow. */
	uint64_t ticks = tgpi_ticks_from(TGPI_BEST_TICKS);

	/* The consumer's core was the last to have these lines. */
	tgpi_prefetch_for_writing(ring->write + 8 * TGPI_CACHE_LINE);
	if (TGPI_LIKELY(ring->write < ring->limit))
		end = tgpi_capture_quickly(statement->format, arguments,
					   tgpi_ring_next_words(ring));
	if (TGPI_LIKELY(end))
		tgpi_ring_publish(ring, end, level, slots, statement, ticks);
	tgpi_ring_set_busy(ring, false);
	return end;
}

/* Queue a copy of @message for the asynchronous @slots. The caller has entered a guard. */
void tgpi_enqueue_message(uint64_t slots, const struct tgpi_message *message);

#endif
