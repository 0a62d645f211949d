#include "runtime/report.h"

#include "base/clock.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/text.h"
#include "log/log.h"
#include "snapshot/quantity.h"
#include "snapshot/table.h"
#include "timers/label.h"
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>

#define MAX_MILESTONES 1024

static unsigned int milestone_count;
static bool startup_is_done;

static void print_counters(FILE *out, const struct tgp_snapshot *snapshot, const char *moment)
{
	fputs("At ", out);
	tgpi_text_print(out, moment);
	fprintf(out, ", after %s:\n",
		tgpi_quantity(snapshot->uptime_ns, TGP_UNIT_NANOSECONDS).text);
	if (tgpi_entries_are_off())
		fputs("Counters are off (-Xperf:off).\n", out);
	else
		tgpi_print_counters(out, snapshot, false);
}

static void print_tree(FILE *out, const struct tgp_snapshot *snapshot, const char *moment)
{
	(void)moment;
	if (snapshot->node_count && !tgpi_entries_are_off())
		tgpi_print_call_tree(out, snapshot);
}

static int log_block(int level, void (*print)(FILE *, const struct tgp_snapshot *, const char *),
		     const struct tgp_snapshot *snapshot, const char *moment)
{
	const struct tgp_tagset *tagset = tgpi_log_builtin(TGPI_TAGSET_INITCOUNTERS);
	char *text = NULL;
	size_t length = 0;

	if (!tgp_tagset_enabled(tagset, level))
		return 0;

	FILE *out = open_memstream(&text, &length);

	if (!out)
		return -ENOMEM;
	print(out, snapshot, moment);

	bool failed = ferror(out);

	failed |= fclose(out) != 0;
	if (!failed && length)
		tgpi_log_lines(tagset, level, text, length);
	free(text);
	return failed ? -ENOMEM : 0;
}

void tgpi_report(const char *moment)
{
	struct tgp_snapshot *snapshot = NULL;

	if (!tgp_tagset_enabled(tgpi_log_builtin(TGPI_TAGSET_INITCOUNTERS), TGP_LEVEL_INFO))
		return;

	int rc = tgp_snapshot_take(&snapshot);

	if (rc == 0)
		rc = log_block(TGP_LEVEL_INFO, print_counters, snapshot, moment);
	if (rc == 0)
		rc = log_block(TGP_LEVEL_DEBUG, print_tree, snapshot, moment);
	if (rc != 0)
		tgpi_hook_warn("Cannot make the initcounters report: %s.", strerror(-rc));
	tgp_snapshot_free(snapshot);
}

static bool keep_milestone(const char *name)
{
	size_t size = strlen(name) + 1;
	struct tgpi_milestone_record *record = NULL;
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return false;
	if (milestone_count < MAX_MILESTONES)
		record = tgpi_region_append(TGPI_RECORD_MILESTONE, sizeof(*record) + size);
	if (record) {
		record->ticks = tgpi_ticks();
		memcpy(record->name, name, size);
		tgpi_region_publish();
		milestone_count++;
	}
	tgpi_unlock(&guard);
	return record;
}

void tgp_milestone(const char *name)
{
	char buffer[TGPI_MAX_LABEL + 1];
	struct tgpi_guard guard;

	tgpi_hook_start();
	tgpi_guard_enter(&guard);
	name = tgpi_label_fit(buffer, name ? name : "");
	if (!keep_milestone(name))
		tgpi_region_count_loss(TGPI_LOSS_MILESTONES, 1);
	tgpi_report(name);
	tgpi_guard_leave(&guard);
}

void tgp_startup_done(void)
{
	if (!__atomic_exchange_n(&startup_is_done, true, __ATOMIC_RELAXED))
		tgp_milestone("startup");
}

/* A child has a start-up of its own. */
void tgpi_report_after_fork_in_child(void)
{
	milestone_count = 0;
	startup_is_done = false;
}
