#include "base/json.h"

#include "base/text.h"

#define REPLACEMENT_CHARACTER 0xfffdu

static uint32_t decode(const char *text, size_t length)
{
	uint32_t code = (uint8_t)text[0] & (length == 1 ? 0x7fu : 0x7fu >> length);

	for (size_t i = 1; i < length; i++)
		code = code << 6 | ((uint8_t)text[i] & 0x3fu);
	return code;
}

/* From U+2028: the line and paragraph separators, then the marks that reorder text. */
static bool needs_escape(uint32_t code)
{
	return code < 0x20 || code == '"' || code == '\\' || (code >= 0x7f && code < 0xa0) ||
	       (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static void add_escape(struct tgpi_buffer *json, uint32_t code)
{
	static const char plain[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
	static const char digits[] = "0123456789ABCDEF";
	const char *found = code && code < 0x80 ? strchr(plain, (int)code) : NULL;
	char escape[] = "\\u0000";

	for (size_t i = 5; i >= 2; i--, code >>= 4)
		escape[i] = digits[code & 0xf];
	if (found)
		escape[1] = letters[found - plain];
	tgpi_buffer_add(json, escape, found ? 2 : 6);
}

void tgpi_json_add_string(struct tgpi_buffer *json, struct tgpi_span text)
{
	size_t copied = 0;

	tgpi_buffer_add_text(json, "\"");
	for (size_t i = 0, length; i < text.length; i += length) {
		uint32_t code = (uint8_t)text.text[i];

		length = code < 0x80 ? 1 : tgpi_utf8_character(text.text + i, text.length - i);
		if (length > 1)
			code = decode(text.text + i, length);
		if (length && !needs_escape(code))
			continue;
		tgpi_buffer_add(json, text.text + copied, i - copied);
		add_escape(json, length ? code : REPLACEMENT_CHARACTER);
		length = length ? length : 1;
		copied = i + length;
	}
	if (copied < text.length)
		tgpi_buffer_add(json, text.text + copied, text.length - copied);
	tgpi_buffer_add_text(json, "\"");
}

void tgpi_json_add_member(struct tgpi_buffer *json, const char *key, const char *text)
{
	tgpi_buffer_add_text(json, ", \"");
	tgpi_buffer_add_text(json, key);
	tgpi_buffer_add_text(json, "\": ");
	tgpi_json_add_string(json, tgpi_span_of(text));
}
