#include "log/config/plan.h"

#include "log/config/config.h"
#include "log/config/rules.h"
#include "log/outputs/file_output.h"
#include "log/outputs/setup.h"
#include <errno.h>
#include <sys/mman.h>

struct tgpi_target tgpi_planned_target(const struct tgpi_planned_output *planned)
{
	struct tgpi_target target = planned->target;

	target.name.text = planned->text.bytes;
	return target;
}

struct tgpi_span tgpi_planned_selections(const struct tgpi_planned_output *planned)
{
	size_t start = planned->target.name.length + 1;

	if (start >= planned->text.length)
		return (struct tgpi_span){ 0 };
	return (struct tgpi_span){ planned->text.bytes + start, planned->text.length - start };
}

static struct tgpi_planned_output *add_output(struct tgpi_plan *plan,
					      const struct tgpi_target *target)
{
	struct tgpi_planned_output *planned = plan->outputs;

	while (planned->in_use)
		planned++;
	*planned = (struct tgpi_planned_output){
		.in_use = true,
		.is_restored = true,
		.origin = SIZE_MAX,
		.settings = tgpi_settings_default(),
		.target = *target,
		.text = { .bytes = planned->first_text, .capacity = sizeof(planned->first_text) },
	};
	tgpi_buffer_add(&planned->text, target->name.text, target->name.length);
	if (planned->text.failed) {
		plan->out_of_memory = true;
		planned->target.name.length = 0;
	}
	plan->order[plan->count++] = planned;
	return planned;
}

/* The last output takes the index, as in the configuration itself. */
static void remove_output(struct tgpi_plan *plan, size_t index)
{
	tgpi_buffer_release(&plan->order[index]->text);
	plan->order[index]->in_use = false;
	plan->order[index] = plan->order[--plan->count];
}

static struct tgpi_span text_from(const struct tgpi_planned_output *planned, size_t start)
{
	return (struct tgpi_span){ planned->text.bytes + start, planned->text.length - start };
}

static bool has_name(const struct tgpi_tag_names *names, struct tgpi_span name)
{
	for (size_t i = 0; i < names->count; i++)
		if (tgpi_span_same_letters(names->names[i], name))
			return true;
	return false;
}

/* Whether @later matches every tag set that @earlier could. */
static bool covers(const struct tgpi_selection *later, const struct tgpi_selection *earlier)
{
	for (size_t i = 0; i < later->names.count; i++)
		if (!has_name(&earlier->names, later->names.names[i]))
			return false;
	return later->wildcard ||
	       (!earlier->wildcard && later->names.count == earlier->names.count);
}

static bool survives(const struct tgpi_selection *selection, struct tgpi_span later_ones)
{
	struct tgpi_selection later;

	if (selection->level == TGP_LEVEL_OFF)
		return false;
	while (tgpi_selections_next(&later_ones, &later))
		if (covers(&later, selection))
			return false;
	return true;
}

/*
 * The test of tgpi_rules_enable_anything(), after selections were added at @added. One that has
 * been overruled stays so, so the search never goes back.
 */
static size_t find_survivor(const struct tgpi_planned_output *planned, size_t added)
{
	struct tgpi_span rest = text_from(planned, planned->survivor ? planned->survivor : added);
	struct tgpi_selection selection;

	for (const char *at = rest.text; tgpi_selections_next(&rest, &selection); at = rest.text) {
		size_t start = (size_t)(at - planned->text.bytes);

		if (survives(&selection,
			     start == planned->survivor ? text_from(planned, added) : rest))
			return start;
	}
	return 0;
}

static void add_selections(struct tgpi_plan *plan, struct tgpi_planned_output *planned,
			   struct tgpi_span selections)
{
	size_t added = planned->text.length + 1;

	if (!selections.length)
		return;
	tgpi_buffer_add_text(&planned->text, ",");
	tgpi_buffer_add(&planned->text, selections.text, selections.length);
	if (planned->text.failed)
		plan->out_of_memory = true;
	else
		planned->survivor = find_survivor(planned, added);
}

static void capture_output(struct tgpi_plan *plan, const struct tgpi_output *output)
{
	struct tgpi_planned_output *planned = add_output(plan, &output->target);

	TGPI_BUFFER(rules, 256);

	planned->configured = output->configured;
	planned->decorators = output->layout.decorators;
	planned->settings = output->settings;
	tgpi_rules_spell(output->slot, TGPI_LEVEL_UNSELECTED, &rules);
	if (rules.failed)
		plan->out_of_memory = true;
	else if (rules.length)
		add_selections(plan, planned, (struct tgpi_span){ rules.bytes, rules.length });
}

static void copy_output(struct tgpi_plan *plan, const struct tgpi_planned_output *original)
{
	struct tgpi_target target = tgpi_planned_target(original);
	struct tgpi_planned_output *planned = add_output(plan, &target);

	planned->configured = original->configured;
	planned->decorators = original->decorators;
	planned->settings = original->settings;
	add_selections(plan, planned, tgpi_planned_selections(original));
}

struct tgpi_plan *tgpi_plan_copy(const struct tgpi_plan *original)
{
	/* Mapped, since a request from outside is served inside a log statement. */
	struct tgpi_plan *plan = mmap(NULL, sizeof(*plan), PROT_READ | PROT_WRITE,
				      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (plan == MAP_FAILED)
		return NULL;
	plan->async_mode = original ? original->async_mode : tgpi_config_async_mode();
	for (size_t i = 0; original && i < original->count; i++)
		copy_output(plan, original->order[i]);
	for (size_t i = 0; !original && i < tgpi_output_count(); i++)
		capture_output(plan, tgpi_output_at(i));
	if (!plan->out_of_memory)
		return plan;
	tgpi_plan_free(plan);
	return NULL;
}

void tgpi_plan_free(struct tgpi_plan *plan)
{
	if (!plan)
		return;
	while (plan->count)
		remove_output(plan, plan->count - 1);
	munmap(plan, sizeof(*plan));
}

static bool has_target(const struct tgpi_planned_output *planned, const struct tgpi_target *target)
{
	return planned->target.kind == target->kind &&
	       planned->target.name.length == target->name.length &&
	       memcmp(planned->text.bytes, target->name.text, target->name.length) == 0;
}

/* @open is the output that @target leads to, or NULL. */
static bool is_same_file(const struct tgpi_planned_output *planned,
			 const struct tgpi_target *target, const struct tgpi_output *open,
			 struct tgpi_buffer *reason)
{
	struct tgpi_target other = tgpi_planned_target(planned);
	struct tgpi_output *other_open = NULL;

	if (target->kind != TGPI_TARGET_FILE || other.kind != TGPI_TARGET_FILE)
		return false;
	tgpi_output_find(&other, &other_open, reason);
	return open == other_open && (open || tgpi_file_names_agree(target->name, other.name));
}

/* Return: the index of @target, which is added if need be, or -errno. */
static int find_or_add(struct tgpi_plan *plan, struct tgpi_target target, size_t origin,
		       struct tgpi_buffer *reason)
{
	struct tgpi_output *open = NULL;

	if (target.kind == TGPI_TARGET_INDEX)
		return target.index < plan->count
			       ? (int)target.index
			       : tgpi_refuse(reason, EINVAL, "Invalid output index '%s'",
					     TGPI_SHOW(target.name));
	/* An open file goes by the name that opened it, however this option spells it. */
	if (tgpi_output_find(&target, &open, reason) == 0 && open)
		target = open->target;
	for (size_t i = 0; i < plan->count; i++)
		if (has_target(plan->order[i], &target))
			return (int)i;
	for (size_t i = 0; i < plan->count; i++)
		if (is_same_file(plan->order[i], &target, open, reason))
			return (int)i;
	if (plan->count == TGPI_MAX_OUTPUTS)
		return tgpi_config_refuse_more_outputs(reason);
	add_output(plan, &target)->is_restored = origin == SIZE_MAX;
	return (int)plan->count - 1;
}

static int apply_request(struct tgpi_plan *plan, const struct tgpi_request *request, size_t origin,
			 struct tgpi_buffer *reason)
{
	int index = find_or_add(plan, request->target, origin, reason);

	if (index < 0)
		return index;

	struct tgpi_planned_output *planned = plan->order[index];
	struct tgpi_target target = tgpi_planned_target(planned);
	struct tgpi_settings settings = planned->settings;
	int rc = tgpi_settings_merge(request->settings, &target, &settings, reason);

	if (rc == 0) {
		planned->configured = true;
		planned->settings = settings;
		planned->decorators = tgpi_request_decorators(request, &target);
		planned->origin = origin == SIZE_MAX ? planned->origin : origin;
		add_selections(plan, planned, request->selections);
	}
	if (index >= (int)TGPI_STREAMS && !planned->survivor)
		remove_output(plan, (size_t)index);
	return rc;
}

static void disable(struct tgpi_plan *plan)
{
	while (plan->count > TGPI_STREAMS)
		remove_output(plan, plan->count - 1);
	for (size_t i = 0; i < plan->count; i++)
		add_selections(plan, plan->order[i], tgpi_span_of("all=off"));
}

int tgpi_plan_apply(struct tgpi_plan *plan, const char *option, size_t origin, bool known_only,
		    struct tgpi_buffer *reason)
{
	struct tgpi_command command;
	struct tgpi_request request;
	int rc = tgpi_command_parse_member(option, &command, reason);

	if (rc < 0)
		return rc;
	if (command.kind == TGPI_COMMAND_DISABLE)
		disable(plan);
	if (command.kind == TGPI_COMMAND_ASYNC)
		plan->async_mode = command.async_mode;
	if (command.kind != TGPI_COMMAND_OUTPUT)
		return 0;
	rc = tgpi_request_parse(&command.fields, known_only, &request, reason);
	return rc < 0 ? rc : apply_request(plan, &request, origin, reason);
}
