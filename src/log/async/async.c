#include "log/async/async.h"

#include "base/lock.h"
#include "log/async/drain.h"
#include "log/async/enqueue.h"
#include "log/outputs/pending.h"
#include <tagperf/log_output.h>

#define RETRY_NS 200000

/* How long an output may take no byte before it is given up on, where that is allowed. */
#define PATIENCE_NS (TGPI_NS_PER_SECOND / 2)

void tgpi_dispatch(uint64_t slots, const struct tgpi_message *message)
{
	/* What a callback logs on the draining thread is not queued, or it might never end. */
	uint64_t queued = tgpi_is_draining() ? 0 : slots & tgpi_sink_async_slots();

	if (queued)
		tgpi_enqueue_message(queued, message);
	if (slots & ~queued)
		tgpi_outputs_write(slots & ~queued, message);
}

enum urgency {
	AT_LEISURE,
	BRIEFLY, /* a callback may be waiting for a lock that this thread holds */
	IN_CRASH,
};

static bool run_round(enum urgency urgency, struct tgpi_round *round)
{
	struct timespec deadline = tgpi_timespec_of(tgpi_clock_ns(CLOCK_REALTIME) + PATIENCE_NS);

	if ((tgpi_outputs_entered() || tgpi_lock_is_held()) && urgency != IN_CRASH)
		return false;
	if (!tgpi_drain_begin(urgency == AT_LEISURE ? NULL : &deadline))
		return false;
	tgpi_sink_set_crashing(urgency == IN_CRASH);
	*round = tgpi_drain_round();
	tgpi_sink_set_crashing(false);
	tgpi_drain_end();
	return true;
}

/*
 * Deliver what is queued, and wait until it is written: for @insisting slots however long that
 * takes, for the others while they make progress. Return: 0, -ETIMEDOUT or -EDEADLK.
 */
static int flush_queued(enum urgency urgency, uint64_t insisting)
{
	uint64_t progress_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	struct tgpi_round round;

	if (!tgpi_rings_first() && !tgpi_sink_async_slots())
		return 0;
	/* A slot that is done once stays done, whatever other threads add meanwhile. */
	for (uint64_t waiting = UINT64_MAX; run_round(urgency, &round);) {
		uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

		waiting &= round.stuck_slots;
		if (!waiting)
			return 0;
		if (round.written_slots & waiting)
			progress_ns = now_ns;
		if (!(waiting & insisting) && now_ns - progress_ns > PATIENCE_NS)
			return -ETIMEDOUT;
		nanosleep(&(struct timespec){ .tv_nsec = RETRY_NS }, NULL);
	}
	return -EDEADLK;
}

int tgp_log_flush(void)
{
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);

	int rc = flush_queued(AT_LEISURE, tgpi_sink_stalling_slots());
	int buffered_rc = tgpi_outputs_flush(~tgpi_sink_async_slots(), false);

	tgpi_guard_leave(&guard);
	return rc ? rc : buffered_rc;
}

int tgp_log_flush_on_crash(void)
{
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);

	int rc = flush_queued(IN_CRASH, 0);
	int buffered_rc = tgpi_outputs_flush(~tgpi_sink_async_slots(), true);

	tgpi_guard_leave(&guard);
	return rc ? rc : buffered_rc;
}

void tgpi_async_before_change(void)
{
	struct tgpi_round unused;

	if (tgpi_rings_first())
		run_round(BRIEFLY, &unused);
}

void tgpi_async_after_change(enum tgp_async_mode default_mode)
{
	uint64_t async_slots = 0, stalling_slots = 0;

	for (size_t i = 0; i < tgpi_output_count(); i++) {
		struct tgpi_output *output = tgpi_output_at(i);
		enum tgp_async_mode mode =
			output->settings.async_given ? output->settings.async_mode : default_mode;

		async_slots |= mode != TGP_ASYNC_OFF ? TGPI_SLOT_BIT(output->slot) : 0;
		stalling_slots |= mode == TGP_ASYNC_STALL ? TGPI_SLOT_BIT(output->slot) : 0;
		TGPI_STORE(output->never_waits, mode == TGP_ASYNC_DROP);
	}
	tgpi_sink_set_modes(async_slots, stalling_slots);
}

/* A parent that daemonises leaves by _exit() next. */
void tgpi_async_before_fork(void)
{
	struct tgpi_round unused;
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);
	if (tgpi_rings_first())
		run_round(BRIEFLY, &unused);
	tgpi_outputs_flush(~tgpi_sink_async_slots(), true);
	tgpi_guard_leave(&guard);
}

void tgpi_async_after_fork_in_child(void)
{
	tgpi_drain_after_fork_in_child();
	tgpi_rings_after_fork_in_child();
	tgpi_payloads_after_fork_in_child();
	tgpi_sink_after_fork_in_child();
	tgpi_background_after_fork_in_child();
}

void tgpi_async_at_exit(void)
{
	if (tgpi_sink_async_slots() && !tgpi_outputs_entered() && !tgpi_lock_is_held())
		tgpi_background_retire();
	tgpi_outputs_stop_buffering();
	tgp_log_flush();
	tgpi_outputs_abandon_backlogs(tgpi_sink_async_slots());
}
