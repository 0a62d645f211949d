/* Logging's part in the life of the process. */
#include "log/log.h"

#include "base/lock.h"
#include "log/async/async.h"
#include "log/config/config.h"
#include "log/config/routing.h"
#include "log/outputs/timestamp.h"

static const struct {
	char tags[16];
	char description[64];
} builtin_names[] = {
	[TGPI_TAGSET_LOGGING] = { "logging", "The log configuration, and problems with -Xlog" },
	[TGPI_TAGSET_STARTUPTIME] = { "startuptime", "How long each phase of start-up took" },
	[TGPI_TAGSET_INITCOUNTERS] = { "initcounters",
				       "Counters and timers, at milestones and at exit" },
	[TGPI_TAGSET_TAGPERF] = { "tagperf", "Warnings from the tagperf library itself" },
};

static struct tgp_tagset *builtins[TGPI_LENGTH(builtin_names)];

void tgpi_log_start(void)
{
	struct tgpi_guard guard;

	if (tgpi_lock(&guard)) {
		tgpi_outputs_start();
		tgpi_unlock(&guard);
	}
	for (size_t i = 0; i < TGPI_LENGTH(builtins); i++)
		tgpi_routing_add_tagset(tgpi_span_of(builtin_names[i].tags),
					builtin_names[i].description, &builtins[i]);
}

const struct tgp_tagset *tgpi_log_builtin(enum tgpi_builtin_tagset which)
{
	return builtins[which];
}

/* Whatever a child needs whole is changed under the lock of base/lock.h, which fork() takes. */
void tgpi_log_before_fork(void)
{
	tgpi_async_before_fork();
}

void tgpi_log_after_fork_in_child(void)
{
	tgpi_timestamp_after_fork_in_child();
	tgpi_async_after_fork_in_child();
	tgpi_config_after_fork_in_child();
	tgpi_outputs_after_fork_in_child();
}

void tgpi_log_at_exit(void)
{
	tgpi_async_at_exit();
}
