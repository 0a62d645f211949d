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
 * next page. Return: the end of the captured words, or NULL if it has to be done another way.
 */
__attribute__((no_sanitize("address"))) static inline uint64_t *
tgpi_capture_short_string(uint64_t *out, const char *text)
{
	/* Refusing the first byte of a page too spares a test for NULL. */
	if (TGPI_UNLIKELY(((uint32_t)(uintptr_t)text - 1) % 4096 >= 4096 - TGPI_SHORT_STRING))
		return NULL;

	__m128i bytes = _mm_loadu_si128((const void *)text);
	unsigned int ends =
		(unsigned int)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128()));

	if (TGPI_UNLIKELY(!ends))
		return NULL;

	uint64_t length = (uint64_t)__builtin_ctzll(ends);

	_mm_storeu_si128((void *)(out + 1), bytes);
	*out = length;
	return out + (length + 15) / 8;
}
#else
static inline uint64_t *tgpi_capture_short_string(uint64_t *out, const char *text)
{
	(void)out, (void)text;
	return NULL;
}
#endif

/*
 * A site's shape is all that its common case needs to know, in one word: a byte for the level that
 * it holds for, a byte for that level's rank, and a bit for each argument that is a string.
 */
#define TGPI_SHAPE_WORDS 16

/* Return: 0, which holds for no level, if @format takes more than numbers and plain strings. */
uint32_t tgpi_shape_of(const struct tgpi_format *format, int level);

static inline int tgpi_shape_level(uint32_t shape)
{
	return (uint8_t)shape;
}

static inline unsigned int tgpi_shape_rank(uint32_t shape)
{
	return (uint8_t)(shape >> 8);
}

static inline uint32_t tgpi_shape_string_bit(unsigned int argument)
{
	return UINT32_C(1) << 16 << argument;
}

/*
 * Both take @arguments, a word each, as the parsed format says: a char * given to %p is not read.
 * Return: the end of the captured words, or NULL.
 */

/* NULL if they do not fit before @limit. */
uint64_t *tgpi_capture(const struct tgpi_format *format, const uint64_t *arguments, uint64_t *out,
		       const char *limit);

/* NULL for all but numbers and short strings, which need no call and always fit the slack. */
__attribute__((always_inline)) static inline uint64_t *
tgpi_capture_quickly(uint32_t shape, const uint64_t *arguments, unsigned int count, uint64_t *out)
{
#pragma GCC unroll 4
	for (unsigned int i = 0; i < count; i++) {
		if (TGPI_LIKELY(!(shape & tgpi_shape_string_bit(i))))
			*out++ = arguments[i];
		else if (!(out = tgpi_capture_short_string(out,
							   (const char *)(uintptr_t)arguments[i])))
			return NULL;
	}
	return out;
}

/* Fill @words, which has room for TGPI_MAX_CAPTURES, as the macros would have. */
void tgpi_words_of_arguments(const struct tgpi_format *format, va_list arguments, uint64_t *words);

#endif
