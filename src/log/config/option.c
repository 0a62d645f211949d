#include "log/config/option.h"

#include "base/clock.h"
#include "log/config/change.h"
#include "log/config/config.h"
#include "log/config/configure.h"
#include "log/config/history.h"
#include "log/config/rules.h"
#include "log/config/unmatched.h"
#include "log/outputs/setup.h"
#include <errno.h>

/* The JVM reports a fault in these before any other. */
static int check_stream_settings(const struct tgpi_fields *fields, struct tgpi_buffer *reason)
{
	int slot = tgpi_target_stream(fields->output);
	const struct tgpi_output *stream = slot < 0 ? NULL : tgpi_output_at((size_t)slot);
	struct tgpi_settings unused;

	if (!stream || stream->configured)
		return 0;
	return tgpi_settings_parse(fields->settings, &stream->target, &unused, reason);
}

/* So that a replay does the same: no output number, and no settings that are being ignored. */
static int spell_for_replay(const struct tgpi_request *request, const struct tgpi_output *output,
			    struct tgpi_buffer *option, struct tgpi_buffer *reason)
{
	const struct tgpi_target *target = output ? &output->target : &request->target;

	tgpi_buffer_printf(option, "-Xlog:%.*s:", (int)request->selections.length,
			   request->selections.text);
	tgpi_target_spell(target, option);
	tgpi_buffer_add_text(option, ":");
	tgpi_decorators_spell(tgpi_request_decorators(request, target), option);
	if (request->settings.length && !(output && output->configured)) {
		tgpi_buffer_printf(option, ":%.*s", (int)request->settings.length,
				   request->settings.text);
	} else if (output && output->slot >= TGPI_STREAMS &&
		   !tgpi_rules_enable_anything(output->slot)) {
		/* It is only kept open during a timed change, so a replay would start it afresh. */
		tgpi_buffer_add_text(option, ":");
		tgpi_settings_spell(&output->settings, target, option);
	}
	tgpi_buffer_add(option, "", 1);
	return option->failed ? tgpi_refuse(reason, ENOMEM, "Could not keep the option: %m") : 0;
}

/* Whether it closes its output can depend on the tag sets of the moment, so that is noted as such.
 */
static int apply_and_note(const struct tgpi_request *request, unsigned int flags,
			  struct tgpi_buffer *reason)
{
	const struct tgpi_request all_off = { .selections = tgpi_span_of("all=off"),
					      .target = request->target };
	struct tgpi_output *output;

	TGPI_BUFFER(replay, 256);
	TGPI_BUFFER(closing, 256);
	int rc = tgpi_output_find(&request->target, &output, reason);
	size_t count_if_open = tgpi_output_count() + !output;

	if (rc == 0)
		rc = spell_for_replay(request, output, &replay, reason);
	if (rc == 0)
		rc = spell_for_replay(&all_off, output, &closing, reason);
	if (rc == 0)
		rc = tgpi_history_reserve(replay.length + closing.length, reason);
	if (rc == 0)
		rc = tgpi_config_apply(request, flags, reason);
	if (rc == 0)
		tgpi_history_note(tgpi_output_count() < count_if_open ? closing.bytes
								      : replay.bytes);
	return rc;
}

static int apply_request(const struct tgpi_request *request, unsigned int flags,
			 struct tgpi_buffer *reason)
{
	int rc = tgpi_history_current() ? apply_and_note(request, flags, reason)
					: tgpi_config_apply(request, flags, reason);

	if (rc == 0 && !(flags & TGPI_LOG_DEFER_CHECK))
		tgpi_unmatched_check(request->selections);
	return rc;
}

static int apply_fields(const struct tgpi_command *command, unsigned int flags,
			struct tgpi_buffer *reason)
{
	const struct tgpi_fields *fields = &command->fields;
	struct tgpi_request request = { 0 };

	if (command->is_loggc)
		tgpi_config_warn("-Xloggc is deprecated: use -Xlog:gc:%s instead.",
				 TGPI_SHOW(fields->output));
	if (fields->excess.text)
		tgpi_config_warn("Ignoring excess -Xlog options: \"%s\"",
				 TGPI_SHOW(fields->excess));

	int rc = check_stream_settings(fields, reason);

	if (rc == 0)
		rc = tgpi_request_parse(fields, tgpi_config_is_closed(flags), &request, reason);
	return rc != 0 ? rc : apply_request(&request, flags, reason);
}

int tgpi_option_apply(const struct tgpi_command *command, unsigned int flags,
		      struct tgpi_buffer *reason)
{
	tgpi_outputs_finish_closing();
	if (command->kind == TGPI_COMMAND_OUTPUT)
		return apply_fields(command, flags, reason);

	bool disables = command->kind == TGPI_COMMAND_DISABLE;
	const char *option = disables ? "-Xlog:disable" : tgpi_async_option(command->async_mode);
	int rc = tgpi_history_reserve(strlen(option), reason);

	if (rc < 0)
		return rc;
	if (disables)
		tgpi_config_disable();
	else
		tgpi_config_set_async_mode(command->async_mode);
	tgpi_history_note(option);
	return 0;
}

static int apply_timed(const char *option, uint64_t duration_ns, unsigned int flags,
		       struct tgpi_buffer *reason)
{
	struct tgpi_change change = { .options = &option,
				      .count = 1,
				      .source = "",
				      .deadline_ns = tgpi_clock_ns(CLOCK_MONOTONIC) + duration_ns };

	return tgpi_change_apply(&change, flags, reason);
}

int tgpi_option_apply_for(const struct tgpi_command *command, uint64_t duration_ns,
			  unsigned int flags, struct tgpi_buffer *reason)
{
	if (command->kind == TGPI_COMMAND_DISABLE)
		return apply_timed("-Xlog:disable", duration_ns, flags, reason);

	TGPI_BUFFER(option, 256);
	struct tgpi_output *output = NULL;
	struct tgpi_request request = { 0 };
	int rc = tgpi_request_parse(&command->fields, false, &request, reason);

	if (rc == 0)
		rc = tgpi_output_find(&request.target, &output, reason);

	bool ignores_settings = output && output->configured && request.settings.length;

	if (rc == 0)
		rc = spell_for_replay(&request, output, &option, reason);
	if (rc == 0)
		rc = apply_timed(option.bytes, duration_ns, flags, reason);
	if (rc == 0 && ignores_settings)
		tgpi_config_warn(TGPI_SETTINGS_IGNORED);
	return rc;
}
