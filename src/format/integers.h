/* Integers as digits. Each function returns the end of what it wrote. */
#ifndef TGPI_FORMAT_INTEGERS_H
#define TGPI_FORMAT_INTEGERS_H

#include "base/compiler.h"
#include <string.h>

#define TGPI_MAX_POWER_OF_TEN 19

extern const uint64_t tgpi_powers_of_ten[TGPI_MAX_POWER_OF_TEN + 1];
extern const char tgpi_digit_pairs[2 * 100 + 1];

static inline unsigned tgpi_bit_count(uint64_t value)
{
	return 64 - (unsigned)__builtin_clzll(value | 1);
}

static inline unsigned tgpi_digit_count(uint64_t value)
{
	/* 1233 / 4096 is about log10(2). */
	unsigned at_least = tgpi_bit_count(value) * 1233 >> 12;

	return at_least + ((value | 1) >= tgpi_powers_of_ten[at_least]);
}

/* Write @value, which is below 10 to the @count, with zeros in front. */
static inline char *tgpi_write_digits(char *at, uint64_t value, unsigned count)
{
	unsigned left = count;

	for (; left >= 2; left -= 2, value /= 100)
		memcpy(at + left - 2, &tgpi_digit_pairs[value % 100 * 2], 2);
	if (left)
		*at = (char)('0' + value);
	return at + count;
}

static inline char *tgpi_write_unsigned(char *at, uint64_t value)
{
	return tgpi_write_digits(at, value, tgpi_digit_count(value));
}

static inline uint64_t tgpi_magnitude(int64_t value)
{
	return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static inline char *tgpi_write_signed(char *at, int64_t value)
{
	*at = '-';
	return tgpi_write_unsigned(at + (value < 0), tgpi_magnitude(value));
}

/* Write @value in the base of the conversion @letter. */
char *tgpi_write_in_base(char *at, uint64_t value, char letter);

#endif
