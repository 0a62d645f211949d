#include "tools/tagperf/common/progress.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static bool is_silent;
static int shown_width;

void progress_show(const char *work, size_t done, size_t total)
{
	if (is_silent || !isatty(STDERR_FILENO))
		return;
	progress_clear();
	shown_width = fprintf(stderr, "%s: %s", program_invocation_short_name, work);
	if (total > 1)
		shown_width += fprintf(stderr, " (%zu of %zu)", done + 1, total);
}

void progress_clear(void)
{
	if (shown_width > 0)
		fprintf(stderr, "\r%*s\r", shown_width, "");
	shown_width = 0;
}

void progress_keep(void)
{
	if (shown_width > 0)
		fputc('\n', stderr);
	shown_width = 0;
}

void progress_silence(void)
{
	is_silent = true;
}
