#include "log/log.h"

#include "base/lock.h"
#include "log/async/async.h"
#include "log/config/catalogue.h"
#include "log/config/config.h"
#include "log/config/routing.h"
#include "log/outputs/timestamp.h"
#include "log/tags/builtin.h"

void tgpi_log_start(void)
{
	struct tgpi_guard guard;

	if (tgpi_lock(&guard)) {
		tgpi_outputs_start();
		tgpi_unlock(&guard);
	}
	tgpi_log_make_builtins(tgpi_routing_add_tagset);
}

/* Whatever a child needs whole is changed under the lock of base/lock.h, which fork() takes. */
void tgpi_log_before_fork(void)
{
	tgpi_async_before_fork();
	tgpi_catalogue_before_fork();
}

void tgpi_log_after_fork_in_parent(void)
{
	tgpi_catalogue_after_fork_in_parent();
}

void tgpi_log_after_fork_in_child(void)
{
	tgpi_catalogue_after_fork_in_child();
	tgpi_timestamp_after_fork_in_child();
	tgpi_async_after_fork_in_child();
	tgpi_config_after_fork_in_child();
	tgpi_outputs_after_fork_in_child();
}

void tgpi_log_at_exit(void)
{
	tgpi_async_at_exit();
}
