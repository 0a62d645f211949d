#include "cases.h"

#include "compare.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PICK(maker, array) (array)[choose(maker, TGPI_LENGTH(array))]

enum type {
	INT,
	INT64,
	DOUBLE,
	STRING,
	POINTER,
	ERROR,
	TYPE_COUNT
};

struct maker {
	const uint8_t *bytes, *end;
	char *text; /* the end of the format so far */
	int stars[2];
	int star_count;
};

static const char filler[] =
	"The quick brown fox\njumps over the lazy dog, 0123456789 \xc3\xa9\xff "
	"$*.-+# and once more over the lazy dog";

static uint64_t take(struct maker *maker, int byte_count)
{
	uint64_t value = 0;

	while (byte_count-- && maker->bytes < maker->end)
		value = value << 8 | *maker->bytes++;
	return value;
}

static int choose(struct maker *maker, size_t count)
{
	return (int)(take(maker, count > 256 ? 2 : 1) % count);
}

static uint64_t power_of_ten(int power)
{
	return power ? 10 * power_of_ten(power - 1) : 1;
}

static uint64_t make_integer(struct maker *maker)
{
	uint64_t value = 0;

	switch (choose(maker, 5)) {
	case 0:
		break;
	case 1:
		value = power_of_ten(choose(maker, 20));
		break;
	case 2:
		value = (uint64_t)1 << choose(maker, 64);
		break;
	default:
		value = take(maker, 8);
		value >>= choose(maker, 64);
	}
	value += (uint64_t)choose(maker, 3) - 1;
	return choose(maker, 4) ? value : -value;
}

static double make_magnitude(struct maker *maker)
{
	static const double edges[] = { 0,	 INFINITY, NAN,	   DBL_MAX, DBL_MIN,  DBL_TRUE_MIN,
					0x1p53,	 0x1p63,   0x1p64, 0.5,	    999999.5, 0.0001,
					0.00001, 1e22,	   1e23,   9.5 };
	uint64_t integer = make_integer(maker);
	char text[64];

	switch (choose(maker, 7)) {
	case 0:
		return PICK(maker, edges);
	case 1: /* any exponent */
		return ldexp((double)integer, choose(maker, 2200) - 1150);
	case 2: /* an exact tie, at one precision or another */
		return ldexp((double)(choose(maker, 4096) | 1), -choose(maker, 24));
	case 3: /* an exact tie before the point */
		integer = (uint64_t)choose(maker, 1000) * 10 + 5;
		return (double)integer * (double)power_of_ten(choose(maker, 18));
	case 4: /* as near to a tie as a double gets */
		snprintf(text, sizeof(text), "%llu5e%d", (unsigned long long)integer,
			 choose(maker, 64) - 44);
		return strtod(text, NULL);
	case 5:
		snprintf(text, sizeof(text), "%llue%d", (unsigned long long)integer,
			 choose(maker, 80) - 45);
		return strtod(text, NULL);
	default:
		return ldexp((double)integer, choose(maker, 256) - 160);
	}
}

static double make_double(struct maker *maker)
{
	double value = make_magnitude(maker);
	int nudge = choose(maker, 8);

	if (nudge >= 6)
		value = nextafter(value, nudge == 6 ? 0 : INFINITY);
	return choose(maker, 4) == 3 ? -value : value;
}

/* The standard leaves %p and a null string open, and the formatter does as glibc does. */
#ifdef __GLIBC__
#define PEER_IS_GLIBC true
#else
#define PEER_IS_GLIBC false
#endif

static const char *make_string(struct maker *maker)
{
	return choose(maker, 8) || !PEER_IS_GLIBC ? filler + choose(maker, sizeof(filler)) : NULL;
}

static void add_literal(struct maker *maker)
{
	size_t length = (size_t)choose(maker, choose(maker, 4) ? 8 : sizeof(filler));

	maker->text = mempcpy(maker->text, filler, length);
	if (choose(maker, 8) == 7)
		maker->text = stpcpy(maker->text, "%%");
	*maker->text = '\0';
}

static void add_amount(struct maker *maker, bool may_star)
{
	int amount = choose(maker, choose(maker, 16) == 15 ? 400 : 24);

	if (may_star && choose(maker, 3) == 2) {
		*maker->text++ = '*';
		maker->stars[maker->star_count++] = choose(maker, 3) == 2 ? -amount : amount;
	} else if (amount || choose(maker, 2)) {
		maker->text += sprintf(maker->text, "%d", amount);
	}
}

static void add_conversion(struct maker *maker, enum type type, bool may_star)
{
	static const char *const letters[] = { "dddiuuxXoc", "dddiuuxXo", "ffffFeeEggGaA",
					       "s",	     "p",	  "m" };
	static const char *const narrow[] = { "", "", "", "h", "hh" };
	static const char *const wide[] = { "ll", "j", "l", "z", "t" };
	char letter = letters[type][choose(maker, strlen(letters[type]))];

	add_literal(maker);
	*maker->text++ = '%';
	if (choose(maker, 2)) {
		for (int count = choose(maker, 5); count; count--)
			*maker->text++ = "-+ #0'"[choose(maker, 6)];
		if (choose(maker, 4))
			add_amount(maker, may_star);
	}
	if (choose(maker, type == DOUBLE ? 6 : 2)) {
		*maker->text++ = '.';
		add_amount(maker, may_star);
	}
	if (type == INT && letter != 'c')
		maker->text = stpcpy(maker->text, PICK(maker, narrow));
	else if (type == INT64)
		maker->text = stpcpy(maker->text, wide[choose(maker, sizeof(long) == 8 ? 5 : 2)]);
	else if (type == DOUBLE && choose(maker, 8) == 7)
		*maker->text++ = 'l';
	*maker->text++ = letter;
}

static struct conditions make_conditions(struct maker *maker)
{
	struct conditions conditions = { .limit = SIZE_MAX, .room = 1024 };

	if (choose(maker, 4) == 3)
		conditions.limit = (size_t)choose(maker, 256);
	if (choose(maker, 32) == 31)
		conditions.room = (size_t)choose(maker, 256);
	conditions.error = choose(maker, 150);
	return conditions;
}

/* C cannot build a call, so one conversion has any type and stars, and the others' are fixed. */
#define COMPARE(...) compare(&conditions, text, first, __VA_ARGS__, string, real, last)
#define COMPARE_WITH_STARS(...) \
	(maker.star_count == 0	 ? COMPARE(__VA_ARGS__) \
	 : maker.star_count == 1 ? COMPARE(maker.stars[0], __VA_ARGS__) \
				 : COMPARE(maker.stars[0], maker.stars[1], __VA_ARGS__))

const char *compare_case(const uint8_t *bytes, size_t size)
{
	char text[1024];
	struct maker maker = { .bytes = bytes, .end = bytes + size, .text = text };
	struct conditions conditions = make_conditions(&maker);
	enum type type = (enum type)choose(&maker, TYPE_COUNT);
	int first = (int)make_integer(&maker);
	const char *string = make_string(&maker);
	double real = make_double(&maker);
	uint64_t last = make_integer(&maker);

	if (type == POINTER && !PEER_IS_GLIBC)
		type = INT64;
	add_conversion(&maker, INT, false);
	add_conversion(&maker, type, true);
	add_conversion(&maker, STRING, false);
	add_conversion(&maker, DOUBLE, false);
	add_conversion(&maker, INT64, false);
	add_literal(&maker);
	switch (type) {
	case INT:
		return COMPARE_WITH_STARS((int)make_integer(&maker));
	case INT64:
		return COMPARE_WITH_STARS(make_integer(&maker));
	case DOUBLE:
		return COMPARE_WITH_STARS(make_double(&maker));
	case STRING:
		return COMPARE_WITH_STARS(make_string(&maker));
	case POINTER:
		return COMPARE_WITH_STARS((void *)(uintptr_t)make_integer(&maker));
	default:
		return maker.star_count == 0 ? compare(&conditions, text, first, string, real, last)
		       : maker.star_count == 1 ? COMPARE(maker.stars[0])
					       : COMPARE(maker.stars[0], maker.stars[1]);
	}
}
