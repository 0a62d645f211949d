#include "import/json_items.h"

#include <ctype.h>

static enum tgpi_json_item copy_object(FILE *in, struct tgpi_buffer *out)
{
	bool is_quoted = false, is_escaped = false;
	size_t depth = 0;
	char before = 0;

	for (int next = '{'; next != EOF; next = getc_unlocked(in)) {
		char byte = (char)next;

		if (is_quoted || byte != ' ' || before != ' ')
			tgpi_buffer_add(out, &byte, 1);
		before = byte;
		if (is_escaped)
			is_escaped = false;
		else if (byte == '"')
			is_quoted = !is_quoted;
		else if (is_quoted)
			is_escaped = byte == '\\';
		else if (byte == '{')
			depth++;
		else if (byte == '}' && !--depth)
			return TGPI_JSON_OBJECT;
	}
	return TGPI_JSON_CUT;
}

enum tgpi_json_item tgpi_json_next_item(FILE *in, struct tgpi_buffer *out)
{
	int next;

	out->length = 0;
	do
		next = getc_unlocked(in);
	while (isspace(next) || next == ',');
	if (next == '{')
		return copy_object(in, out);
	return next == ']' ? TGPI_JSON_END : next == EOF ? TGPI_JSON_CUT : TGPI_JSON_OTHER;
}
