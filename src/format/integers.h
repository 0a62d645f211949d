/* Integers as digits. Each writer returns the end of its text, and may spoil 7 bytes after it. */
#ifndef TGPI_FORMAT_INTEGERS_H
#define TGPI_FORMAT_INTEGERS_H

#include "base/compiler.h"
#include <endian.h>
#include <string.h>

/* Decimal digits are made eight at a time, with no branch that depends on how many there are. */
#define TGPI_GROUP_DIGITS 8
#define TGPI_GROUP_BASE 100000000

/*
 * Return: the eight digits of @value, from 0 to 9 each, with the first in the lowest byte.
 * It is split into halves, quarters and digits, by divisions that work on all parts at once.
 */
static inline uint64_t tgpi_eight_digits(uint32_t value)
{
	uint64_t halves = value / 10000 | (uint64_t)(value % 10000) << 32;
	uint64_t hundreds = (halves * 10486 >> 20) & 0x0000007f0000007fU;
	uint64_t quarters = hundreds | (halves - 100 * hundreds) << 16;
	uint64_t tens = (quarters * 103 >> 10) & 0x000f000f000f000fU;

	return tens | (quarters - 10 * tens) << 8;
}

/* Write the last @count, from 1 to 8, of tgpi_eight_digits(). */
static inline char *tgpi_write_group(char *at, uint64_t digits, unsigned count)
{
	uint64_t text = htole64((digits | 0x3030303030303030U) >> (64 - 8 * count));

	memcpy(at, &text, sizeof(text));
	return at + count;
}

/* Not taken from the digits themselves, so that what follows them need not wait. */
static inline unsigned tgpi_digit_count(uint32_t value)
{
	static const uint32_t powers[] = { 0,	   10,	    100,      1000,	      10000,
					   100000, 1000000, 10000000, TGPI_GROUP_BASE };
	/* 1233 / 4096 is about log10(2). */
	unsigned at_least = (32 - (unsigned)__builtin_clz(value | 1)) * 1233 >> 12;

	return at_least + (value >= powers[at_least]);
}

char *tgpi_write_many_digits(char *at, uint64_t value, unsigned count);
char *tgpi_write_large(char *at, uint64_t value);

/* Write @value as @count digits, which is enough and at least one, with zeros in front. */
static inline char *tgpi_write_digits(char *at, uint64_t value, unsigned count)
{
	if (count > TGPI_GROUP_DIGITS)
		return tgpi_write_many_digits(at, value, count);
	return tgpi_write_group(at, tgpi_eight_digits((uint32_t)value), count);
}

static inline char *tgpi_write_unsigned(char *at, uint64_t value)
{
	if (value >= TGPI_GROUP_BASE)
		return tgpi_write_large(at, value);

	return tgpi_write_group(at, tgpi_eight_digits((uint32_t)value),
				tgpi_digit_count((uint32_t)value));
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
