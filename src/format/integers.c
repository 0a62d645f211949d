#include "format/integers.h"

static char *write_last_group(char *at, uint64_t value)
{
	return tgpi_write_digits(at, value % TGPI_GROUP_BASE, TGPI_GROUP_DIGITS);
}

char *tgpi_write_many_digits(char *at, uint64_t value, unsigned count)
{
	at = tgpi_write_digits(at, value / TGPI_GROUP_BASE, count - TGPI_GROUP_DIGITS);
	return write_last_group(at, value);
}

char *tgpi_write_large(char *at, uint64_t value)
{
	return write_last_group(tgpi_write_unsigned(at, value / TGPI_GROUP_BASE), value);
}

static inline char *write_bits(char *at, uint64_t value, unsigned step, const char *digits)
{
	unsigned top_bit = 63 - (unsigned)__builtin_clzll(value | 1);
	char *end = at + top_bit / step + 1;

	for (char *digit = end; digit > at; value >>= step)
		*--digit = digits[value & ((1U << step) - 1)];
	return end;
}

char *tgpi_write_in_base(char *at, uint64_t value, char letter)
{
	switch (letter) {
	case 'o':
		return write_bits(at, value, 3, "01234567");
	case 'p':
	case 'x':
		return write_bits(at, value, 4, "0123456789abcdef");
	case 'X':
		return write_bits(at, value, 4, "0123456789ABCDEF");
	default:
		return tgpi_write_unsigned(at, value);
	}
}
