/*
 * The buckets of a histogram, which are part of the region's format. They are fixed in
 * nanoseconds, so those of any two processes add up: 16 of equal width between one power of two
 * and the next. That makes a bucket's number the exponent and first four bits of a double.
 */
#ifndef TGPI_BASE_BUCKETS_H
#define TGPI_BASE_BUCKETS_H

#include "base/format.h"
#include <float.h>
#include <string.h>

#define TGPI_OCTAVE_BITS 4
#define TGPI_OCTAVE_BUCKETS (1u << TGPI_OCTAVE_BITS)

_Static_assert(TGPI_BUCKETS == 64 * TGPI_OCTAVE_BUCKETS, "six bits of the exponent");
_Static_assert(DBL_MANT_DIG == 53 && DBL_MAX_EXP == 1024, "a double is IEEE 754's binary64");

/*
 * The exponent wraps around, so that any arguments give a bucket. The lowest starts at 1/16 ns and
 * the highest ends after 36 years; a time of no ticks at all goes with 2 ns.
 */
static inline uint64_t tgpi_bucket_of(uint64_t ticks, double tick_length_ns)
{
	double ns = (double)(int64_t)ticks * tick_length_ns; /* signed, it is one instruction */
	uint64_t bits;

	memcpy(&bits, &ns, sizeof(bits));
	return (bits >> (DBL_MANT_DIG - 1 - TGPI_OCTAVE_BITS)) % TGPI_BUCKETS;
}

/* Return: the bucket that has @rank lower ones. */
static inline uint64_t tgpi_bucket_at(uint64_t rank)
{
	return (rank + ((DBL_MAX_EXP - 1 - TGPI_OCTAVE_BITS) << TGPI_OCTAVE_BITS)) % TGPI_BUCKETS;
}

/* Rounded down, so several ranks below 16 ns have the same. @rank may be TGPI_BUCKETS. */
static inline uint64_t tgpi_bucket_lower_ns(uint64_t rank)
{
	const uint64_t first_whole = 2 * (uint64_t)TGPI_OCTAVE_BITS;
	uint64_t octave = rank / TGPI_OCTAVE_BUCKETS;
	uint64_t steps = TGPI_OCTAVE_BUCKETS + rank % TGPI_OCTAVE_BUCKETS;

	return octave < first_whole ? steps >> (first_whole - octave)
				    : steps << (octave - first_whole);
}

static inline uint64_t tgpi_bucket_upper_ns(uint64_t rank)
{
	uint64_t next = tgpi_bucket_lower_ns(rank + 1);

	return next + (next == tgpi_bucket_lower_ns(rank));
}

#endif
