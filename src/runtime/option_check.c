#include "runtime/option_check.h"

#include "log/config/command.h"
#include "runtime/perf_settings.h"
#include <errno.h>
#include <stdio.h>

void tgpi_refusal_fill(struct tgp_refusal *refusal, size_t index, const struct tgpi_buffer *reason)
{
	size_t length = reason->length;

	if (!refusal || !TGPI_HAS_MEMBER(refusal, reason))
		return;
	refusal->index = index;
	length -= length && reason->bytes[length - 1] == '\n';
	snprintf(refusal->reason, sizeof(refusal->reason), "%.*s", (int)length, reason->bytes);
	/* The further lines give advice. */
	for (char *end = refusal->reason; (end = strchr(end, '\n'));)
		*end = ' ';
}

int tgpi_option_check_syntax(const char *option, struct tgpi_buffer *reason)
{
	struct tgpi_perf_settings settings = { 0 };
	struct tgpi_command command;

	if (option && tgpi_is_log_option(option)) {
		int rc = tgpi_command_parse_member(option, &command, reason);

		return rc < 0 ? rc : tgpi_command_check(&command, reason);
	}
	if (!option || !tgpi_is_perf_option(option))
		return tgpi_refuse(reason, EINVAL, "An option starts with -Xlog or -Xperf.");

	const char *fault = tgpi_perf_settings_parse(option, &settings);

	if (!fault && settings.help)
		fault = "help can not be used here";
	return fault ? tgpi_refuse(reason, EINVAL, "Invalid -Xperf option: %s.", fault) : 0;
}

int tgpi_option_check(const char *option, struct tgp_refusal *refusal)
{
	TGPI_BUFFER(reason, 512);
	int rc = tgpi_option_check_syntax(option, &reason);

	if (rc < 0)
		tgpi_refusal_fill(refusal, 0, &reason);
	return rc;
}
