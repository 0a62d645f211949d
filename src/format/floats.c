#include "format/floats.h"

#include "format/integers.h"

#define FRACTION_BITS 52
#define EXPONENT_BIAS 1023
#define DEFAULT_PRECISION 6
#define MAX_DECIMALS 19
#define MAX_SIGNIFICANT 18 /* a first guess may have one digit more, and must fit 64 bits */
#define MAX_POWER_OF_FIVE 27

/* mantissa * 2^exponent */
struct binary {
	uint64_t mantissa;
	int exponent;
};

/* The point goes after the first of the digits, and then it is multiplied by 10^exponent. */
struct decimal {
	uint64_t digits;
	unsigned count;
	int exponent;
};

static const uint64_t powers_of_five[MAX_POWER_OF_FIVE + 1] = { 1,
								5,
								25,
								125,
								625,
								3125,
								15625,
								78125,
								390625,
								1953125,
								9765625,
								48828125,
								244140625,
								1220703125,
								6103515625,
								30517578125,
								152587890625,
								762939453125,
								3814697265625,
								19073486328125,
								95367431640625,
								476837158203125,
								2384185791015625,
								11920928955078125,
								59604644775390625,
								298023223876953125,
								1490116119384765625,
								7450580596923828125 };

static uint64_t power_of_ten(unsigned power)
{
	return powers_of_five[power] << power;
}

#ifdef __SIZEOF_INT128__

typedef unsigned __int128 uint128;

static inline uint64_t scale_up(struct binary value, int power)
{
	uint128 product = (uint128)value.mantissa * powers_of_five[power];
	int shift = -(value.exponent + power);

	if (shift <= 0)
		return (uint64_t)product << -shift;
	if (shift >= 127) /* the product is below 2^116 */
		return 0;

	/* Just under a half is added, so only an odd quotient's extra one tips a tie upwards. */
	uint128 half = (uint128)1 << (shift - 1);

	return (uint64_t)((product + half - 1 + (product >> shift & 1)) >> shift);
}

static bool scale_down(struct binary value, int power, uint64_t *out)
{
	uint128 dividend = value.mantissa, divisor = powers_of_five[power];
	int shift = value.exponent - power;

	if (shift >= 128 - FRACTION_BITS)
		return false;
	if (shift >= 0)
		dividend <<= shift;
	else
		divisor <<= -shift;

	uint64_t quotient = (uint64_t)(dividend / divisor);
	uint128 remainder = dividend - quotient * divisor;

	*out = quotient + (2 * remainder + (quotient & 1) > divisor);
	return true;
}

/*
 * Round @value * 10^@power to an integer, which the caller knows to fit 64 bits and, if @power is
 * negative, not to be zero. Return: false if 128 bits are too few to do it exactly.
 */
static inline bool scale(struct binary value, int power, uint64_t *out)
{
	if (power < -MAX_POWER_OF_FIVE || power > MAX_POWER_OF_FIVE)
		return false;
	if (power < 0)
		return scale_down(value, -power, out);
	*out = scale_up(value, power);
	return true;
}

#else

static bool scale(struct binary value, int power, uint64_t *out)
{
	(void)value, (void)power, (void)out;
	return false;
}

#endif

static struct binary decode(uint64_t bits)
{
	uint64_t leading = (uint64_t)1 << FRACTION_BITS;
	int biased = (int)(bits >> FRACTION_BITS & 0x7ff);

	return (struct binary){ (bits & (leading - 1)) | (biased ? leading : 0),
				(biased ? biased : 1) - EXPONENT_BIAS - FRACTION_BITS };
}

/* Return: the whole part of @value, which is below 2^64 and keeps the rest. */
static uint64_t take_whole(struct binary *value)
{
	uint64_t mantissa = value->mantissa;

	if (value->exponent < -FRACTION_BITS)
		return 0;
	if (value->exponent >= 0) {
		value->mantissa = 0;
		return mantissa << value->exponent;
	}
	value->mantissa &= ((uint64_t)1 << -value->exponent) - 1;
	return mantissa >> -value->exponent;
}

static char *write_fixed(char *at, struct binary value, int precision, bool keep_point)
{
	if (precision > MAX_DECIMALS || value.exponent >= 64 - FRACTION_BITS)
		return NULL;

	/* With no decimals, a tie depends on the whole part: it is rounded along with the rest. */
	uint64_t whole = precision ? take_whole(&value) : 0, rounded;

	if (!scale(value, precision, &rounded))
		return NULL;
	if (!precision) {
		at = tgpi_write_unsigned(at, rounded);
		*at = '.';
		return at + keep_point;
	}

	bool carries = rounded == power_of_ten((unsigned)precision);

	at = tgpi_write_unsigned(at, whole + carries);
	*at = '.';
	return tgpi_write_digits(at + 1, carries ? 0 : rounded, (unsigned)precision);
}

/* Round @value to @decimals + 1 significant digits. */
static bool round_significant(struct binary value, int decimals, struct decimal *out)
{
	if (decimals >= MAX_SIGNIFICANT)
		return false;
	*out = (struct decimal){ .count = (unsigned)decimals + 1 };
	if (!value.mantissa)
		return true;

	/* 78913 / 2^18 is about log10(2). This is the exponent, or one too few. */
	out->exponent = (value.exponent + FRACTION_BITS) * 78913 >> 18;
	if (!scale(value, decimals - out->exponent, &out->digits))
		return false;
	if (out->digits < power_of_ten(out->count))
		return true;
	out->exponent++;
	return scale(value, decimals - out->exponent, &out->digits);
}

/* Write the digits, with a point after the first @whole of them. */
static char *write_with_point(char *at, struct decimal number, unsigned whole, bool keep_point)
{
	char *end = tgpi_write_digits(at + 1, number.digits, number.count);

	memmove(at, at + 1, whole);
	at[whole] = '.';
	return whole < number.count || keep_point ? end : end - 1;
}

static char *write_scientific(char *at, struct decimal number, bool upper, bool keep_point)
{
	at = write_with_point(at, number, 1, keep_point);
	*at++ = upper ? 'E' : 'e';
	*at++ = number.exponent < 0 ? '-' : '+';
	/* scale() refuses long before an exponent has three digits. */
	return tgpi_write_digits(at, tgpi_magnitude(number.exponent), 2);
}

static char *write_general(char *at, struct decimal number, bool upper)
{
	bool scientific = number.exponent < -4 || number.exponent >= (int)number.count;
	unsigned whole = scientific || number.exponent < 0 ? 1 : (unsigned)number.exponent + 1;

	for (; number.count > whole && number.digits % 10 == 0; number.count--)
		number.digits /= 10;
	if (scientific)
		return write_scientific(at, number, upper, false);
	if (number.exponent < 0)
		number.count += (unsigned)-number.exponent;
	return write_with_point(at, number, whole, false);
}

static char *write_not_finite(char *at, uint64_t bits, bool upper)
{
	static const char names[2][2][4] = { { "inf", "INF" }, { "nan", "NAN" } };
	bool has_fraction = bits << (64 - FRACTION_BITS);

	return mempcpy(at, names[has_fraction][upper], 3);
}

char *tgpi_write_double(char *at, uint64_t bits, const struct tgpi_conversion *conversion)
{
	int precision = conversion->precision < 0 ? DEFAULT_PRECISION : conversion->precision;
	bool alternate = conversion->flags & TGPI_FLAG_ALTERNATE;
	bool upper = conversion->letter < 'a';
	struct binary value = decode(bits);
	struct decimal number;

	if (TGPI_UNLIKELY(!tgpi_double_is_finite(bits)))
		return write_not_finite(at, bits, upper);
	switch (conversion->letter) {
	case 'f':
	case 'F':
		return write_fixed(at, value, precision, alternate);
	case 'e':
	case 'E':
		if (!round_significant(value, precision, &number))
			return NULL;
		return write_scientific(at, number, upper, alternate);
	case 'g':
	case 'G':
		/* glibc's %#g departs from the standard when rounding adds a digit. */
		if (alternate || !round_significant(value, precision ? precision - 1 : 0, &number))
			return NULL;
		return write_general(at, number, upper);
	default:
		return NULL;
	}
}
