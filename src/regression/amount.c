#include "regression/amount.h"

#include "base/compiler.h"
#include "base/span.h"
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define BLANKS " \t\n"

static const struct unit {
	const char *name;
	enum tgpi_dimension dimension;
	double factor;
} units[] = {
	{ "", TGPI_AMOUNT_COUNT, 1 },	      { "%", TGPI_AMOUNT_SHARE, 0.01 },
	{ "ns", TGPI_AMOUNT_TIME, 1 },	      { "us", TGPI_AMOUNT_TIME, 1e3 },
	{ "\u00b5s", TGPI_AMOUNT_TIME, 1e3 }, { "\u03bcs", TGPI_AMOUNT_TIME, 1e3 },
	{ "ms", TGPI_AMOUNT_TIME, 1e6 },      { "s", TGPI_AMOUNT_TIME, 1e9 },
	{ "min", TGPI_AMOUNT_TIME, 60e9 },    { "b", TGPI_AMOUNT_SIZE, 1 },
	{ "kb", TGPI_AMOUNT_SIZE, 1e3 },      { "kib", TGPI_AMOUNT_SIZE, 0x1p10 },
	{ "mb", TGPI_AMOUNT_SIZE, 1e6 },      { "mib", TGPI_AMOUNT_SIZE, 0x1p20 },
	{ "gb", TGPI_AMOUNT_SIZE, 1e9 },      { "gib", TGPI_AMOUNT_SIZE, 0x1p30 },
};

static const struct unit *unit_named(const char *text)
{
	struct tgpi_span name = { text, strcspn(text, BLANKS) };

	if (text[name.length + strspn(text + name.length, BLANKS)])
		return NULL;
	for (size_t i = 0; i < TGPI_LENGTH(units); i++)
		if (tgpi_span_spells(name, units[i].name))
			return &units[i];
	return NULL;
}

/* Not strtod(), which follows the locale, and takes signs, "nan" and hexadecimal. */
bool tgpi_amount_parse(const char *text, struct tgpi_amount *out)
{
	text += strspn(text, BLANKS);

	size_t whole = strspn(text, DIGITS);
	size_t decimals = text[whole] == '.' ? strspn(text + whole + 1, DIGITS) : 0;
	const char *end = text + whole + (decimals ? decimals + 1 : 0);
	const struct unit *unit = unit_named(end + strspn(end, BLANKS));
	double value = 0;

	if (end == text || !unit || (decimals && unit->dimension == TGPI_AMOUNT_COUNT))
		return false;
	for (; text < end; text++)
		if (*text != '.')
			value = value * 10 + (*text - '0');
	value = value * unit->factor / pow(10, (double)decimals);
	*out = (struct tgpi_amount){ unit->dimension, value };
	return value < 0x1p53;
}
