/* Integers as digits. Each writer returns the end of its text, and may spoil 7 bytes after it. */
#ifndef TGPI_FORMAT_INTEGERS_H
#define TGPI_FORMAT_INTEGERS_H

#include "base/compiler.h"
#include <endian.h>
#include <string.h>

/* Decimal digits are made up to eight at a time, as the bytes of a word. */
#define TGPI_GROUP_DIGITS 8
#define TGPI_GROUP_BASE 100000000
#define TGPI_HALF_GROUP_BASE 10000

/* These have the first digit in the lowest byte, and zeros in front. */
extern const uint16_t tgpi_two_digits[100] __attribute__((visibility("hidden")));

static inline uint32_t tgpi_four_digits(uint32_t value)
{
	uint32_t hundreds = value * 5243 >> 19; /* exact for four digits */

	return tgpi_two_digits[hundreds] | (uint32_t)tgpi_two_digits[value - 100 * hundreds] << 16;
}

static inline uint64_t tgpi_eight_digits(uint32_t value)
{
	return tgpi_four_digits(value / TGPI_HALF_GROUP_BASE) |
	       (uint64_t)tgpi_four_digits(value % TGPI_HALF_GROUP_BASE) << 32;
}

/* Write the last @count, from 1 to 8, of the eight @digits. */
static inline char *tgpi_write_group(char *at, uint64_t digits, unsigned count)
{
	uint64_t text = htole64(digits >> (64 - 8 * count));

	memcpy(at, &text, sizeof(text));
	return at + count;
}

char *tgpi_write_many_digits(char *at, uint64_t value, unsigned count);
char *tgpi_write_large(char *at, uint64_t value);
char *tgpi_write_negative(char *at, int64_t value);

/* Write @value as @count digits, which is enough and at least one, with zeros in front. */
static inline char *tgpi_write_digits(char *at, uint64_t value, unsigned count)
{
	if (count > TGPI_GROUP_DIGITS)
		return tgpi_write_many_digits(at, value, count);
	return tgpi_write_group(at, tgpi_eight_digits((uint32_t)value), count);
}

/* The count is not taken from the digits themselves, so that what follows them need not wait. */
static inline char *tgpi_write_unsigned(char *at, uint64_t value)
{
	if (value < TGPI_HALF_GROUP_BASE)
		return tgpi_write_group(at, (uint64_t)tgpi_four_digits((uint32_t)value) << 32,
					1U + (value >= 10) + (value >= 100) + (value >= 1000));
	if (value >= TGPI_GROUP_BASE)
		return tgpi_write_large(at, value);
	return tgpi_write_group(at, tgpi_eight_digits((uint32_t)value),
				5U + (value >= 100000) + (value >= 1000000) + (value >= 10000000));
}

static inline uint64_t tgpi_magnitude(int64_t value)
{
	return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static inline char *tgpi_write_signed(char *at, int64_t value)
{
	if (TGPI_LIKELY(value >= 0))
		return tgpi_write_unsigned(at, (uint64_t)value);
	return tgpi_write_negative(at, value);
}

/* Write @value in the base of the conversion @letter. */
char *tgpi_write_in_base(char *at, uint64_t value, char letter);

#endif
