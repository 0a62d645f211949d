#include "log/outputs/timestamp.h"

#include "base/clock.h"
#include <unistd.h>

/* Within this, neither NTP nor a rough tick length moves a time by as much as a microsecond. */
#define TIMEBASE_LIFE_NS 100000

/* The four reads take about 100 ns, unless the thread is interrupted. */
#define MAX_READING_NS 1000
#define MAX_TRIES 4

static pid_t pid; /* atomic */

static TGPI_THREAD_LOCAL struct {
	pid_t tid;
	bool busy; /* a signal handler that finds it set must leave the rest alone */
	uint64_t latest_ns;
	struct tgpi_timebase timebase;
} own;

struct tgpi_timebase tgpi_timebase_now(void)
{
	struct tgpi_timebase timebase = { .tick_length_ns = tgpi_tick_length() };

	for (int tries = 0; tries < MAX_TRIES; tries++) {
		uint64_t before = tgpi_ticks();

		timebase.monotonic_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
		timebase.unix_ns = tgpi_clock_ns(CLOCK_REALTIME);
		timebase.ticks = tgpi_ticks();
		if ((double)(timebase.ticks - before) * timebase.tick_length_ns < MAX_READING_NS)
			break;
	}
	return timebase;
}

static TGPI_COLD void stamp_slowly(struct tgpi_message *message)
{
	struct tgpi_timebase timebase = tgpi_timebase_now();

	tgpi_timebase_convert(&timebase, timebase.ticks, message);
}

static void stamp_times(struct tgpi_message *message)
{
	uint64_t ticks = tgpi_ticks();
	double age_ns = (double)(int64_t)(ticks - own.timebase.ticks) * own.timebase.tick_length_ns;

	if (TGPI_UNLIKELY(age_ns <= 0 || age_ns > TIMEBASE_LIFE_NS)) {
		own.timebase = tgpi_timebase_now();
		ticks = own.timebase.ticks;
	}
	tgpi_timebase_convert(&own.timebase, ticks, message);
	tgpi_timestamp_keep_rising(message, &own.latest_ns);
}

void tgpi_message_stamp(struct tgpi_message *message)
{
	if (TGPI_UNLIKELY(!own.tid)) {
		TGPI_STORE(pid, getpid());
		TGPI_SIGNAL_FENCE();
		own.tid = gettid();
	}
	message->pid = TGPI_LOAD(pid);
	message->tid = own.tid;
	if (TGPI_UNLIKELY(own.busy)) {
		stamp_slowly(message);
		return;
	}
	own.busy = true;
	TGPI_SIGNAL_FENCE();
	stamp_times(message);
	TGPI_SIGNAL_FENCE();
	own.busy = false;
}

/* The child may be in another time namespace, too. */
void tgpi_timestamp_after_fork_in_child(void)
{
	own.tid = 0;
	own.latest_ns = 0;
	own.timebase = (struct tgpi_timebase){ 0 };
}
