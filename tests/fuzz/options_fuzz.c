/*
 * A libFuzzer target whose input is one whole option. It applies only those for a standard stream,
 * so it creates no file and opens no socket. Pass -close_fd_mask=3 to discard what they print.
 */
#include "fuzz.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>

#define PREFIX "-Xlog:"

/* Decided without the parser under test. A quote could hide a colon, and '@' names a file. */
static bool names_a_stream(const char *text)
{
	const char *output = text + strcspn(text, ":\"@");

	if (*output != ':')
		return *output == '\0';
	output++;

	size_t length = strcspn(output, ":");

	return length == 0 || (length == strlen("stdout") && (!strncmp(output, "stdout", length) ||
							      !strncmp(output, "stderr", length)));
}

static void apply_and_log(const char *text)
{
	int rc = tgp_log_configure(text);

	/* Selections add up from input to input, until they reach their limit. */
	require(rc >= 0 || rc == -ENOSPC);
	tgp_warning("gc", "two\nlines");
	tgp_info("gc+heap", "\\ \" \xff");
	tgp_trace("class+load", "%s", text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct tgp_refusal refusal = { .size = sizeof(refusal) };
	char *option = strndup((const char *)data, size);

	require(option);

	int rc = tgp_option_check(option, &refusal);

	require(rc == 0 ||
		(rc == -EINVAL && is_one_safe_line(refusal.reason, sizeof(refusal.reason))));
	if (rc == 0 && !strncmp(option, PREFIX, strlen(PREFIX)) &&
	    names_a_stream(option + strlen(PREFIX)))
		apply_and_log(option + strlen(PREFIX));
	free(option);
	return 0;
}
