#include "log/async/async.h"

#include "base/lock.h"
#include "log/async/drain.h"
#include "log/async/enqueue.h"
#include "log/async/kept_lines.h"
#include "log/outputs/pending.h"
#include <tagperf/log_output.h>

#define RETRY_NS 50000

/* Before a fork and in a crash, other threads' lines must not keep us for ever. */
#define LONGEST_WAIT_NS (2 * TGPI_NS_PER_SECOND)

uint64_t tgpi_async_take(uint64_t slots, const struct tgpi_message *message)
{
	uint64_t queued = slots & tgpi_sink_async_slots();

	if (TGPI_UNLIKELY(TGPI_LOAD(tgpi_lines_are_kept)))
		tgpi_lines_keep(message);
	/* What a callback logs on the draining thread skips the rings, or it might never end. */
	if (queued && tgpi_is_draining())
		tgpi_sink_deliver_from_callback(queued, message);
	else if (queued)
		tgpi_enqueue_message(queued, message);
	return slots & ~queued;
}

void tgpi_async_keep_lines(bool keep)
{
	TGPI_STORE(tgpi_lines_are_kept, keep);
	if (keep)
		TGPI_STORE(tgpi_flowing.slots, 0);
}

static void pause_briefly(void)
{
	nanosleep(&(struct timespec){ .tv_nsec = RETRY_NS }, NULL);
}

struct flush {
	bool in_crash;
	uint64_t insisting; /* slots that are waited for however long they take */
	uint64_t waiting;   /* slots that have not reached the mark; all, before the first round */
	uint64_t progress_ns;
	struct tgpi_sink_mark mark;
};

static bool run_round(struct flush *flush, bool is_first)
{
	if (!(flush->insisting ? tgpi_drain_begin(NULL) : tgpi_drain_begin_unless_stuck()))
		return false;
	tgpi_sink_set_crashing(flush->in_crash);

	struct tgpi_round round = tgpi_drain_round();

	if (is_first)
		tgpi_sink_mark(&flush->mark);
	flush->waiting = tgpi_sink_behind(&flush->mark, flush->waiting & round.stuck_slots);
	if (is_first || round.written_slots & flush->waiting)
		flush->progress_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	tgpi_sink_set_crashing(false);
	tgpi_drain_end();
	return true;
}

static int flush_once(bool in_crash)
{
	struct flush flush = { .in_crash = in_crash,
			       .insisting = in_crash ? 0 : tgpi_sink_stalling_slots(),
			       .waiting = UINT64_MAX };
	uint64_t start_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

	for (bool is_first = true; run_round(&flush, is_first); is_first = false) {
		uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

		if (!flush.waiting)
			return 0;
		if ((in_crash && now_ns - start_ns > LONGEST_WAIT_NS) ||
		    (!(flush.waiting & flush.insisting) &&
		     now_ns - flush.progress_ns > TGPI_DRAIN_PATIENCE_NS))
			break;
		pause_briefly();
	}
	return -ETIMEDOUT;
}

/* Deliver what is queued, and wait until it is written. Return: 0, -ETIMEDOUT or -EDEADLK. */
static int flush_queued(bool in_crash)
{
	if (!tgpi_rings_first() && !tgpi_sink_async_slots())
		return 0;
	if (tgpi_is_draining() || (!in_crash && (tgpi_outputs_entered() || tgpi_lock_is_held())))
		return -EDEADLK;

	int rc = flush_once(in_crash);

	/* A notice of dropped lines joins the backlog only once that has room, behind the mark. */
	if (rc == 0 && tgpi_drain_progress().stuck_slots)
		rc = flush_once(in_crash);
	if (rc < 0 && !in_crash)
		tgpi_background_wake();
	return rc;
}

/*
 * Have the background thread deliver what is queued and, @until_written, empty the backlogs.
 * This thread does not drain, since it may hold a lock that a callback needs.
 */
static void await_background(bool until_written)
{
	struct tgpi_drain_progress first = tgpi_drain_progress(), last = first;
	uint64_t start_ns = tgpi_clock_ns(CLOCK_MONOTONIC), progress_ns = start_ns;

	if (tgpi_is_draining() || tgpi_background_is_retired())
		return;
	/* It does not fall asleep over a record. */
	while (TGPI_LOAD(tgpi_background.state) < TGPI_BACKGROUND_ASLEEP) {
		struct tgpi_drain_progress now = tgpi_drain_progress();
		uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
		/* The round that was under way may have begun before our lines were queued. */
		bool delivered = now.rounds >= first.rounds + 2;

		if (now.steps != last.steps)
			progress_ns = now_ns;
		if ((delivered &&
		     (!until_written || !now.stuck_slots || now_ns - start_ns > LONGEST_WAIT_NS)) ||
		    now_ns - progress_ns > TGPI_DRAIN_PATIENCE_NS)
			return;
		last = now;
		tgpi_background_nudge();
		pause_briefly();
	}
}

static int flush_everything(bool in_crash)
{
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);

	int rc = flush_queued(in_crash);
	int buffered_rc = tgpi_outputs_flush(~tgpi_sink_async_slots(), in_crash);

	tgpi_guard_leave(&guard);
	return rc ? rc : buffered_rc;
}

int tgp_log_flush(void)
{
	return flush_everything(false);
}

int tgp_log_flush_on_crash(void)
{
	return flush_everything(true);
}

void tgpi_async_before_change(void)
{
	await_background(false);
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
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);
	await_background(true);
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

/* A callback has called exit(), so the delivery that it is part of never goes on. */
static void flush_around_callback(void)
{
	uint64_t written_slots;

	if (tgpi_is_draining())
		tgpi_sink_settle(&written_slots);
	else
		flush_queued(true);
}

void tgpi_async_at_exit(void)
{
	if (tgpi_outputs_in_callback())
		flush_around_callback();
	if (tgpi_sink_async_slots() && !tgpi_outputs_entered() && !tgpi_lock_is_held())
		tgpi_background_retire();
	tgpi_outputs_stop_buffering();
	tgp_log_flush();
	tgpi_outputs_abandon_backlogs(tgpi_sink_async_slots() & ~tgpi_sink_stalling_slots() &
				      tgpi_drain_progress().stuck_slots);
}
