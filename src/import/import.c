#include "import/import.h"

#include "base/buffer.h"
#include "base/format.h"
#include "import/jfr.h"
#include "import/v8.h"
#include "snapshot/hsperfdata_format.h"
#include "snapshot/profile_format.h"
#include <ctype.h>
#include <errno.h>
#include <iconv.h>

#define MAGIC_SIZE 8
#define READ_SIZE ((size_t)64 << 10)
#define UTF8_BOM "\xef\xbb\xbf"

/* What has been read is kept, since a pipe cannot go back. */
struct input {
	FILE *file;
	struct tgpi_buffer *seen;
};

static bool read_more(struct input in, size_t size)
{
	char *end = tgpi_buffer_reserve(in.seen, size);
	size_t got = end ? fread(end, 1, size, in.file) : 0;

	in.seen->length += got;
	return got == size;
}

static void read_rest(struct input in)
{
	while (read_more(in, READ_SIZE))
		continue;
}

static bool starts_with(struct input in, const void *magic, size_t size)
{
	return in.seen->length >= size && memcmp(in.seen->bytes, magic, size) == 0;
}

/* These may hold a dump, in their log lines or strings. */
static bool is_for_the_reader(struct input in)
{
	return starts_with(in, TGPI_PROFILE_MAGIC, TGPI_PROFILE_MARK_SIZE) ||
	       starts_with(in, &(uint64_t){ TGPI_REGION_MAGIC }, sizeof(uint64_t)) ||
	       starts_with(in, TGPI_HSPERF_MAGIC, strlen(TGPI_HSPERF_MAGIC));
}

static bool take_jfr_opening(struct input in)
{
	size_t at = starts_with(in, UTF8_BOM, strlen(UTF8_BOM)) ? strlen(UTF8_BOM) : 0;

	for (const char *wanted = TGPI_JFR_OPENING; *wanted; at++) {
		if (at == in.seen->length && !read_more(in, 1))
			return false;
		if (!isspace((unsigned char)in.seen->bytes[at]) && in.seen->bytes[at] != *wanted++)
			return false;
	}
	return true;
}

/* Make the phases count from the first. */
static void set_times(struct tgp_snapshot *view, struct tgpi_compiler_events *events)
{
	uint64_t first_ns = events->phases[0].start_ns;

	for (size_t i = 0; i < events->phase_count; i++) {
		struct tgpi_phase_event *phase = &events->phases[i];

		phase->start_ns -= first_ns;
		if (view->uptime_ns < phase->start_ns + phase->duration_ns)
			view->uptime_ns = phase->start_ns + phase->duration_ns;
	}
	view->start_unix_ns = (int64_t)first_ns;
}

static int import_utf8(struct input in, struct tgpi_snapshot *snapshot,
		       struct tgpi_compiler_events **out)
{
	struct tgpi_compiler_builder *builder = tgpi_compiler_builder_new(&snapshot->pool);

	if (!builder)
		return -ENOMEM;

	bool is_jfr = take_jfr_opening(in);

	if (!is_jfr)
		read_rest(in);

	int rc = is_jfr ? tgpi_import_jfr(in.file, builder)
			: tgpi_import_v8(in.seen->bytes, in.seen->length, builder);

	if (tgpi_compiler_builder_finish(builder, out) < 0 || rc < 0 || in.seen->failed)
		return -ENOMEM;
	if (*out && (*out)->phase_count)
		set_times(&snapshot->view, *out);
	snapshot->view.program = snapshot->view.command = is_jfr ? "JFR" : "V8";
	return is_jfr || *out ? 0 : -ENODATA;
}

/* Half a character at the end is a cut, which the parsers report. */
static int convert_utf16(const struct tgpi_buffer *wide, struct tgpi_buffer *out)
{
	size_t left = wide->length, room = 2 * left;
	char *from = wide->bytes, *to = tgpi_buffer_reserve(out, room);

	if (!to || wide->failed)
		return -ENOMEM;

	iconv_t converter = iconv_open("UTF-8", "UTF-16");

	if ((intptr_t)converter == -1)
		return -errno;

	int rc = iconv(converter, &from, &left, &to, &room) == SIZE_MAX && errno != EINVAL ? -errno
											   : 0;

	iconv_close(converter);
	out->length = (size_t)(to - out->bytes);
	return rc;
}

/* Windows PowerShell redirects in this. */
static int import_utf16(struct input in, struct tgpi_snapshot *snapshot,
			struct tgpi_compiler_events **out)
{
	TGPI_BUFFER(text, 64);
	TGPI_BUFFER(seen, 64);

	read_rest(in);

	int rc = convert_utf16(in.seen, &text);

	if (rc < 0)
		return rc;

	FILE *file = fmemopen(text.bytes, text.length, "r");

	if (!file)
		return -errno;
	rc = import_utf8((struct input){ file, &seen }, snapshot, out);
	fclose(file);
	return rc;
}

int tgpi_import(FILE *file, struct tgpi_snapshot *snapshot, struct tgpi_compiler_events **out)
{
	TGPI_BUFFER(seen, 64);
	struct input in = { file, &seen };

	read_more(in, MAGIC_SIZE);
	if (is_for_the_reader(in))
		return -ENODATA;
	if (starts_with(in, "FLR", sizeof("FLR")))
		return -EMEDIUMTYPE;
	snapshot->view.state = TGP_STATE_EXITED;

	int rc = starts_with(in, "\xff\xfe", 2) ? import_utf16(in, snapshot, out)
						: import_utf8(in, snapshot, out);

	return ferror(file) ? -EIO : rc;
}
