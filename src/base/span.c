#include "base/span.h"

#include "base/text.h"
#include <string.h>

struct tgpi_span tgpi_span_of(const char *text)
{
	return (struct tgpi_span){ text, strlen(text) };
}

struct tgpi_span tgpi_span_after(struct tgpi_span span, size_t count)
{
	return (struct tgpi_span){ span.text + count, span.length - count };
}

bool tgpi_span_is(struct tgpi_span span, const char *word)
{
	return tgpi_span_skip(&span, word) && span.length == 0;
}

bool tgpi_span_same_letters(struct tgpi_span one, struct tgpi_span other)
{
	if (one.length != other.length)
		return false;
	for (size_t i = 0; i < one.length; i++)
		if (tgpi_lower(one.text[i]) != tgpi_lower(other.text[i]))
			return false;
	return true;
}

bool tgpi_span_spells(struct tgpi_span span, const char *word)
{
	return tgpi_span_same_letters(span, tgpi_span_of(word));
}

size_t tgpi_span_find(struct tgpi_span span, char character)
{
	const char *found = span.length ? memchr(span.text, character, span.length) : NULL;

	return found ? (size_t)(found - span.text) : span.length;
}

bool tgpi_span_skip(struct tgpi_span *span, const char *prefix)
{
	size_t length = strlen(prefix);

	if (!span->text || span->length < length || memcmp(span->text, prefix, length) != 0)
		return false;
	*span = tgpi_span_after(*span, length);
	return true;
}

bool tgpi_span_next(struct tgpi_span *rest, char separator, struct tgpi_span *item)
{
	if (!rest->text)
		return false;
	*item = (struct tgpi_span){ rest->text, tgpi_span_find(*rest, separator) };
	if (item->length < rest->length)
		*rest = tgpi_span_after(*rest, item->length + 1);
	else
		*rest = (struct tgpi_span){ 0 };
	return true;
}

bool tgpi_span_take_quoted(struct tgpi_span *rest, const char *separators, struct tgpi_span *item)
{
	bool quoted = false;
	size_t length = 0;

	for (; length < rest->length && (quoted || !strchr(separators, rest->text[length]));
	     length++)
		quoted ^= rest->text[length] == '"';
	*item = (struct tgpi_span){ rest->text, length };
	*rest = length < rest->length ? tgpi_span_after(*rest, length + 1)
				      : (struct tgpi_span){ 0 };
	return !quoted;
}

struct tgpi_shown tgpi_span_show(struct tgpi_span span)
{
	struct tgpi_shown shown;
	/* Longer than the result, so that a cut here still ends in an ellipsis. */
	char copy[sizeof(shown.text) + 1] = "";

	if (span.text)
		memcpy(copy, span.text,
		       span.length < sizeof(copy) ? span.length : sizeof(copy) - 1);
	tgpi_text_escape(shown.text, sizeof(shown.text), copy);
	return shown;
}
