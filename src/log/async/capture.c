#include "log/async/capture.h"

#include "base/clock.h"
#include "log/tags/level.h"
#include <errno.h>

uint32_t tgpi_shape_of(const struct tgpi_format *format, int level)
{
	/* Another clock would take a call. */
	if (!format || format->capture_count > TGPI_SHAPE_WORDS ||
	    tgpi_clock.source != TGPI_BEST_TICKS)
		return 0;

	uint32_t shape = (uint32_t)level | (uint32_t)tgpi_level_rank(level) << 8;

	for (unsigned int i = 0; i < format->capture_count; i++) {
		if (format->captures[i] > TGPI_CAPTURE_STRING)
			return 0;
		if (format->captures[i] == TGPI_CAPTURE_STRING)
			shape |= tgpi_shape_string_bit(i);
	}
	return shape;
}

/* Reads at most @precision bytes. */
static uint64_t *capture_string(uint64_t *out, const char *limit, const char *text,
				size_t precision)
{
	char *bytes = (char *)(out + 1);
	size_t room = bytes < limit ? (size_t)(limit - bytes) : 0;
	size_t length = text ? strnlen(text, precision < room + 1 ? precision : room + 1) : 0;

	if (length > room)
		return NULL;
	*out = text ? length : TGPI_NULL_STRING;
	if (length)
		memcpy(bytes, text, length);
	return out + 1 + (length + 7) / 8;
}

uint64_t *tgpi_capture(const struct tgpi_format *format, const uint64_t *arguments, uint64_t *out,
		       const char *limit)
{
	const uint32_t *string_limits = format->string_limits;

	for (const uint8_t *capture = format->captures; out && *capture != TGPI_CAPTURE_END;
	     capture++) {
		size_t precision = SIZE_MAX;

		if (*capture == TGPI_CAPTURE_ERRNO) {
			*out++ = (uint64_t)errno;
			continue;
		}
		if (*capture <= TGPI_CAPTURE_DOUBLE) {
			*out++ = *arguments++;
			continue;
		}
		if (*capture == TGPI_CAPTURE_STRING_FIXED)
			precision = *string_limits++;
		if (*capture == TGPI_CAPTURE_STRING_STAR && (int)out[-1] >= 0)
			precision = (size_t)(int)out[-1];
		out = capture_string(out, limit, (const char *)(uintptr_t)*arguments++, precision);
	}
	return out;
}

void tgpi_words_of_arguments(const struct tgpi_format *format, va_list arguments, uint64_t *words)
{
	for (const uint8_t *capture = format->captures; *capture != TGPI_CAPTURE_END; capture++) {
		if (*capture == TGPI_CAPTURE_INT)
			*words++ = (uint64_t)va_arg(arguments, int);
		else if (*capture == TGPI_CAPTURE_WORD)
			*words++ = va_arg(arguments, uint64_t);
		else if (*capture == TGPI_CAPTURE_DOUBLE)
			memcpy(words++, &(double){ va_arg(arguments, double) }, sizeof(double));
		else if (*capture != TGPI_CAPTURE_ERRNO)
			*words++ = (uintptr_t)va_arg(arguments, const char *);
	}
}
