#include "runtime/report.h"

#include "base/clock.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/memory_stream.h"
#include "base/region.h"
#include "base/text.h"
#include "log/async/async.h"
#include "log/outputs/output.h"
#include "log/outputs/timestamp.h"
#include "log/tags/builtin.h"
#include "log/tags/tagset.h"
#include "snapshot/json.h"
#include "snapshot/quantity.h"
#include "snapshot/table.h"
#include "timers/label.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>

#define MAX_MILESTONES 1024

static unsigned int milestone_count;
static bool startup_is_done;

/* Return: 0 or -ENOMEM. */
typedef int printer(FILE *out, const struct tgp_snapshot *snapshot, const char *moment);

static int print_counters(FILE *out, const struct tgp_snapshot *snapshot, const char *moment)
{
	fputs("At ", out);
	tgpi_text_print(out, moment);
	fprintf(out, ", after %s:\n",
		tgpi_quantity(snapshot->uptime_ns, TGP_UNIT_NANOSECONDS).text);
	if (tgpi_entries_are_off())
		fputs("Counters are off (-Xperf:off).\n", out);
	else
		tgpi_print_counters(out, snapshot, false);
	return 0;
}

static int print_tree(FILE *out, const struct tgp_snapshot *snapshot, const char *moment)
{
	(void)moment;
	tgpi_print_call_tree(out, snapshot);
	return 0;
}

static int print_first_fields(FILE *out, const char *message, const struct tgp_snapshot *snapshot,
			      const char *moment)
{
	fprintf(out, ", \"message\": \"%s\", \"uptime_ns\": %" PRIu64, message,
		snapshot->uptime_ns);
	return tgpi_print_json_text(out, "milestone", moment);
}

static int print_counter_fields(FILE *out, const struct tgp_snapshot *snapshot, const char *moment)
{
	if (tgpi_entries_are_off())
		return print_first_fields(out, "Counters are off (-Xperf:off).", snapshot, moment);

	int rc = print_first_fields(out, "Counters", snapshot, moment);

	if (rc == 0)
		rc = tgpi_print_json_counters(out, snapshot);
	tgpi_print_json_missing(out, snapshot);
	return rc;
}

static int print_tree_fields(FILE *out, const struct tgp_snapshot *snapshot, const char *moment)
{
	int rc = print_first_fields(out, "Call tree", snapshot, moment);

	return rc < 0 ? rc : tgpi_print_json_call_tree(out, snapshot);
}

struct printed {
	char *text;
	size_t length;
};

/* The caller frees the text of @result, on failure too. */
static int print_to_memory(printer *print, const struct tgp_snapshot *snapshot, const char *moment,
			   struct printed *result)
{
	FILE *out = tgpi_memory_stream(&result->text, &result->length);

	if (!out)
		return -ENOMEM;

	bool failed = print(out, snapshot, moment) < 0 || ferror(out);

	failed |= fclose(out) != 0;
	return failed ? -ENOMEM : 0;
}

static int log_block(int level, printer *print_table, printer *print_fields,
		     const struct tgp_snapshot *snapshot, const char *moment)
{
	struct tgpi_message message = { .tagset = tgpi_log_builtin(TGPI_TAGSET_INITCOUNTERS),
					.level = level,
					.is_batch = true };
	uint64_t slots = tgpi_tagset_outputs(message.tagset, level);
	struct printed table = { 0 }, fields = { 0 };

	if (!slots)
		return 0;

	int rc = print_to_memory(print_table, snapshot, moment, &table);

	if (rc == 0 && slots & tgpi_outputs_in_json())
		rc = print_to_memory(print_fields, snapshot, moment, &fields);
	if (rc == 0) {
		message.text = (struct tgpi_span){ table.text, table.length };
		message.fields = (struct tgpi_span){ fields.text, fields.length };
		tgpi_message_stamp(&message);
		tgpi_dispatch(slots, &message);
	}
	free(table.text);
	free(fields.text);
	return rc;
}

/* The caller has entered a guard. */
void tgpi_report(const char *moment)
{
	struct tgp_snapshot *snapshot = NULL;

	if (!tgp_tagset_enabled(tgpi_log_builtin(TGPI_TAGSET_INITCOUNTERS), TGP_LEVEL_INFO))
		return;

	int rc = tgp_snapshot_take(&snapshot);

	if (rc == 0)
		rc = log_block(TGP_LEVEL_INFO, print_counters, print_counter_fields, snapshot,
			       moment);
	if (rc == 0 && snapshot->node_count && !tgpi_entries_are_off())
		rc = log_block(TGP_LEVEL_DEBUG, print_tree, print_tree_fields, snapshot, moment);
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
