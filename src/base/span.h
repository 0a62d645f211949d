/* Pieces of somebody else's string. Letter case is ASCII's, whatever the host's locale. */
#ifndef TGPI_BASE_SPAN_H
#define TGPI_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>

/* A NULL text means "missing", which is not the same as empty. */
struct tgpi_span {
	const char *text;
	size_t length;
};

struct tgpi_span tgpi_span_of(const char *text);
struct tgpi_span tgpi_span_after(struct tgpi_span span, size_t count);

bool tgpi_span_is(struct tgpi_span span, const char *word);
bool tgpi_span_same_letters(struct tgpi_span one, struct tgpi_span other);
bool tgpi_span_spells(struct tgpi_span span, const char *word);

/* Return: the offset of the first @character, or the span's length. */
size_t tgpi_span_find(struct tgpi_span span, char character);

/* Return: whether @span started with @prefix, which is then taken off. */
bool tgpi_span_skip(struct tgpi_span *span, const char *prefix);

/*
 * Take the next @item, which may be empty, off a list. @rest is missing after the last one.
 * Return: false if there was none.
 */
bool tgpi_span_next(struct tgpi_span *rest, char separator, struct tgpi_span *item);

/*
 * The same for any of @separators outside double quotes, which stay in @item. An @item of a @rest
 * that is missing is missing too. Return: false if @item lacks a closing quote.
 */
bool tgpi_span_take_quoted(struct tgpi_span *rest, const char *separators, struct tgpi_span *item);

static inline char tgpi_lower(char character)
{
	return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

struct tgpi_shown {
	char text[256];
};

struct tgpi_shown tgpi_span_show(struct tgpi_span span);

/* @span escaped and shortened for a diagnostic. It lasts until the end of the statement. */
#define TGPI_SHOW(span) (tgpi_span_show(span).text)
#define TGPI_SHOW_TEXT(string) TGPI_SHOW(tgpi_span_of(string))

#endif
