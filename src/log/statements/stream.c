/* A line behind a FILE, whose own lock guards it. */
#include "base/guard.h"
#include "base/region.h"
#include "log/statements/line.h"
#include <stdlib.h>

struct cookie {
	struct tgp_line *line;
	struct tgp_line_room_ room;
	char file[]; /* a copy: after a longjmp, exit() may flush the stream of an unloaded plugin
		      */
};

static ssize_t write_cookie(void *opaque, const char *bytes, size_t length)
{
	struct cookie *cookie = opaque;

	tgpi_line_add(cookie->line, (struct tgpi_span){ bytes, length });
	return (ssize_t)length;
}

static int close_cookie(void *opaque)
{
	struct cookie *cookie = opaque;

	tgp_line_end_(cookie->line);
	free(cookie);
	return 0;
}

static FILE *open_stream(struct tgpi_origin origin)
{
	size_t file_size = origin.file ? strlen(origin.file) + 1 : 0;
	struct cookie *cookie = malloc(sizeof(*cookie) + file_size);

	if (!cookie)
		return NULL;
	if (origin.file)
		origin.file = memcpy(cookie->file, origin.file, file_size);
	cookie->line = tgpi_line_begin(origin, &cookie->room);

	FILE *stream = fopencookie(
		cookie, "w",
		(cookie_io_functions_t){ .write = write_cookie, .close = close_cookie });

	if (!stream) {
		free(cookie);
		return NULL;
	}
	setvbuf(stream, NULL, _IOLBF, 0);
	return stream;
}

FILE *tgp_tagset_fopen(const struct tgp_tagset *tagset, int level)
{
	int saved_errno = errno;
	FILE *stream = open_stream((struct tgpi_origin){ .tagset = tagset, .level = level });

	errno = stream ? saved_errno : ENOMEM;
	return stream;
}

FILE *tgp_stream_open_(struct tgp_log_site_ *site, int level, const char *file, int line)
{
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);

	FILE *stream = open_stream(tgpi_origin_of(site, level, file, line));

	if (!stream)
		tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, 1);
	tgpi_guard_leave(&guard);
	return stream;
}

void tgp_stream_close_(FILE *stream)
{
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);
	fclose(stream);
	tgpi_guard_leave(&guard);
}
