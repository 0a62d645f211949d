#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static bool is_continuation(char byte)
{
	return ((uint8_t)byte & 0xc0) == 0x80;
}

/* By hand, because mbrtowc() follows the host's locale. The ranges are those of RFC 3629. */
size_t tgpi_utf8_character(const char *text, size_t available)
{
	uint8_t lead = (uint8_t)text[0];

	if (lead < 0x80)
		return 1;

	size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;

	if (lead < 0xc2 || lead > 0xf4 || length > available)
		return 0;
	for (size_t i = 1; i < length; i++)
		if (!is_continuation(text[i]))
			return 0;

	uint8_t second = (uint8_t)text[1];
	bool overlong = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
	bool no_character = (lead == 0xed && second > 0x9f) || (lead == 0xf4 && second > 0x8f);

	return overlong || no_character ? 0 : length;
}

size_t tgpi_utf8_cut(const char *text, size_t limit)
{
	size_t length = strnlen(text, limit + 1);

	if (length <= limit)
		return length;
	length = limit;
	while (length > 0 && limit - length < 3 && is_continuation(text[length]))
		length--;
	return length;
}

/* C0, DEL and C1. */
static bool is_control(const char *character)
{
	uint8_t lead = (uint8_t)character[0];

	return lead < 0x20 || lead == 0x7f || (lead == 0xc2 && (uint8_t)character[1] < 0xa0);
}

char *tgpi_text_escape(char *out, size_t size, const char *text)
{
	static const char digits[] = "0123456789abcdef";
	static const char ellipsis[] = "...";
	const char *end = text + strlen(text);
	size_t used = 0;

	while (text < end) {
		size_t length = tgpi_utf8_character(text, (size_t)(end - text));
		bool plain = length > 0 && !is_control(text);
		uint8_t byte = (uint8_t)*text;
		char escape[] = { '\\', 'x', digits[byte >> 4], digits[byte & 0xf] };
		size_t written = plain ? length : sizeof(escape);

		if (used + written + sizeof(ellipsis) > size) {
			memcpy(out + used, ellipsis, sizeof(ellipsis));
			return out;
		}
		memcpy(out + used, plain ? text : escape, written);
		used += written;
		text += plain ? length : 1;
	}
	out[used] = '\0';
	return out;
}

void tgpi_text_print(FILE *out, const char *text)
{
	char piece[65], escaped[TGPI_ESCAPED_SIZE(sizeof(piece))];
	size_t plain = 0;

	while (text[plain] >= ' ' && text[plain] <= '~')
		plain++;
	(void)fwrite(text, 1, plain, out);
	for (text += plain; *text;) {
		size_t length = tgpi_utf8_cut(text, sizeof(piece) - 1);

		memcpy(piece, text, length);
		piece[length] = '\0';
		fputs(tgpi_text_escape(escaped, sizeof(escaped), piece), out);
		text += length;
	}
}
