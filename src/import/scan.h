/* Reading text from its front. What does not match is not consumed. */
#ifndef TGPI_IMPORT_SCAN_H
#define TGPI_IMPORT_SCAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct tgpi_scan {
	const char *next;
	const char *end;
};

static inline struct tgpi_scan tgpi_scan_of(const char *text)
{
	return (struct tgpi_scan){ text, text + strlen(text) };
}

static inline size_t tgpi_scan_left(struct tgpi_scan in)
{
	return (size_t)(in.end - in.next);
}

static inline bool tgpi_scan_word(struct tgpi_scan *in, const char *word)
{
	size_t length = strlen(word);

	if (tgpi_scan_left(*in) < length || memcmp(in->next, word, length) != 0)
		return false;
	in->next += length;
	return true;
}

static inline bool tgpi_scan_number(struct tgpi_scan *in, uint64_t most, uint64_t *out)
{
	const char *next = in->next;
	uint64_t number = 0;

	for (; next < in->end && *next >= '0' && *next <= '9'; next++)
		if (__builtin_mul_overflow(number, 10, &number) ||
		    __builtin_add_overflow(number, *next - '0', &number))
			return false;
	if (next == in->next || number > most)
		return false;
	in->next = next;
	*out = number;
	return true;
}

/* Return: the next line, without its LF or CRLF. */
static inline struct tgpi_scan tgpi_scan_line(struct tgpi_scan *in)
{
	const char *feed = memchr(in->next, '\n', tgpi_scan_left(*in));
	struct tgpi_scan line = { in->next, feed ? feed : in->end };

	in->next = feed ? feed + 1 : in->end;
	if (line.end > line.next && line.end[-1] == '\r')
		line.end--;
	return line;
}

#endif
