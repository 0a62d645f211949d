#include "export/prometheus_text.h"

#include "base/clock.h"
#include "base/text.h"
#include <inttypes.h>
#include <string.h>

/* Return: the length of the character, or 1 for a byte that is none. */
static size_t print_unusual(FILE *out, const char *text)
{
	char character[5] = "", shown[TGPI_ESCAPED_SIZE(4)];
	size_t length = tgpi_utf8_character(text, strnlen(text, 4));

	length = length ? length : 1;
	memcpy(character, text, length);
	for (const char *next = tgpi_text_escape(shown, sizeof(shown), character); *next; next++) {
		if (*next == '\\')
			fputc('\\', out);
		fputc(*next, out);
	}
	return length;
}

/* Parsers refuse an escaped quote outside a label. */
static void print_text(FILE *out, const char *text, const char *quote)
{
	for (size_t length; *text; text += length) {
		length = 1;
		if (*text == '\n')
			fputs("\\n", out);
		else if (*text == '"')
			fputs(quote, out);
		else if (*text >= ' ' && *text <= '~' && *text != '\\')
			fputc(*text, out);
		else
			length = print_unusual(out, text);
	}
}

void tgpi_prometheus_print_help(FILE *out, const char *text)
{
	print_text(out, text, "\"");
}

void tgpi_prometheus_print_label(FILE *out, const char *label, const char *text)
{
	fprintf(out, ",%s=\"", label);
	print_text(out, text, "\\\"");
	fputc('"', out);
}

void tgpi_prometheus_print_seconds(FILE *out, uint64_t ns)
{
	uint64_t fraction = ns % TGPI_NS_PER_SECOND;
	int digits = 9;

	fprintf(out, "%" PRIu64, (uint64_t)(ns / TGPI_NS_PER_SECOND));
	if (!fraction)
		return;
	for (; fraction % 10 == 0; digits--)
		fraction /= 10;
	fprintf(out, ".%0*" PRIu64, digits, fraction);
}

void tgpi_prometheus_print_heading(FILE *out, const char *name, const char *type, const char *help)
{
	fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}
