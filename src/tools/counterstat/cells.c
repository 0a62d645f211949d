#include "tools/counterstat/cells.h"

#include "base/text.h"
#include "tools/common/usage.h"
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *cell_printf(struct tgpi_pool *pool, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);

	int length = vasprintf(&text, format, arguments);

	va_end(arguments);

	char *cell = allocated(length < 0 ? NULL : tgpi_pool_copy(pool, text, (size_t)length));

	free(text);
	return cell;
}

const char *cell_escaped(struct tgpi_pool *pool, const char *text)
{
	size_t size = TGPI_ESCAPED_SIZE(strlen(text));

	return tgpi_text_escape(allocated(tgpi_pool_alloc(pool, size, 1)), size, text);
}

const char *cell_number(struct tgpi_pool *pool, long double number, int decimals)
{
	return isfinite(number) ? cell_printf(pool, "%.*Lf", decimals, number) : "-";
}

const char *cell_string(struct tgpi_pool *pool, const struct tgp_entry *entry)
{
	return cell_printf(pool, "\"%s\"%s", cell_escaped(pool, entry->string),
			   entry->truncated ? "..." : "");
}

struct doubt doubt_of(const struct tgp_entry *entry, size_t kind)
{
	return kind ? (struct doubt){ "untimed", entry->untimed }
		    : (struct doubt){ "abandoned", entry->abandoned };
}

int cell_width(const char *cell)
{
	int width = 0;

	for (; *cell; cell++)
		width += (*cell & 0xc0) != 0x80;
	return width;
}

void cell_print(FILE *out, const char *cell, int width, enum tgpi_alignment alignment)
{
	int padding = width > cell_width(cell) ? width - cell_width(cell) : 0;
	int before = alignment == TGPI_ALIGN_CENTER ? padding / 2 : padding;

	if (alignment == TGPI_ALIGN_LEFT)
		before = 0;
	fprintf(out, "%*s%s%*s", before, "", cell, padding - before, "");
}

void margin_print(FILE *out, struct margin margin, const struct tgp_snapshot *snapshot)
{
	if (!snapshot) {
		fputs(margin.has_timestamp ? "Timestamp       " : "", out);
		fputs(margin.has_pid ? "    PID " : "", out);
		return;
	}
	if (margin.has_timestamp)
		fprintf(out, "%15.1f ", (double)snapshot->uptime_ns / 1e9);
	if (margin.has_pid)
		fprintf(out, "%7d ", (int)snapshot->pid);
}
