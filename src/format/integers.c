#include "format/integers.h"

const uint64_t tgpi_powers_of_ten[] = {
	1U,
	10U,
	100U,
	1000U,
	10000U,
	100000U,
	1000000U,
	10000000U,
	100000000U,
	1000000000U,
	10000000000U,
	100000000000U,
	1000000000000U,
	10000000000000U,
	100000000000000U,
	1000000000000000U,
	10000000000000000U,
	100000000000000000U,
	1000000000000000000U,
	10000000000000000000U,
};

const char tgpi_digit_pairs[] = "0001020304050607080910111213141516171819"
				"2021222324252627282930313233343536373839"
				"4041424344454647484950515253545556575859"
				"6061626364656667686970717273747576777879"
				"8081828384858687888990919293949596979899";

static inline char *write_bits(char *at, uint64_t value, unsigned step, const char *digits)
{
	char *end = at + (tgpi_bit_count(value) + step - 1) / step;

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
