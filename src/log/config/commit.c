#include "log/config/commit.h"

#include "base/lock.h"
#include "log/config/config.h"
#include "log/config/configure.h"
#include "log/config/routing.h"
#include "log/config/rules.h"
#include "log/outputs/setup.h"

struct step {
	const struct tgpi_planned_output *planned;
	struct tgpi_output *output;
	bool opened;
	bool retuned;
	struct tgpi_settings settings_before;
};

static struct tgpi_settings opening_settings(const struct tgpi_planned_output *planned)
{
	struct tgpi_settings settings = planned->settings;

	settings.append |= planned->is_restored;
	return settings;
}

/* Whatever can be found wrong before a single file is archived. */
static int look_ahead(struct step *step, struct tgpi_buffer *reason)
{
	struct tgpi_target target = tgpi_planned_target(step->planned);
	struct tgpi_settings settings = opening_settings(step->planned);
	int rc = tgpi_output_find(&target, &step->output, reason);

	if (rc < 0 || step->output)
		return rc;
	return tgpi_output_probe(&target, &settings, reason);
}

static int open_output(struct step *step, struct tgpi_buffer *reason)
{
	struct tgpi_target target = tgpi_planned_target(step->planned);
	struct tgpi_settings settings = opening_settings(step->planned);
	struct tgpi_output *output = NULL;
	struct tgpi_guard guard;

	if (tgpi_output_find(&target, &output, reason) == 0 && output)
		return tgpi_refuse(reason, EINVAL, "'%s' is another name for %s.",
				   TGPI_SHOW(target.name), TGPI_SHOW_TEXT(output->name));
	output = tgpi_output_claim();
	if (!output)
		return tgpi_config_refuse_more_outputs(reason);

	int rc = tgpi_output_open(output, &target, &settings, reason);

	if (rc < 0)
		return rc;
	output->settings.append = step->planned->settings.append;
	tgpi_lock(&guard);
	tgpi_output_list(output);
	tgpi_unlock(&guard);
	step->output = output;
	step->opened = true;
	return 0;
}

/* The steps that can fail and be taken back. No line is routed differently yet. */
static int prepare(struct step *step, struct tgpi_buffer *reason)
{
	int rc = 0;

	if (!step->output) {
		rc = open_output(step, reason);
	} else if (!tgpi_output_has(step->output, &step->planned->settings)) {
		step->settings_before = step->output->settings;
		rc = tgpi_output_retune(step->output, &step->planned->settings, reason);
		step->retuned = rc == 0;
	}
	return rc < 0 ? rc
		      : tgpi_config_reserve_rules(step->output,
						  tgpi_planned_selections(step->planned), reason);
}

static void take_back(const struct step *step, struct tgpi_buffer *reason)
{
	if (step->opened)
		tgpi_config_turn_off(step->output);
	if (step->retuned)
		tgpi_output_retune(step->output, &step->settings_before, reason);
}

static void route(const struct step *step, unsigned int flags)
{
	struct tgpi_output *output = step->output;
	bool is_new = step->planned->origin != SIZE_MAX;
	struct tgpi_guard guard;

	tgpi_decorators_prepare(step->planned->decorators);
	tgpi_lock(&guard);
	output->configured = step->planned->configured;
	TGPI_STORE_RELEASE(output->layout.decorators, step->planned->decorators);
	tgpi_routing_replace(output->slot, tgpi_planned_selections(step->planned),
			     is_new && flags & TGPI_LOG_DEFER_CHECK);
	tgpi_unlock(&guard);
	if (is_new)
		tgpi_config_note_change(output);
}

static void prune(const struct step *step)
{
	struct tgpi_guard guard;

	tgpi_lock(&guard);
	tgpi_routing_prune(step->output->slot);
	tgpi_unlock(&guard);
}

static void retire_others(uint64_t planned_slots, bool keep_open)
{
	for (size_t index = tgpi_output_count(); index > TGPI_STREAMS; index--) {
		struct tgpi_output *output = tgpi_output_at(index - 1);

		if (planned_slots & TGPI_SLOT_BIT(output->slot) &&
		    tgpi_rules_enable_anything(output->slot))
			continue;
		if (keep_open)
			tgpi_config_silence(output);
		else
			tgpi_config_turn_off(output);
	}
}

static int run_each(int (*run)(struct step *, struct tgpi_buffer *), struct step *steps,
		    size_t count, size_t *culprit, struct tgpi_buffer *reason)
{
	for (size_t i = 0; i < count; i++) {
		int rc = run(&steps[i], reason);

		if (rc < 0) {
			*culprit = steps[i].planned->origin;
			return rc;
		}
	}
	return 0;
}

int tgpi_plan_commit(const struct tgpi_plan *plan, unsigned int flags, bool keep_open,
		     size_t *culprit, struct tgpi_buffer *reason)
{
	/* One thread configures at a time, and it may be deep in a small stack. */
	TGPI_LARGE static struct step steps[TGPI_MAX_OUTPUTS];
	uint64_t planned_slots = 0;

	for (size_t i = 0; i < plan->count; i++)
		steps[i] = (struct step){ .planned = plan->order[i] };

	int rc = run_each(look_ahead, steps, plan->count, culprit, reason);

	if (rc == 0)
		rc = run_each(prepare, steps, plan->count, culprit, reason);
	for (size_t i = plan->count; rc < 0 && i > 0; i--)
		take_back(&steps[i - 1], reason);
	if (rc < 0)
		return rc;
	for (size_t i = 0; i < plan->count; i++)
		route(&steps[i], flags);
	for (size_t i = 0; i < plan->count; i++) {
		prune(&steps[i]);
		planned_slots |= TGPI_SLOT_BIT(steps[i].output->slot);
	}
	retire_others(planned_slots, keep_open);
	tgpi_config_set_async_mode(plan->async_mode);
	return 0;
}
