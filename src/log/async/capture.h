/* Copying a statement's arguments into a ring, as format/format.h lays them out. */
#ifndef TGPI_LOG_ASYNC_CAPTURE_H
#define TGPI_LOG_ASYNC_CAPTURE_H

#include "log/async/ring.h"
#include <errno.h>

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

/* Reads at most @precision bytes. Return: the next word, or NULL if it would pass @limit. */
uint64_t *tgpi_capture_string(uint64_t *out, const char *limit, const char *text, size_t precision);

/*
 * The arguments are taken as the parsed format says, so a char * that is given to %p is not read.
 * Return: the end of the words, or NULL if they do not fit.
 */
__attribute__((always_inline)) static inline uint64_t *
tgpi_capture(const struct tgpi_format *format, va_list arguments, uint64_t *out, const char *limit)
{
	const uint32_t *string_limits = format->string_limits;

	for (const uint8_t *next = format->captures;; next++) {
		unsigned int capture = *next;

		if (capture == TGPI_CAPTURE_WORD) {
			*out++ = va_arg(arguments, uint64_t);
		} else if (capture == TGPI_CAPTURE_INT) {
			*out++ = (uint64_t)va_arg(arguments, int);
		} else if (capture == TGPI_CAPTURE_END) {
			return out;
		} else if (capture == TGPI_CAPTURE_DOUBLE) {
			memcpy(out++, &(double){ va_arg(arguments, double) }, sizeof(double));
		} else if (capture == TGPI_CAPTURE_ERRNO) {
			*out++ = (uint64_t)errno;
		} else {
			const char *text = va_arg(arguments, const char *);
			unsigned int length = capture == TGPI_CAPTURE_STRING && text
						      ? tgpi_copy_short_string(out + 1, text)
						      : TGPI_SHORT_STRING;

			if (TGPI_LIKELY(length < TGPI_SHORT_STRING)) {
				*out = length;
				out += 1 + (length + 7) / 8;
				continue;
			}
			/* A negative precision has been widened to one that limits nothing. */
			out = tgpi_capture_string(
				out, limit, text,
				capture == TGPI_CAPTURE_STRING_STAR    ? (size_t)out[-1]
				: capture == TGPI_CAPTURE_STRING_FIXED ? *string_limits++
								       : SIZE_MAX);
			if (!out)
				return NULL;
		}
	}
}

#endif
