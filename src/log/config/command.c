#include "log/config/command.h"

#include "log/outputs/settings.h"
#include <errno.h>

static int parse_async_mode(struct tgpi_span mode, struct tgpi_command *out,
			    struct tgpi_buffer *reason)
{
	bool stall = tgpi_span_is(mode, "stall");

	if (!stall && !tgpi_span_is(mode, "drop"))
		return tgpi_refuse(reason, EINVAL,
				   "Invalid async mode '%s': use 'drop' or 'stall'.",
				   TGPI_SHOW(mode));
	out->kind = TGPI_COMMAND_ASYNC;
	out->async_mode = stall ? TGP_ASYNC_STALL : TGP_ASYNC_DROP;
	return 0;
}

int tgpi_command_parse_text(const char *text, struct tgpi_command *out, struct tgpi_buffer *reason)
{
	struct tgpi_span rest = tgpi_span_of(text);

	*out = (struct tgpi_command){ .kind = TGPI_COMMAND_OUTPUT };
	if (tgpi_span_is(rest, "help"))
		out->kind = TGPI_COMMAND_HELP;
	else if (tgpi_span_is(rest, "disable"))
		out->kind = TGPI_COMMAND_DISABLE;
	else if (*text == '@')
		*out = (struct tgpi_command){ .kind = TGPI_COMMAND_FILE, .path = text + 1 };
	else if (tgpi_span_is(rest, "async"))
		return parse_async_mode(tgpi_span_of("drop"), out, reason);
	else if (tgpi_span_skip(&rest, "async:"))
		return parse_async_mode(rest, out, reason);
	else
		return tgpi_fields_split(rest, &out->fields, reason);
	return 0;
}

int tgpi_command_parse(const char *option, struct tgpi_command *out, struct tgpi_buffer *reason)
{
	struct tgpi_span rest = tgpi_span_of(option);

	*out = (struct tgpi_command){ .kind = TGPI_COMMAND_OUTPUT };
	if (tgpi_span_skip(&rest, "-Xloggc:")) {
		out->fields =
			(struct tgpi_fields){ .selections = tgpi_span_of("gc"), .output = rest };
		out->is_loggc = true;
		return 0;
	}
	if (tgpi_span_skip(&rest, "-Xlog") && (!rest.length || tgpi_span_skip(&rest, ":")))
		return tgpi_command_parse_text(rest.text, out, reason);
	return tgpi_refuse(reason, EINVAL, "A colon must follow -Xlog.");
}

int tgpi_command_parse_member(const char *option, struct tgpi_command *out,
			      struct tgpi_buffer *reason)
{
	int rc = tgpi_command_parse(option, out, reason);

	if (rc == 0 && (out->kind == TGPI_COMMAND_HELP || out->kind == TGPI_COMMAND_FILE))
		return tgpi_refuse(reason, EINVAL, "'%s' can not be used here.",
				   TGPI_SHOW_TEXT(option));
	if (rc == 0 && out->fields.excess.text)
		return tgpi_refuse(reason, EINVAL, "Excess -Xlog options: \"%s\"",
				   TGPI_SHOW(out->fields.excess));
	return rc;
}

int tgpi_command_check(const struct tgpi_command *command, struct tgpi_buffer *reason)
{
	struct tgpi_request request;
	struct tgpi_settings unused;

	if (command->kind != TGPI_COMMAND_OUTPUT)
		return 0;

	int rc = tgpi_request_parse(&command->fields, false, &request, reason);

	/* What "#2" and later ones take depends on what they turn out to be. */
	if (rc < 0 || (request.target.kind == TGPI_TARGET_INDEX &&
		       tgpi_target_stream(command->fields.output) < 0))
		return rc;
	return tgpi_settings_parse(request.settings, &request.target, &unused, reason);
}
