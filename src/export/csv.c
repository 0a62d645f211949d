#include "export/csv.h"

#include "base/text.h"
#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789"

static bool is_negative_number(const char *text)
{
	if (*text++ != '-' || !strspn(text, DIGITS))
		return false;
	text += strspn(text, DIGITS);
	return !*text || (*text == '.' && !text[1 + strspn(text + 1, DIGITS)]);
}

/* An import may trim blanks. A leading tab or carriage return is escaped, and so harmless. */
static bool is_formula(const char *text)
{
	text += strspn(text, " ");
	return *text && strchr("=+-@", *text) && !is_negative_number(text);
}

void tgpi_csv_print_field(FILE *out, const char *text)
{
	/* In many countries a spreadsheet splits at semicolons. */
	bool is_quoted = strpbrk(text, ",;\"");

	if (is_quoted)
		fputc('"', out);
	if (is_formula(text))
		fputc('\'', out);
	while (*text) {
		char piece[256];
		size_t length = tgpi_utf8_cut(text, sizeof(piece) - 1);
		const char *quote = memchr(text, '"', length);

		if (quote)
			length = (size_t)(quote - text) + 1;
		memcpy(piece, text, length);
		piece[length] = '\0';
		tgpi_text_print(out, piece);
		if (quote)
			fputc('"', out);
		text += length;
	}
	if (is_quoted)
		fputc('"', out);
}
