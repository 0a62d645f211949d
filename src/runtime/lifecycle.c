/* The library's start and end in a process, and the hooks of base/hooks.h. */
#include "base/clock.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/thread_pool.h"
#include "counters/entry.h"
#include "counters/string_value.h"
#include "log/log.h"
#include "log/statements/limit.h"
#include "log/tags/builtin.h"
#include "runtime/fork.h"
#include "runtime/options.h"
#include "runtime/report.h"
#include "runtime/save.h"
#include "timers/histogram.h"
#include "timers/label.h"
#include "timers/scope.h"
#include "timers/tracing.h"

/* In a static link, this puts us before the host's constructors and after its destructors. */
#define OUTERMOST_PRIORITY 101

static bool started;
static TGPI_THREAD_LOCAL bool starting;

static void start(void)
{
	tgpi_clock_start();
	tgpi_thread_pools_start();
	tgpi_log_start();
	tgpi_fork_install_handlers();
	tgpi_options_apply_environment();
	TGPI_STORE_RELEASE(started, true);
}

void tgpi_hook_start(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct tgpi_guard guard;

	if (TGPI_LIKELY(TGPI_LOAD_ACQUIRE(started)) || starting)
		return;
	tgpi_guard_enter(&guard);
	starting = true;
	pthread_once(&once, start);
	starting = false;
	tgpi_guard_leave(&guard);
}

bool tgpi_hook_is_starting(void)
{
	return starting;
}

void tgpi_hook_warn(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	tgp_tagset_vlog(tgpi_log_builtin(TGPI_TAGSET_TAGPERF), TGP_LEVEL_WARNING, format,
			arguments);
	va_end(arguments);
}

void tgpi_hook_region_opened(void)
{
	tgpi_entries_republish();
	tgpi_strings_republish();
	tgpi_labels_republish();
	tgpi_histograms_republish();
	tgpi_region_publish();
	tgpi_call_after_unlock(tgpi_scopes_resume_after_fork);
}

__attribute__((constructor(OUTERMOST_PRIORITY))) static void at_load(void)
{
	tgpi_hook_start();
}

__attribute__((destructor(OUTERMOST_PRIORITY))) static void at_exit(void)
{
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);
	tgp_log_check_selections();
	tgpi_log_report_held_back();
	tgpi_tracing_note_thread_name();
	tgpi_save_at_exit();
	tgpi_report("exit");
	tgpi_region_at_exit();
	tgpi_log_at_exit();
	tgpi_guard_leave(&guard);
}
