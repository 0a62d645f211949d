/* A process reads its own region with the code that counterstat uses. */
#include "runtime/own_snapshot.h"

#include "base/clock.h"
#include "base/hooks.h"
#include "base/identity.h"
#include "base/lock.h"
#include "base/region.h"
#include "decode/decode.h"
#include <tagperf.h>

static bool view_own_region(struct tgpi_region_view *view)
{
	struct tgpi_guard guard;

	tgpi_hook_start();
	if (!tgpi_lock(&guard))
		return false;
	tgpi_region_open();
	view->header = tgpi_region_header();
	view->now_ticks = tgpi_ticks();
	view->used = tgpi_region_used();
	tgpi_unlock(&guard);
	view->tick_length_ns = tgpi_tick_length();
	view->pid = view->header->pid;
	return true;
}

int tgpi_own_snapshot(bool wants_trace, struct tgp_snapshot **out)
{
	struct tgpi_region_view view = { .state = TGP_STATE_RUNNING,
					 .sees_private_records = true,
					 .wants_trace = wants_trace };
	struct tgpi_snapshot *snapshot;
	struct tgpi_identity identity;
	int saved_errno = errno;
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);
	tgpi_identity_read(0, &identity);
	tgpi_guard_leave(&guard);
	view.identity = &identity;

	int rc = view_own_region(&view) ? tgpi_snapshot_decode(&view, &snapshot) : -EDEADLK;

	if (rc == 0)
		*out = &snapshot->view;
	errno = saved_errno;
	return rc;
}

int tgp_snapshot_take(struct tgp_snapshot **out)
{
	return tgpi_own_snapshot(false, out);
}

void tgp_snapshot_free(struct tgp_snapshot *snapshot)
{
	tgpi_snapshot_free((struct tgpi_snapshot *)snapshot);
}

const struct tgp_entry *tgp_snapshot_find(const struct tgp_snapshot *snapshot, const char *name)
{
	return snapshot && name ? tgpi_snapshot_find(snapshot, name) : NULL;
}

int tgp_sharing_status(void)
{
	struct tgpi_guard guard;

	tgpi_hook_start();
	if (!tgpi_lock(&guard))
		return -EDEADLK;
	tgpi_region_open();

	int status = tgpi_region_sharing_status();

	tgpi_unlock(&guard);
	return status;
}
