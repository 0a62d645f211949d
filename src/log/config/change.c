#include "log/config/change.h"

#include "base/clock.h"
#include "log/config/commit.h"
#include "log/config/config.h"
#include "log/config/configure.h"
#include "log/config/history.h"
#include "log/config/routing.h"
#include "log/config/unmatched.h"
#include <errno.h>

/* The configuration and the history that a change leads to. */
struct outcome {
	struct tgpi_plan *plan;
	struct tgpi_history *history;
};

static int add_change(struct outcome *outcome, struct tgpi_change *change, unsigned int flags,
		      struct tgpi_buffer *reason)
{
	struct tgpi_history_entry entry = { "", change->source, change->deadline_ns };

	if (*change->source)
		tgpi_history_add(outcome->history, entry);
	for (size_t i = 0; i < change->count; i++) {
		entry.option = change->options[i];
		if (!tgpi_is_log_option(entry.option))
			continue;

		int rc = tgpi_plan_apply(outcome->plan, entry.option, i,
					 tgpi_config_is_closed(flags), reason);

		if (rc < 0) {
			change->culprit = i;
			return rc;
		}
		tgpi_history_add(outcome->history, entry);
	}
	return 0;
}

/* It worked once. If it names an output number that is gone now, there is nothing for it to do. */
static void replay(struct outcome *outcome, struct tgpi_history_entry entry)
{
	TGPI_BUFFER(ignored, 256);

	if (*entry.option)
		tgpi_plan_apply(outcome->plan, entry.option, SIZE_MAX, false, &ignored);
	tgpi_history_add(outcome->history, entry);
}

static int work_out(struct outcome *outcome, struct tgpi_change *change, unsigned int flags,
		    struct tgpi_buffer *reason)
{
	uint64_t now_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	struct tgpi_history_entry entry;
	bool placed = false;
	int rc = 0;

	for (size_t at = 0; rc == 0 && tgpi_history_next(tgpi_history_current(), &at, &entry);) {
		bool is_replaced = *change->source && strcmp(entry.source, change->source) == 0;

		if (is_replaced && change->keeps_place && !placed)
			rc = add_change(outcome, change, flags, reason);
		else if (!is_replaced && (!entry.deadline_ns || entry.deadline_ns > now_ns))
			replay(outcome, entry);
		placed |= is_replaced && change->keeps_place;
	}
	if (!placed)
		rc = add_change(outcome, change, flags, reason);
	if (rc == 0 && (outcome->plan->out_of_memory || outcome->history->entries.failed))
		return tgpi_refuse(reason, ENOMEM, "Could not work out the log configuration: %m");
	return rc;
}

/* @history takes the place of the present one, whose baseline it shares. */
static void adopt(struct tgpi_history *history)
{
	bool is_needed = history->removable_count > 0;

	tgpi_history_free(tgpi_history_install(is_needed ? history : NULL));
	if (!is_needed) {
		tgpi_plan_free(history->baseline);
		tgpi_history_free(history);
	}
}

static void check_selections(const struct tgpi_change *change)
{
	TGPI_BUFFER(ignored, 64);
	struct tgpi_command command;

	for (size_t i = 0; i < change->count; i++)
		if (tgpi_is_log_option(change->options[i]) &&
		    tgpi_command_parse(change->options[i], &command, &ignored) == 0 &&
		    command.fields.selections.length)
			tgpi_unmatched_check(command.fields.selections);
}

static int carry_out(struct outcome *outcome, struct tgpi_change *change, unsigned int flags,
		     struct tgpi_buffer *reason)
{
	int rc = work_out(outcome, change, flags, reason);
	bool is_timed = outcome->history->first_deadline_ns;

	if (rc < 0)
		return rc;
	tgpi_routing_keep_sites_awake(is_timed || tgpi_history_deadline());
	rc = tgpi_plan_commit(outcome->plan, flags, is_timed, &change->culprit, reason);
	if (rc == 0) {
		adopt(outcome->history);
		outcome->history = NULL;
	}
	if (!tgpi_history_deadline())
		tgpi_routing_keep_sites_awake(false);
	if (rc == 0 && !(flags & TGPI_LOG_DEFER_CHECK))
		check_selections(change);
	return rc;
}

int tgpi_change_apply(struct tgpi_change *change, unsigned int flags, struct tgpi_buffer *reason)
{
	const struct tgpi_history *before = tgpi_history_current();
	struct tgpi_plan *new_baseline = before ? NULL : tgpi_plan_copy(NULL);
	struct tgpi_plan *baseline = before ? before->baseline : new_baseline;
	struct outcome outcome = { baseline ? tgpi_plan_copy(baseline) : NULL, tgpi_history_new() };
	bool is_permanent = change->count && !*change->source && !change->deadline_ns;
	int rc = is_permanent ? tgpi_history_reserve(0, reason) : 0;

	tgpi_outputs_finish_closing();
	change->culprit = SIZE_MAX;
	if (!outcome.plan || !outcome.history) {
		rc = tgpi_refuse(reason, ENOMEM, "Could not copy the log configuration: %m");
	} else if (rc == 0) {
		outcome.history->baseline = baseline;
		rc = carry_out(&outcome, change, flags, reason);
	}
	if (rc < 0)
		tgpi_plan_free(new_baseline);
	tgpi_history_free(outcome.history);
	tgpi_plan_free(outcome.plan);
	return rc;
}
