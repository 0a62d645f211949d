/* Bytes as rows of an offset, hexadecimal digits and printable characters. */
#include "log/statements/compose.h"
#include "log/tags/tagset.h"
#include <tagperf/log_text.h>

#define MAX_BYTES ((size_t)64 << 10)
#define ROW_BYTES 16
#define GROUP_BYTES 8
#define OFFSET_DIGITS 8
#define MAX_ROW_LENGTH 80

static char *put_hex(char *out, size_t value, int digits)
{
	while (digits--)
		*out++ = "0123456789abcdef"[value >> (4 * digits) & 0xf];
	return out;
}

static void add_row(struct tgpi_buffer *text, size_t offset, const uint8_t *bytes, size_t count)
{
	char row[MAX_ROW_LENGTH];
	char *out = put_hex(row, offset, OFFSET_DIGITS);

	for (size_t i = 0; i < ROW_BYTES; i++) {
		out = stpcpy(out, i % GROUP_BYTES ? " " : "  ");
		out = i < count ? put_hex(out, bytes[i], 2) : stpcpy(out, "  ");
	}
	out = stpcpy(out, "  |");
	for (size_t i = 0; i < count; i++)
		*out++ = (char)(bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '.');
	out = stpcpy(out, "|\n");
	tgpi_buffer_add(text, row, (size_t)(out - row));
}

static void add_rows(struct tgpi_buffer *text, const uint8_t *bytes, size_t size)
{
	if (!bytes && size) {
		tgpi_buffer_printf(text, "[%zu bytes at a null pointer]\n", size);
		return;
	}
	for (size_t offset = 0; offset < size && offset < MAX_BYTES; offset += ROW_BYTES)
		add_row(text, offset, bytes + offset,
			size - offset < ROW_BYTES ? size - offset : ROW_BYTES);
	if (size > MAX_BYTES)
		tgpi_buffer_printf(text, "[truncated from %zu bytes]\n", size);
}

TGPI_PRINTF(4, 0)
static void dump(struct tgpi_origin origin, const void *data, size_t size, const char *format,
		 va_list arguments)
{
	TGPI_BUFFER(text, 2048);

	tgpi_compose_message(&text, format, arguments);
	tgpi_buffer_add_text(&text, "\n");
	add_rows(&text, data, size);

	struct tgpi_message message = tgpi_message_from(&origin, &text);

	message.is_batch = true;
	tgpi_compose_send(tgpi_tagset_outputs(origin.tagset, origin.level), &message, !text.failed);
}

void tgp_log_hexdump_(struct tgp_log_site_ *site, int level, const char *file, int line,
		      const void *data, size_t size, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	dump(tgpi_origin_of(site, level, file, line), data, size, format, arguments);
	va_end(arguments);
}

void tgp_tagset_hexdump(const struct tgp_tagset *tagset, int level, const void *data, size_t size,
			const char *format, ...)
{
	va_list arguments;

	if (!tgp_tagset_enabled(tagset, level))
		return;
	va_start(arguments, format);
	dump((struct tgpi_origin){ .tagset = tagset, .level = level }, data, size, format,
	     arguments);
	va_end(arguments);
}
