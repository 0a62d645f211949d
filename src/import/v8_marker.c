#include "import/v8_marker.h"

#define MAX_END_SIZE 160 /* five numbers and what is between them */

static bool take_signed(struct tgpi_scan *in, const char *before, int64_t *out)
{
	uint64_t size;

	if (!tgpi_scan_word(in, before))
		return false;

	bool is_negative = tgpi_scan_word(in, "-");

	if (!tgpi_scan_number(in, INT64_MAX, &size))
		return false;
	*out = is_negative ? -(int64_t)size : (int64_t)size;
	return true;
}

static bool take_call(struct tgpi_scan *in, struct tgpi_v8_marker *out)
{
	out->parent = out->position = -1;
	if (!take_signed(in, " AS ", &out->id))
		return false;
	out->has_parent = !tgpi_scan_word(in, " AT <?>");
	return !out->has_parent ||
	       (take_signed(in, " AT <", &out->parent) && take_signed(in, ":", &out->position) &&
		tgpi_scan_word(in, ">"));
}

static bool take_numbers(struct tgpi_scan in, struct tgpi_v8_marker *out)
{
	if (!tgpi_scan_word(&in, ") id{") ||
	    !tgpi_scan_number(&in, UINT64_MAX, &out->compilation) ||
	    !take_signed(&in, ",", &out->source) || !tgpi_scan_word(&in, "}"))
		return false;
	out->is_source = tgpi_scan_word(&in, " start");
	return (out->is_source
			? take_signed(&in, "{", &out->position) && tgpi_scan_word(&in, "} ---")
			: take_call(&in, out)) &&
	       !tgpi_scan_left(in);
}

bool tgpi_v8_marker_end(struct tgpi_scan line, struct tgpi_v8_marker *out)
{
	size_t size = tgpi_scan_left(line) < MAX_END_SIZE ? tgpi_scan_left(line) : MAX_END_SIZE;
	const char *bracket = memrchr(line.end - size, ')', size);

	*out = (struct tgpi_v8_marker){ .title = { line.next, bracket } };
	return bracket && take_numbers((struct tgpi_scan){ bracket, line.end }, out);
}

bool tgpi_v8_marker_line(struct tgpi_scan line, struct tgpi_v8_marker *out)
{
	return tgpi_v8_marker_end(line, out) &&
	       tgpi_scan_word(&out->title, out->is_source ? TGPI_V8_SOURCE : TGPI_V8_INLINE);
}

bool tgpi_v8_marker_inlines(struct tgpi_scan line, const struct tgpi_v8_marker *source,
			    struct tgpi_v8_marker *out)
{
	if (!tgpi_v8_marker_line(line, out) || out->is_source ||
	    out->compilation != source->compilation || out->source != source->source)
		return false;

	size_t length = tgpi_scan_left(out->title), whole = tgpi_scan_left(source->title);

	return length <= whole &&
	       memcmp(source->title.end - length, out->title.next, length) == 0 &&
	       (length == whole || source->title.next[whole - length - 1] == ':');
}
