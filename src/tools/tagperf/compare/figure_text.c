#include "tools/tagperf/compare/figure_text.h"

#include <math.h>
#include <stdio.h>

static struct tgpi_quantity with_sign(const char *plus, double value, enum tgp_unit unit)
{
	const char *sign = value < 0 ? "-" : plus;
	struct tgpi_quantity text;

	/* The median of an even number of counts may end in a half. */
	if (fabs(value) >= 0x1p63 || (unit != TGP_UNIT_NANOSECONDS && unit != TGP_UNIT_BYTES))
		snprintf(text.text, sizeof(text.text), "%s%.16g", sign, fabs(value));
	else
		snprintf(text.text, sizeof(text.text), "%s%.30s", sign,
			 tgpi_quantity((uint64_t)llround(fabs(value)), unit).text);
	return text;
}

struct tgpi_quantity figure_text(double value, enum tgp_unit unit)
{
	return with_sign("", value, unit);
}

struct tgpi_quantity change_text(double value, enum tgp_unit unit)
{
	return with_sign("+", value, unit);
}

struct tgpi_quantity share_text(double share)
{
	struct tgpi_quantity text = { "" };

	if (isfinite(share))
		snprintf(text.text, sizeof(text.text), "%+.1f%%", 100 * share);
	return text;
}
