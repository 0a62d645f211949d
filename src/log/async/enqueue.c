#include "log/async/enqueue.h"

#include "base/lock.h"
#include "log/async/drain.h"
#include "log/outputs/output.h"

#define FIRST_STALL_NS 20000
#define LONGEST_STALL_NS 5000000

/* Return: whether @size bytes fit at write. Now and then it has the consumer cut its nap short. */
static bool has_room(struct tgpi_ring *ring, size_t size)
{
	if (ring->write + size <= TGPI_LOAD_ACQUIRE(ring->limit))
		return true;
	if (tgpi_ring_is_filling(ring))
		tgpi_background_nudge();
	return tgpi_ring_make_room(ring, size);
}

static void publish(struct tgpi_ring *ring, void *end, int level, uint64_t slots,
		    const struct tgpi_statement *statement)
{
	struct tgpi_queued *record = (void *)ring->write;

	record->slots = slots;
	record->statement = statement;
	record->ticks = tgpi_ticks();
	tgpi_ring_publish(ring, record, end, level);
}

bool tgpi_enqueue_arguments(const struct tgpi_statement *statement, int level,
			    const uint64_t *arguments)
{
	struct tgpi_ring *ring = tgpi_own_ring;
	uint64_t slots = tgpi_tagset_outputs(statement->tagset, level), *end = NULL;

	if (!ring || ring->busy || !statement->format || !slots || !tgpi_slots_flow(slots))
		return false;
	tgpi_ring_set_busy(ring, true);
	if (has_room(ring, TGPI_RING_SLACK))
		end = tgpi_capture(statement->format, arguments,
				   ((struct tgpi_queued *)(void *)ring->write)->words,
				   TGPI_LOAD_ACQUIRE(ring->limit));
	if (end)
		publish(ring, end, level, slots, statement);
	tgpi_ring_set_busy(ring, false);
	if (end)
		tgpi_background_notice_record();
	return end;
}

/* A thread that has interrupted the library may hold what the consumer needs. */
static bool may_wait(void)
{
	return !tgpi_lock_is_held() && !tgpi_outputs_entered();
}

static void stall(long *pause_ns)
{
	tgpi_background_nudge();
	nanosleep(&(struct timespec){ .tv_nsec = *pause_ns }, NULL);
	if (*pause_ns < LONGEST_STALL_NS)
		*pause_ns += *pause_ns / 4;
}

/* Return: 0, -EAGAIN if there is no room now, or -ENOMEM. */
static int try_to_enqueue(struct tgpi_ring *ring, uint64_t slots,
			  const struct tgpi_message *message)
{
	size_t head_size = sizeof(struct tgpi_queued) + sizeof(struct tgpi_queued_message);
	size_t payload_size = tgpi_message_payload_size(message);
	bool is_inline = head_size + payload_size < tgpi_ring_max_record(ring);
	size_t size = TGPI_ROUND_UP(head_size + (is_inline ? payload_size : 0), sizeof(uint64_t));

	if (!has_room(ring, size))
		return -EAGAIN;

	struct tgpi_queued_message *queued = (void *)(ring->write + sizeof(struct tgpi_queued));

	queued->mapping = is_inline ? NULL : tgpi_payload_map(payload_size);
	queued->mapped_size = payload_size;
	if (!is_inline && !queued->mapping)
		return errno == EAGAIN ? -EAGAIN : -ENOMEM;
	tgpi_message_copy(&queued->message, message,
			  is_inline ? (char *)(queued + 1) : queued->mapping);
	publish(ring, ring->write + size, message->level, slots, NULL);
	return 0;
}

/* Where the ring is full, the outputs that drop do so, and the rest is waited for. */
static void enqueue(struct tgpi_ring *ring, uint64_t slots, const struct tgpi_message *message)
{
	for (long pause_ns = FIRST_STALL_NS;; stall(&pause_ns)) {
		uint64_t stalling = may_wait() ? slots & tgpi_sink_stalling_slots() : 0;
		uint64_t held_up = stalling & tgpi_sink_congested_slots();
		int rc = 0;

		if (slots & ~held_up) {
			tgpi_ring_set_busy(ring, true);
			rc = try_to_enqueue(ring, slots & ~held_up, message);
			tgpi_ring_set_busy(ring, false);
		}

		uint64_t waiting = rc == -EAGAIN ? stalling : held_up;

		if (rc < 0)
			tgpi_sink_drop(slots & ~waiting, message);
		tgpi_background_notice_record();
		slots = waiting;
		if (!slots)
			return;
	}
}

/* With no ring, the thread drains for itself. Return: false if it cannot. */
static bool deliver_directly(uint64_t slots, const struct tgpi_message *message)
{
	uint64_t stalling = slots & tgpi_sink_stalling_slots(), undelivered = slots;

	for (long pause_ns = FIRST_STALL_NS;; stall(&pause_ns), undelivered = 0) {
		if (!(stalling ? tgpi_drain_begin(NULL) : tgpi_drain_begin_unless_stuck()))
			return !undelivered;

		uint64_t stuck = tgpi_drain_round_with(undelivered, message).stuck_slots;

		tgpi_drain_end();
		if (stuck)
			tgpi_background_wake();
		/* Once the background thread is gone for good, nobody else would write the backlog.
		 */
		if (!(stalling &
		      (tgpi_background_is_retired() ? stuck : tgpi_sink_congested_slots())))
			return true;
	}
}

void tgpi_enqueue_message(uint64_t slots, const struct tgpi_message *message)
{
	struct tgpi_ring *ring = tgpi_background_is_retired() ? NULL : tgpi_ring_acquire();

	if (ring && !ring->busy)
		enqueue(ring, slots, message);
	else if (!may_wait() || !deliver_directly(slots, message))
		tgpi_sink_drop(slots, message);
}
