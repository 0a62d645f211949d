#include "log/async/drain.h"

#include "base/clock.h"
#include "log/async/ring.h"
#include "log/async/sink.h"
#include "log/outputs/timestamp.h"

/* A record that claims to be further in the future has a bad clock, and is not waited for. */
#define MAX_TICKS_AHEAD (UINT64_C(1) << 28)

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static TGPI_THREAD_LOCAL bool draining;

/* The rings that have records, as a heap with the oldest record on top. */
struct cursor {
	uint64_t ticks;
	struct tgpi_ring *ring;
};
TGPI_LARGE static struct cursor heap[TGPI_MAX_THREADS];

static uint64_t latest_ns;
static struct tgpi_drain_progress progress; /* atomic */

/* The draining thread's own ring, put aside so that what a callback logs is not queued. */
static struct tgpi_ring *drainers_ring;

bool tgpi_drain_begin(const struct timespec *deadline)
{
	if (draining)
		return false;
	draining = true;
	TGPI_SIGNAL_FENCE();
	TGPI_FETCH_ADD(progress.waiting, 1);

	int error =
		deadline ? pthread_mutex_timedlock(&mutex, deadline) : pthread_mutex_lock(&mutex);

	TGPI_FETCH_ADD(progress.waiting, -1u);
	draining = !error;
	if (error)
		return false;
	drainers_ring = tgpi_own_ring;
	tgpi_own_ring = NULL;
	return true;
}

bool tgpi_drain_begin_unless_stuck(void)
{
	for (;;) {
		struct timespec deadline =
			tgpi_timespec_of(tgpi_clock_ns(CLOCK_REALTIME) + TGPI_DRAIN_PATIENCE_NS);
		uint64_t steps = TGPI_LOAD(progress.steps);

		if (tgpi_drain_begin(&deadline))
			return true;
		if (draining || TGPI_LOAD(progress.steps) == steps)
			return false;
	}
}

struct tgpi_drain_progress tgpi_drain_progress(void)
{
	uint64_t rounds = TGPI_LOAD_ACQUIRE(progress.rounds);

	return (struct tgpi_drain_progress){ TGPI_LOAD(progress.steps), rounds,
					     TGPI_LOAD(progress.stuck_slots),
					     TGPI_LOAD(progress.waiting) };
}

void tgpi_drain_end(void)
{
	tgpi_own_ring = drainers_ring;
	pthread_mutex_unlock(&mutex);
	TGPI_SIGNAL_FENCE();
	draining = false;
}

bool tgpi_is_draining(void)
{
	return draining;
}

static void sift_down(size_t count, size_t at)
{
	struct cursor moved = heap[at];

	for (size_t child; (child = 2 * at + 1) < count; at = child) {
		child += child + 1 < count && heap[child + 1].ticks < heap[child].ticks;
		if (moved.ticks <= heap[child].ticks)
			break;
		heap[at] = heap[child];
	}
	heap[at] = moved;
}

static size_t gather_rings(void)
{
	size_t count = 0;

	for (struct tgpi_ring *ring = tgpi_rings_first(); ring;
	     ring = (struct tgpi_ring *)ring->state.next) {
		ring->seen_write = TGPI_LOAD_ACQUIRE(ring->write);

		const struct tgpi_queued *record = ring->seen_write ? tgpi_ring_peek(ring) : NULL;

		if (record) {
			heap[count++] = (struct cursor){ record->ticks, ring };
			tgpi_ring_clear_the_way(ring);
		}
	}
	for (size_t at = count / 2; at > 0; at--)
		sift_down(count, at - 1);
	return count;
}

/*
 * A thread can be stopped between reading the clock and showing its record. Its statement had not
 * returned when the later lines were made, so it may have their time, and times never go back.
 */
static void stamp(struct tgpi_message *message, const struct tgpi_queued *record,
		  const struct tgpi_timebase *timebase)
{
	tgpi_timebase_convert(timebase, record->ticks, message);
	tgpi_timestamp_keep_rising(message, &latest_ns);
	message->tid = record->tid;
}

static void deliver_message(const struct tgpi_queued *record, const struct tgpi_timebase *timebase)
{
	const struct tgpi_queued_message *queued = (const void *)record->words;
	struct tgpi_message message = queued->message;

	stamp(&message, record, timebase);
	tgpi_sink_deliver(record->slots, &message);
	if (queued->mapping)
		tgpi_payload_unmap(queued->mapping, queued->mapped_size);
}

static void deliver_as_text(const struct tgpi_queued *record, struct tgpi_message *message,
			    struct tgpi_buffer *text)
{
	const struct tgpi_statement *statement = record->statement;

	text->length = 0;
	tgpi_message_finish_text(
		text,
		tgpi_format_captured(statement->format, record->words, text, TGPI_MAX_MESSAGE + 1),
		statement->format_text);
	message->file = statement->file;
	message->line = statement->line;
	message->text = (struct tgpi_span){ text->bytes, text->length };
	if (TGPI_UNLIKELY(text->failed))
		tgpi_sink_drop(record->slots, message);
	else
		tgpi_sink_deliver(record->slots, message);
	text->failed = false;
}

/* @message carries the process over from line to line. */
static void deliver_statement(const struct tgpi_queued *record,
			      const struct tgpi_timebase *timebase, struct tgpi_message *message,
			      struct tgpi_buffer *text)
{
	const struct tgpi_statement *statement = record->statement;

	message->tagset = statement->tagset;
	message->level = tgpi_queued_level(record);
	stamp(message, record, timebase);
	if (!tgpi_sink_deliver_captured(record->slots, message, statement->format, record->words))
		deliver_as_text(record, message, text);
}

/*
 * They are in another core's cache, and most are longer than one line. Lines past the last record
 * are left to the producer, which has fetched them for writing.
 */
static void prefetch_records(const struct tgpi_ring *ring)
{
	const size_t distance = (size_t)16 * TGPI_CACHE_LINE;

	if ((size_t)(ring->seen_write - ring->read) < distance + TGPI_CACHE_LINE)
		return;
	__builtin_prefetch(ring->read + distance);
	__builtin_prefetch(ring->read + distance + TGPI_CACHE_LINE);
}

/*
 * The clock is read before the rings are. So if one statement returned before another began, and
 * the second is in this round, the first is too. Reading the kernel's clocks keeps that order.
 */
static struct tgpi_round deliver_queued(void)
{
	uint64_t horizon = tgpi_ticks();
	struct tgpi_timebase timebase = tgpi_timebase_now();
	struct tgpi_message message = { 0 };
	struct tgpi_round round = { 0 };
	size_t count = gather_rings();

	TGPI_BUFFER(text, 1024);

	tgpi_message_stamp(&message);
	while (count && tgpi_ticks_between(horizon, heap[0].ticks) - 1 >= MAX_TICKS_AHEAD) {
		struct tgpi_ring *ring = heap[0].ring;
		const struct tgpi_queued *record = (void *)ring->read;
		size_t size = tgpi_queued_size(record);

		prefetch_records(ring);
		if (record->statement)
			deliver_statement(record, &timebase, &message, &text);
		else
			deliver_message(record, &timebase);
		round.bytes += size;
		TGPI_STORE(progress.steps, progress.steps + 1);
		TGPI_STORE_RELEASE(ring->read, ring->read + size);
		record = tgpi_ring_peek(ring);
		heap[0] = record ? (struct cursor){ record->ticks, ring } : heap[--count];
		if (count > 1)
			sift_down(count, 0);
	}
	round.has_more = count > 0;
	return round;
}

struct tgpi_round tgpi_drain_round_with(uint64_t slots, const struct tgpi_message *message)
{
	struct tgpi_round round = deliver_queued();

	tgpi_sink_deliver(slots, message);
	round.stuck_slots = tgpi_sink_settle(&round.written_slots);
	TGPI_STORE(progress.steps, progress.steps + (round.written_slots != 0));
	TGPI_STORE(progress.stuck_slots, round.stuck_slots);
	TGPI_STORE_RELEASE(progress.rounds, progress.rounds + 1);
	return round;
}

struct tgpi_round tgpi_drain_round(void)
{
	return tgpi_drain_round_with(0, NULL);
}

void tgpi_drain_after_fork_in_child(void)
{
	pthread_mutex_init(&mutex, NULL);
	latest_ns = 0;
	drainers_ring = NULL;
	progress = (struct tgpi_drain_progress){ 0 };
}
