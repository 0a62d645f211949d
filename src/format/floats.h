/*
 * Doubles as digits, rounded half to even on their exact value. It is all integer arithmetic, so
 * the floating-point environment is neither read nor changed.
 */
#ifndef TGPI_FORMAT_FLOATS_H
#define TGPI_FORMAT_FLOATS_H

#include "format/piece.h"

/* Room to write any number. The longest is %f: a sign, 20 digits, a point and 19 more. */
#define TGPI_NUMBER_ROOM 48

static inline bool tgpi_double_is_negative(uint64_t bits)
{
	return bits >> 63;
}

static inline bool tgpi_double_is_finite(uint64_t bits)
{
	return (bits >> 52 & 0x7ff) != 0x7ff;
}

/*
 * Write the double that has these @bits, with no sign or padding.
 * Return: the end of the text, or NULL if this one is left to printf().
 */
char *tgpi_write_double(char *at, uint64_t bits, const struct tgpi_conversion *conversion);

#endif
