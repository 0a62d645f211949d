/* Making a user's bytes fit to show. */
#ifndef TGPI_BASE_TEXT_H
#define TGPI_BASE_TEXT_H

#include <stddef.h>
#include <stdio.h>

/* Room for the escaped form of @length bytes. */
#define TGPI_ESCAPED_SIZE(length) (4 * (length) + 4)

/* Return: the length of the well-formed UTF-8 character that starts @text, or 0. */
size_t tgpi_utf8_character(const char *text, size_t available);

/* Return: the length of @text, cut to at most @limit bytes between two characters. */
size_t tgpi_utf8_cut(const char *text, size_t limit);

/*
 * Copy @text to @out so that a terminal shows it and does not obey it: control characters and
 * bytes that are not UTF-8 become \xNN. What does not fit in @size, at least 4, becomes "...".
 * Return: @out.
 */
char *tgpi_text_escape(char *out, size_t size, const char *text);

/* The same, whole, to a stream. */
void tgpi_text_print(FILE *out, const char *text);

#endif
