#include "runtime/fork.h"

#include "base/journal.h"
#include "base/lock.h"
#include "base/region.h"
#include "compiler/recording.h"
#include "counters/counter.h"
#include "counters/entry.h"
#include "counters/gauge.h"
#include "log/log.h"
#include "log/statements/limit.h"
#include "runtime/report.h"
#include "timers/scope.h"
#include <signal.h>
#include <tagperf.h>

/* These belong to the thread that holds the lock. */
static struct tgpi_guard guard;
static sigset_t signals_before;

static TGPI_THREAD_LOCAL bool took_lock;
static TGPI_THREAD_LOCAL bool keeps_values;

void tgp_fork_keep_values(bool keep)
{
	keeps_values = keep;
}

/* Fork handlers that the host registered before ours run between ours, in the child too. */
static void close_fast_paths(void)
{
	tgpi_region_before_fork();
	tgpi_journal_before_fork();
	tgpi_entries_before_fork();
	tgpi_counters_before_fork();
	tgpi_scopes_pause(true);
}

/* Signals wait, or a handler in the new child would count into the parent's region. */
static void before_fork(void)
{
	struct tgpi_guard entered;
	sigset_t all;

	tgpi_log_before_fork();
	took_lock = tgpi_lock(&entered);
	if (!took_lock)
		return;
	guard = entered;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &signals_before);
	tgpi_gauges_before_fork();
	close_fast_paths();
	if (keeps_values)
		tgpi_region_bequeath();
}

static void let_go(void)
{
	/* Copies, since the next thread to fork reuses the originals. The errno is fork()'s own. */
	struct tgpi_guard own_guard = { errno, guard.cancel_state };
	sigset_t signals = signals_before;

	tgpi_unlock(&own_guard);
	pthread_sigmask(SIG_SETMASK, &signals, NULL);
}

static void reopen_fast_paths(void)
{
	tgpi_scopes_pause(false);
	tgpi_entries_after_fork_in_parent();
	tgpi_region_after_fork_in_parent();
}

static void after_fork_in_parent(void)
{
	tgpi_log_after_fork_in_parent();
	if (!took_lock)
		return;
	tgpi_journal_after_fork_in_parent();
	reopen_fast_paths();
	let_go();
}

/* Most children exec at once, so the new region waits for its first use. */
static void start_from_zero(void)
{
	/* A signal handler has forked from inside the lock. */
	if (!took_lock)
		close_fast_paths();
	tgpi_counters_after_fork_in_child();
	tgpi_scopes_after_fork_in_child();
	tgpi_report_after_fork_in_child();
	tgpi_region_forget();
}

static void after_fork_in_child(void)
{
	int saved_errno = errno;

	tgpi_log_forget_held_back();
	tgpi_journal_after_fork_in_child();
	tgpi_recording_after_fork_in_child();
	if (took_lock && keeps_values && tgpi_region_inherit())
		reopen_fast_paths();
	else
		start_from_zero();
	tgpi_log_after_fork_in_child();
	errno = saved_errno;
	if (took_lock)
		let_go();
}

void tgpi_fork_install_handlers(void)
{
	pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
