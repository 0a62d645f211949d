#include "snapshot/quantity.h"

#include <inttypes.h>
#include <stdio.h>

struct scale {
	double step;
	const char *names[8]; /* up to a NULL */
};

static const struct scale time_scale = { 1000, { "ns", "us", "ms", "s" } };
static const struct scale size_scale = { 1024, { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" } };

static void print_scaled(struct tgpi_quantity *out, const char *sign, uint64_t amount,
			 const struct scale *scale)
{
	const char *const *name = scale->names;
	double value = (double)amount;

	for (; name[1] && value + 0.5 >= scale->step; name++)
		value /= scale->step;

	int decimals = name == scale->names || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
	unsigned int one = decimals == 2 ? 100 : decimals == 1 ? 10 : 1;
	uint64_t digits = (uint64_t)(value * one + 0.5);

	/* A precision of 0 prints nothing for 0. */
	snprintf(out->text, sizeof(out->text), "%s%" PRIu64 "%s%.*u %s", sign, digits / one,
		 decimals ? "." : "", decimals, (unsigned int)(digits % one), *name);
}

static struct tgpi_quantity print(const char *sign, uint64_t amount, enum tgp_unit unit)
{
	struct tgpi_quantity out;

	if (unit == TGP_UNIT_NANOSECONDS || unit == TGP_UNIT_BYTES)
		print_scaled(&out, sign, amount,
			     unit == TGP_UNIT_BYTES ? &size_scale : &time_scale);
	else
		snprintf(out.text, sizeof(out.text), "%s%" PRIu64, sign, amount);
	return out;
}

struct tgpi_quantity tgpi_quantity(uint64_t amount, enum tgp_unit unit)
{
	return print("", amount, unit);
}

struct tgpi_quantity tgpi_signed_quantity(int64_t amount, enum tgp_unit unit)
{
	return amount < 0 ? print("-", -(uint64_t)amount, unit) : print("", (uint64_t)amount, unit);
}
