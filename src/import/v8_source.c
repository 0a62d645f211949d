/*
 * V8 gives no length, and does not escape a line that looks like one of its own. In JavaScript such
 * a line can only be in a comment or a template, which tells them apart.
 */
#include "import/v8_source.h"

#include "base/text.h"
#include "import/javascript.h"
#include <stdlib.h>

#define REPLACEMENT 0xfffd

static bool is_end_line(struct tgpi_scan line)
{
	return tgpi_scan_word(&line, "--- END ---") && !tgpi_scan_left(line);
}

static bool have_one_script(const struct tgpi_v8_marker *one, const struct tgpi_v8_marker *other)
{
	const char *colon = memrchr(other->title.next, ':', tgpi_scan_left(other->title));
	size_t length = colon ? (size_t)(colon - other->title.next) + 1 : 0;

	return length && length <= tgpi_scan_left(one->title) &&
	       memcmp(one->title.next, other->title.next, length) == 0;
}

enum stop {
	STOP_CUT,
	STOP_END,
	STOP_DOUBTFUL_END, /* in a comment or a template */
};

/* Move @in past the next end line, whose start is stored in *@end. */
static enum stop next_stop(struct tgpi_scan *in, const struct tgpi_v8_marker *marker,
			   struct tgpi_javascript *state, const char **end)
{
	while (tgpi_scan_left(*in)) {
		struct tgpi_scan line = tgpi_scan_line(in), ahead = *in;
		bool is_in_text = tgpi_javascript_is_in_text(state);
		struct tgpi_v8_marker other;

		if (is_end_line(line)) {
			*end = line.next;
			return !is_in_text || tgpi_v8_marker_inlines(tgpi_scan_line(&ahead), marker,
								     &other)
				       ? STOP_END
				       : STOP_DOUBTFUL_END;
		}
		if (tgpi_v8_marker_line(line, &other) && other.is_source &&
		    (!is_in_text || have_one_script(marker, &other))) {
			in->next = line.next;
			break;
		}
		tgpi_javascript_read(state, line);
	}
	return STOP_CUT;
}

/* The text may be in another language, or misread. Then it will hardly end as a function does. */
static bool ends_function(const char *end_line)
{
	const char *last = end_line[-2] == '\r' ? end_line - 3 : end_line - 2;

	return *last == '}' || *last == '`';
}

bool tgpi_v8_source_find(struct tgpi_scan *in, const struct tgpi_v8_marker *marker, size_t *budget,
			 struct tgpi_scan *text)
{
	struct tgpi_javascript state = { 0 };

	text->next = in->next;

	enum stop stop = next_stop(in, marker, &state, &text->end);
	struct tgpi_scan ahead = *in;
	const char *end = NULL;

	if (stop != STOP_DOUBTFUL_END || !*budget)
		return stop != STOP_CUT;
	while (stop == STOP_DOUBTFUL_END)
		stop = next_stop(&ahead, marker, &state, &end);
	if (stop == STOP_END && ends_function(end)) {
		*in = ahead;
		text->end = end;
	} else {
		size_t wasted = (size_t)(ahead.next - in->next);

		*budget -= wasted < *budget ? wasted : *budget;
	}
	return true;
}

/* "\xe9" or "\u20ac". A backslash is itself "\x5c". */
static bool take_escape(struct tgpi_scan *in, uint32_t *unit)
{
	struct tgpi_scan ahead = *in;
	size_t count = tgpi_scan_word(&ahead, "\\x") ? 2 : tgpi_scan_word(&ahead, "\\u") ? 4 : 0;
	char digits[5] = "";

	if (!count || tgpi_scan_left(ahead) < count)
		return false;
	memcpy(digits, ahead.next, count);
	if (strspn(digits, "0123456789abcdefABCDEF") != count)
		return false;
	*unit = (uint32_t)strtoul(digits, NULL, 16);
	in->next = ahead.next + count;
	return true;
}

/* Half a pair cannot be UTF-8, so another character of one unit stands for it. */
static uint32_t complete_pair(struct tgpi_scan *in, uint32_t unit)
{
	struct tgpi_scan ahead = *in;
	uint32_t low;

	if (unit < 0xd800 || unit > 0xdfff)
		return unit;
	if (unit >= 0xdc00 || !take_escape(&ahead, &low) || low < 0xdc00 || low > 0xdfff)
		return REPLACEMENT;
	*in = ahead;
	return 0x10000 + ((unit - 0xd800) << 10 | (low - 0xdc00));
}

static void add_character(struct tgpi_buffer *out, uint32_t code)
{
	static const uint8_t leads[] = { 0, 0xc0, 0xe0, 0xf0 };
	size_t extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
	uint8_t bytes[4];

	for (size_t i = extra; i > 0; i--, code >>= 6)
		bytes[i] = (uint8_t)(0x80 | (code & 0x3f));
	bytes[0] = (uint8_t)(leads[extra] | code);
	tgpi_buffer_add(out, bytes, extra + 1);
}

/* Return: the highest unit that was escaped. */
static uint32_t unescape(struct tgpi_buffer *out, struct tgpi_scan text, bool has_crlf,
			 bool as_bytes)
{
	uint32_t highest = 0, unit;

	out->length = 0;
	while (text.next < text.end) {
		if (*text.next != '\\' || !take_escape(&text, &unit)) {
			bool is_crlf = has_crlf && tgpi_scan_word(&text, "\r\n");

			tgpi_buffer_add(out, is_crlf ? "\n" : text.next++, 1);
			continue;
		}
		highest = unit > highest ? unit : highest;
		if (as_bytes)
			tgpi_buffer_add(out, &(uint8_t){ (uint8_t)unit }, 1);
		else
			add_character(out, complete_pair(&text, unit));
	}
	return highest;
}

static bool is_utf8(const struct tgpi_buffer *text)
{
	for (size_t at = 0, size; at < text->length; at += size)
		if (!(size = tgpi_utf8_character(text->bytes + at, text->length - at)))
			return false;
	return true;
}

/* Where positions count bytes, our own log escapes each byte. Latin-1 hardly ever spells UTF-8. */
enum tgpi_position_unit tgpi_v8_source_unescape(struct tgpi_buffer *out, struct tgpi_scan text,
						bool has_crlf)
{
	uint32_t highest = unescape(out, text, has_crlf, false);

	if (highest < 0x80 || highest > 0xff)
		return TGPI_POSITION_UTF16;
	unescape(out, text, has_crlf, true);
	if (is_utf8(out))
		return TGPI_POSITION_BYTES;
	unescape(out, text, has_crlf, false);
	return TGPI_POSITION_UTF16;
}
