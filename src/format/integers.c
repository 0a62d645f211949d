#include "format/integers.h"

#define PAIR(tens, units) (('0' + (tens)) | ('0' + (units)) << 8)
#define DECADE(tens) \
	PAIR(tens, 0), PAIR(tens, 1), PAIR(tens, 2), PAIR(tens, 3), PAIR(tens, 4), PAIR(tens, 5), \
		PAIR(tens, 6), PAIR(tens, 7), PAIR(tens, 8), PAIR(tens, 9)

const uint16_t tgpi_two_digits[100] = { DECADE(0), DECADE(1), DECADE(2), DECADE(3), DECADE(4),
					DECADE(5), DECADE(6), DECADE(7), DECADE(8), DECADE(9) };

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

char *tgpi_write_negative(char *at, int64_t value)
{
	*at = '-';
	return tgpi_write_unsigned(at + 1, tgpi_magnitude(value));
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
