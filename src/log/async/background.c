#include "log/async/background.h"

#include "base/clock.h"
#include "base/lock.h"
#include "log/async/drain.h"
#include "log/async/ring.h"
#include "log/async/sink.h"
#include "log/outputs/output.h"
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

/* musl comes without the kernel's headers. */
#define FUTEX_WAIT_PRIVATE 128
#define FUTEX_WAKE_PRIVATE 129

/* A line waits this long at most. Looking more often would take cache lines from the callers. */
#define NAP_NS 1000000
#define NAPS_BEFORE_SLEEP 50
#define STUCK_RETRY_NS 20000000

/* After a round of this size, the next one is likely to be worth it at once. */
#define BUSY_ROUND_BYTES 32768

struct tgpi_background tgpi_background = { TGPI_BACKGROUND_GONE };
static bool retired; /* atomic */

/* Atomic, and a futex. It is no part of the state, since each change would cost callers a miss. */
static uint32_t napping;

static bool change_state(uint32_t from, uint32_t to)
{
	return __atomic_compare_exchange_n(&tgpi_background.state, &from, to, false,
					   __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

/* While @word is @value, and for at most @ns unless that is 0. */
static void wait_on(uint32_t *word, uint32_t value, long ns)
{
#ifdef SYS_futex_time64
	long timeout[] = { 0, ns }; /* SYS_futex has 32-bit seconds, whatever time_t has */
#else
	struct timespec timeout = { .tv_nsec = ns };
#endif

	syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, ns ? &timeout : NULL);
}

static void nap(long ns)
{
	TGPI_STORE(napping, 1);
	wait_on(&napping, 1, ns);
	TGPI_STORE(napping, 0);
}

static struct tgpi_round drain(void)
{
	tgpi_drain_begin(NULL);

	struct tgpi_round round = tgpi_drain_round();

	tgpi_drain_end();
	return round;
}

/*
 * A statement stores its record and then loads the state, and the CPU may swap the two. The store
 * is then only in its buffer, and shows long before a nap is over: so look once more after one.
 * Return: false if the thread is to end.
 */
static bool fall_asleep(void)
{
	__atomic_store_n(&tgpi_background.state, TGPI_BACKGROUND_ASLEEP, __ATOMIC_SEQ_CST);
	wait_on(&tgpi_background.state, TGPI_BACKGROUND_ASLEEP, NAP_NS);
	while (TGPI_LOAD(tgpi_background.state) == TGPI_BACKGROUND_ASLEEP) {
		struct tgpi_round round = drain();

		if (round.bytes || round.has_more || round.written_slots)
			break;
		/* An output that drops must not keep the process alive; exit tries it again. */
		if (!tgpi_rings_are_owned() && !(round.stuck_slots & tgpi_sink_stalling_slots()) &&
		    change_state(TGPI_BACKGROUND_ASLEEP, TGPI_BACKGROUND_GONE))
			return false;
		wait_on(&tgpi_background.state, TGPI_BACKGROUND_ASLEEP,
			round.stuck_slots ? STUCK_RETRY_NS : 0);
	}
	TGPI_STORE(tgpi_background.state, TGPI_BACKGROUND_AWAKE);
	return true;
}

static void *run(void *unused)
{
	pthread_setname_np(pthread_self(), "tagperf-log");
	for (unsigned int idle_naps = 0;;) {
		struct tgpi_round round = drain();

		idle_naps = round.bytes || round.written_slots ? 0 : idle_naps + 1;
		/* The mutex is not fair, so a thread that waits for it is let in by a nap. */
		if (round.bytes >= BUSY_ROUND_BYTES && !tgpi_drain_progress().waiting)
			continue;
		if (idle_naps < NAPS_BEFORE_SLEEP && (idle_naps == 0 || tgpi_rings_are_owned())) {
			nap(round.stuck_slots && !idle_naps ? NAP_NS / 10 : NAP_NS);
		} else if (fall_asleep()) {
			idle_naps = 0;
		} else {
			return unused;
		}
	}
}

/* It takes none of the host's signals. */
static bool start_thread(void)
{
	sigset_t all, before;
	pthread_t thread;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);

	bool started = pthread_create(&thread, NULL, run, NULL) == 0;

	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (started)
		pthread_detach(thread);
	return started;
}

void tgpi_background_nudge(void)
{
	int saved_errno = errno;

	if (TGPI_LOAD(napping) && __atomic_exchange_n(&napping, 0, __ATOMIC_SEQ_CST))
		syscall(SYS_futex, &napping, FUTEX_WAKE_PRIVATE, 1);
	else if (change_state(TGPI_BACKGROUND_ASLEEP, TGPI_BACKGROUND_AWAKE))
		syscall(SYS_futex, &tgpi_background.state, FUTEX_WAKE_PRIVATE, 1);
	errno = saved_errno;
}

TGPI_COLD void tgpi_background_wake(void)
{
	struct tgpi_guard guard;

	tgpi_background_nudge();
	/* From inside the library the record has to wait for a later statement, or for exit. */
	if (tgpi_lock_is_held() || tgpi_outputs_entered() || tgpi_is_draining() ||
	    !change_state(TGPI_BACKGROUND_GONE, TGPI_BACKGROUND_AWAKE))
		return;
	tgpi_guard_enter(&guard);
	if (tgpi_background_is_retired() || !start_thread())
		tgpi_background_retire();
	tgpi_guard_leave(&guard);
}

void tgpi_background_retire(void)
{
	TGPI_STORE(retired, true);
	if (!tgpi_drain_begin_unless_stuck())
		return;
	tgpi_sink_stop_flowing();
	tgpi_drain_round();
	tgpi_drain_end();
}

bool tgpi_background_is_retired(void)
{
	return TGPI_LOAD(retired);
}

void tgpi_background_after_fork_in_child(void)
{
	tgpi_background.state = TGPI_BACKGROUND_GONE;
	napping = 0;
}
