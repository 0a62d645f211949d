#include "import/javascript.h"

#include "base/name.h"

#define BACKSLASH "\\x5c"

static void read_word(struct tgpi_javascript *state, struct tgpi_scan *in)
{
	struct tgpi_scan word = { in->next, in->next };

	while (word.end < in->end && tgpi_name_character(*word.end))
		word.end++;
	in->next = word.end;
	state->has_value = !(tgpi_scan_word(&word, "return") || tgpi_scan_word(&word, "case")) ||
			   tgpi_scan_left(word);
}

static void read_sign(struct tgpi_javascript *state, char sign)
{
	if (sign == '"' || sign == '\'' || sign == '`' || (sign == '/' && !state->has_value)) {
		state->within = sign;
	} else if (sign == '{') {
		state->braces <<= 1;
	} else if (sign == '}') {
		state->within = state->braces & 1 ? '`' : 0;
		state->braces >>= 1;
	}
	if (sign != ' ' && sign != '\t')
		state->has_value = sign == ')' || sign == ']' || sign == '$';
}

static void read_code(struct tgpi_javascript *state, struct tgpi_scan *in)
{
	if (tgpi_name_character(*in->next))
		read_word(state, in);
	else if (tgpi_scan_word(in, "//"))
		in->next = in->end;
	else if (tgpi_scan_word(in, "/*"))
		state->within = '*';
	else
		read_sign(state, *in->next++);
}

/* Return: whether it escapes the end of the line. */
static bool read_literal(struct tgpi_javascript *state, struct tgpi_scan *in)
{
	if (tgpi_scan_word(in, BACKSLASH)) {
		if (in->next == in->end)
			return true;
		if (!tgpi_scan_word(in, BACKSLASH))
			in->next++;
	} else if (state->within == '`' && tgpi_scan_word(in, "${")) {
		*state = (struct tgpi_javascript){ .braces = state->braces << 1 | 1 };
	} else if (state->within == '/' && tgpi_scan_word(in, "[")) {
		state->within = '[';
	} else if (state->within == '[') {
		state->within = *in->next++ == ']' ? '/' : '[';
	} else if (*in->next++ == state->within) {
		state->within = 0;
		state->has_value = true;
	}
	return false;
}

void tgpi_javascript_read(struct tgpi_javascript *state, struct tgpi_scan line)
{
	bool continues = false;

	while (line.next < line.end) {
		if (!state->within)
			read_code(state, &line);
		else if (state->within != '*')
			continues = read_literal(state, &line);
		else if (tgpi_scan_word(&line, "*/"))
			state->within = 0;
		else
			line.next++;
	}
	if (!continues && !tgpi_javascript_is_in_text(state))
		state->within = 0;
}
