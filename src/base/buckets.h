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

_Static_assert(TGPI_BUCKETS == 64 * TGPI_OCTAVE_BUCKETS, "they reach 2^64");
_Static_assert(DBL_MANT_DIG == 53 && DBL_MAX_EXP == 1024, "a double is IEEE 754's binary64");

/* Return: a bucket, whatever the arguments. Less than 1 ns goes into the first. */
static inline uint64_t tgpi_bucket_of(uint64_t ticks, double tick_length_ns)
{
	const int64_t bucket_of_one = (DBL_MAX_EXP - 1) << TGPI_OCTAVE_BITS;
	double ns = (double)(int64_t)ticks * tick_length_ns; /* signed, it is one instruction */
	int64_t bits;

	memcpy(&bits, &ns, sizeof(bits));

	int64_t bucket = (bits >> (DBL_MANT_DIG - 1 - TGPI_OCTAVE_BITS)) - bucket_of_one;

	return (uint64_t)(bucket < 0 ? 0 : bucket) % TGPI_BUCKETS;
}

/* Rounded down, so several buckets below 16 ns have the same. */
static inline uint64_t tgpi_bucket_lower_ns(uint64_t bucket)
{
	uint64_t octave = bucket / TGPI_OCTAVE_BUCKETS;
	uint64_t steps = TGPI_OCTAVE_BUCKETS + bucket % TGPI_OCTAVE_BUCKETS;

	return octave < TGPI_OCTAVE_BITS ? steps >> (TGPI_OCTAVE_BITS - octave)
					 : steps << (octave - TGPI_OCTAVE_BITS);
}

static inline uint64_t tgpi_bucket_upper_ns(uint64_t bucket)
{
	if (bucket < TGPI_OCTAVE_BITS * (uint64_t)TGPI_OCTAVE_BUCKETS)
		return tgpi_bucket_lower_ns(bucket) + 1;
	return bucket + 1 < TGPI_BUCKETS ? tgpi_bucket_lower_ns(bucket + 1) : UINT64_MAX;
}

#endif
