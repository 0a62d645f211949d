/*
 * printf() formats, parsed once. The output is glibc's in the C locale, byte for byte.
 * Nothing here takes a lock or calls malloc(), but rare conversions go to snprintf().
 */
#ifndef TGPI_FORMAT_FORMAT_H
#define TGPI_FORMAT_FORMAT_H

#include "base/buffer.h"

/*
 * How a statement's arguments are kept until they are formatted: a run of 64-bit words, one for
 * each of these. A string's word is its length, or TGPI_NULL_STRING; its bytes follow, with no
 * NUL, and then unspecified padding up to the next word.
 */
enum tgpi_capture {
	TGPI_CAPTURE_END,
	TGPI_CAPTURE_INT,  /* an int, widened; also a '*', and a 32-bit pointer of %p */
	TGPI_CAPTURE_WORD, /* a 64-bit integer or pointer */
	TGPI_CAPTURE_DOUBLE,
	TGPI_CAPTURE_STRING,
	TGPI_CAPTURE_STRING_STAR,  /* %.*s: the word before it limits it, unless that is negative */
	TGPI_CAPTURE_STRING_FIXED, /* %.8s: the next of string_limits limits it */
	TGPI_CAPTURE_ERRNO,	   /* %m, which takes no argument */
};

#define TGPI_NULL_STRING UINT64_MAX
#define TGPI_MAX_CAPTURES 32

/* Never changed or freed. It points to nothing of the caller's. */
struct tgpi_format {
	uint8_t captures[TGPI_MAX_CAPTURES + 1]; /* up to TGPI_CAPTURE_END */
	uint8_t capture_count;
	bool has_newline; /* in its literal text */
	const uint32_t *string_limits;
	const struct tgpi_piece *pieces;
};

/*
 * Parse @text into the arena. Keeps errno.
 * Return: NULL if its arguments cannot be captured (positions, %n, wide or long double ones, too
 * many, anything unknown), or if there is no memory.
 */
const struct tgpi_format *tgpi_format_parse(const char *text);

/*
 * These add at most @limit bytes to @out, and keep errno.
 * Return: the length of the whole text, or -1 where printf() would fail.
 */
int tgpi_format_captured(const struct tgpi_format *format, const uint64_t *words,
			 struct tgpi_buffer *out, size_t limit);

/* The same for @words that are the arguments themselves, one each: a string's is its address. */
int tgpi_format_words(const struct tgpi_format *format, const uint64_t *words,
		      struct tgpi_buffer *out, size_t limit);

/* Return: the end of the text at @out, or NULL unless it is one line and fits in @room. */
char *tgpi_format_captured_line(const struct tgpi_format *format, const uint64_t *words, char *out,
				size_t room);

/* As tgpi_format_words(), for a va_list and any format, parsed on the way. */
int tgpi_format_text(const char *text, va_list arguments, struct tgpi_buffer *out, size_t limit)
	TGPI_PRINTF(1, 0);

#endif
