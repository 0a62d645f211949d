/* The configuration as data, for the host. */
#include "base/hooks.h"
#include "log/config/command.h"
#include "log/config/config.h"
#include "log/config/describe.h"
#include "log/config/routing.h"
#include "log/config/rules.h"
#include "log/outputs/output.h"
#include <stdlib.h>

/* Strings, each ended by a NUL: the text, four for each output, then the options. */
struct gathered {
	struct tgpi_buffer *strings;
	size_t output_count;
	size_t option_count;
	uint64_t reconfigured; /* a bit for each index */
	enum tgp_async_mode async_mode;
};

struct allocation {
	struct tgp_log_description description;
	struct tgp_output_description outputs[TGPI_MAX_OUTPUTS];
	const struct tgp_output_description *pointers[TGPI_MAX_OUTPUTS];
	const char *options[]; /* and after them, the strings */
};

static void end_string(struct tgpi_buffer *strings)
{
	tgpi_buffer_add(strings, "", 1);
}

static void gather_fields(const struct tgpi_output *output, struct tgpi_buffer *strings)
{
	tgpi_buffer_add_text(strings, output->name);
	end_string(strings);
	tgpi_rules_spell(output->slot, tgpi_routing_unselected_level(output->slot), strings);
	end_string(strings);
	tgpi_decorators_spell(output->layout.decorators, strings);
	end_string(strings);
	tgpi_settings_spell(&output->settings, &output->target, strings);
	end_string(strings);
}

/* Return: the first selections of @rest, as many as one option may have. */
static struct tgpi_span take_selections(struct tgpi_span *rest)
{
	struct tgpi_span taken = *rest, last = *rest;

	for (int i = 0; i < TGPI_MAX_SELECTIONS && rest->text; i++)
		tgpi_span_next(rest, ',', &last);
	taken.length = (size_t)(last.text - taken.text) + last.length;
	return taken;
}

static void gather_options(const struct tgpi_output *output, struct gathered *gathered)
{
	struct tgpi_buffer *strings = gathered->strings;

	TGPI_BUFFER(rules, 256);

	tgpi_rules_spell(output->slot, TGPI_LEVEL_UNSELECTED, &rules);
	strings->failed |= rules.failed;
	for (struct tgpi_span rest = { rules.bytes, rules.length }; rest.length;) {
		struct tgpi_span selections = take_selections(&rest);

		tgpi_buffer_printf(strings, "-Xlog:%.*s:", (int)selections.length, selections.text);
		tgpi_target_spell(&output->target, strings);
		tgpi_buffer_add_text(strings, ":");
		tgpi_decorators_spell(output->layout.decorators, strings);
		if (selections.text == rules.bytes) {
			tgpi_buffer_add_text(strings, ":");
			tgpi_settings_spell(&output->settings, &output->target, strings);
		}
		end_string(strings);
		gathered->option_count++;
	}
}

static void gather(struct gathered *gathered)
{
	gathered->output_count = tgpi_output_count();
	gathered->async_mode = tgpi_config_async_mode();
	tgpi_describe_outputs(gathered->strings);
	end_string(gathered->strings);
	for (size_t i = 0; i < gathered->output_count; i++) {
		gather_fields(tgpi_output_at(i), gathered->strings);
		if (tgpi_config_was_changed(tgpi_output_at(i)))
			gathered->reconfigured |= UINT64_C(1) << i;
	}
	for (size_t i = 0; i < gathered->output_count; i++)
		gather_options(tgpi_output_at(i), gathered);
	if (gathered->async_mode != TGP_ASYNC_OFF) {
		tgpi_buffer_add_text(gathered->strings, tgpi_async_option(gathered->async_mode));
		end_string(gathered->strings);
		gathered->option_count++;
	}
}

static const char *take_string(const char **next)
{
	const char *string = *next;

	*next += strlen(string) + 1;
	return string;
}

static struct tgp_log_description *assemble(const struct gathered *gathered)
{
	const struct tgpi_buffer *strings = gathered->strings;
	struct allocation *all =
		malloc(sizeof(*all) + gathered->option_count * sizeof(void *) + strings->length);

	if (!all)
		return NULL;

	const char *next =
		memcpy(&all->options[gathered->option_count], strings->bytes, strings->length);

	all->description = (struct tgp_log_description){ .text = take_string(&next),
							 .async_mode = gathered->async_mode,
							 .output_count = gathered->output_count,
							 .outputs = all->pointers,
							 .option_count = gathered->option_count,
							 .options = all->options };
	for (size_t i = 0; i < gathered->output_count; i++) {
		struct tgp_output_description *output = &all->outputs[i];

		output->name = take_string(&next);
		output->selections = take_string(&next);
		output->decorators = take_string(&next);
		output->options = take_string(&next);
		output->reconfigured = gathered->reconfigured >> i & 1;
		all->pointers[i] = output;
	}
	for (size_t i = 0; i < gathered->option_count; i++)
		all->options[i] = take_string(&next);
	return &all->description;
}

int tgp_log_describe(struct tgp_log_description **out)
{
	TGPI_BUFFER(strings, 1024);
	struct gathered gathered = { .strings = &strings };
	struct tgpi_guard guard;

	tgpi_hook_start();
	tgp_log_poll();
	if (!tgpi_config_begin(&guard))
		return -EDEADLK;
	gather(&gathered);
	tgpi_config_end(&guard);

	struct tgp_log_description *description = strings.failed ? NULL : assemble(&gathered);

	errno = guard.saved_errno;
	if (!description)
		return -ENOMEM;
	*out = description;
	return 0;
}

void tgp_log_description_free(struct tgp_log_description *description)
{
	free(description);
}

int tgp_tagset_level(const struct tgp_tagset *tagset, size_t output)
{
	struct tgpi_guard guard;
	int level = -EINVAL;

	tgpi_hook_start();
	tgp_log_poll();
	if (!tgpi_config_begin(&guard))
		return -EDEADLK;
	if (tagset && output < tgpi_output_count()) {
		unsigned int slot = tgpi_output_at(output)->slot;

		level = tgpi_rules_level(slot, &tagset->sorted);
		if (level == TGPI_LEVEL_UNSELECTED)
			level = tgpi_routing_unselected_level(slot);
	}
	tgpi_config_end(&guard);
	return level;
}
