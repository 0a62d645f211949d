/* Copying a statement's arguments into a ring, as format/format.h lays them out. */
#ifndef TGPI_LOG_ASYNC_CAPTURE_H
#define TGPI_LOG_ASYNC_CAPTURE_H

#include "log/async/ring.h"

#define TGPI_SHORT_STRING 16

/* Only strings that are not short are held against the ring's limit one by one. */
_Static_assert(sizeof(struct tgpi_queued) + TGPI_MAX_CAPTURES * (8 + TGPI_SHORT_STRING) <=
		       TGPI_RING_SLACK,
	       "the slack holds any record of words and short strings");

#if defined(__SSE2__) && !defined(__SANITIZE_ADDRESS__) && !defined(TGP_THREAD_SANITIZER_)
#include <emmintrin.h>

/*
 * One load finds the end and copies the bytes. It may read past the string, but never into the
 * next page. Return: the length, or TGPI_SHORT_STRING or more if it has to be done another way.
 */
__attribute__((no_sanitize("address"))) static inline unsigned int
tgpi_copy_short_string(uint64_t *out, const char *text)
{
	if (TGPI_UNLIKELY((uintptr_t)text % 4096 > 4096 - TGPI_SHORT_STRING))
		return TGPI_SHORT_STRING;

	__m128i bytes = _mm_loadu_si128((const void *)text);
	unsigned int ends =
		(unsigned int)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128()));

	_mm_storeu_si128((void *)out, bytes);
	return (unsigned int)__builtin_ctz(ends | 1u << TGPI_SHORT_STRING);
}
#else
static inline unsigned int tgpi_copy_short_string(uint64_t *out, const char *text)
{
	(void)out, (void)text;
	return TGPI_SHORT_STRING;
}
#endif

/*
 * Both take @arguments, a word each, as the parsed format says: a char * given to %p is not read.
 * Return: the end of the captured words, or NULL.
 */

/* NULL if they do not fit before @limit. */
uint64_t *tgpi_capture(const struct tgpi_format *format, const uint64_t *arguments, uint64_t *out,
		       const char *limit);

/* NULL for all but numbers and short strings, which need no call and always fit the slack. */
static inline uint64_t *tgpi_capture_quickly(const struct tgpi_format *format,
					     const uint64_t *arguments, uint64_t *out)
{
	const uint8_t *captures = format->captures;

	for (size_t i = 0, count = format->capture_count; i < count; i++) {
		if (TGPI_LIKELY(captures[i] <= TGPI_CAPTURE_DOUBLE)) {
			*out++ = arguments[i];
			continue;
		}
		if (captures[i] != TGPI_CAPTURE_STRING || !arguments[i])
			return NULL;

		unsigned int length =
			tgpi_copy_short_string(out + 1, (const char *)(uintptr_t)arguments[i]);

		if (length >= TGPI_SHORT_STRING)
			return NULL;
		*out = length;
		out += (length + 15) / 8;
	}
	return out;
}

/* Fill @words, which has room for TGPI_MAX_CAPTURES, as the macros would have. */
void tgpi_words_of_arguments(const struct tgpi_format *format, va_list arguments, uint64_t *words);

#endif
