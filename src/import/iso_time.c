#include "import/iso_time.h"

#include "import/scan.h"
#include <time.h>

#define SECOND_NS UINT64_C(1000000000)
#define MAX_SECONDS (INT64_MAX / SECOND_NS - 1)

/* Return: the nanoseconds of ".123", or 0 if there is no fraction. */
static uint64_t take_fraction(struct tgpi_scan *in)
{
	uint64_t ns = 0;

	if (tgpi_scan_word(in, "."))
		for (uint64_t worth = SECOND_NS / 10; *in->next >= '0' && *in->next <= '9';
		     worth /= 10)
			ns += (uint64_t)(*in->next++ - '0') * worth;
	return ns;
}

/* Java leaves out seconds that are zero. */
static bool take_clock(struct tgpi_scan *in, int64_t *out)
{
	uint64_t hours, minutes, seconds = 0;

	if (!tgpi_scan_number(in, 23, &hours) || !tgpi_scan_word(in, ":") ||
	    !tgpi_scan_number(in, 59, &minutes) ||
	    (tgpi_scan_word(in, ":") && !tgpi_scan_number(in, 59, &seconds)))
		return false;
	*out = (int64_t)((hours * 60 + minutes) * 60 + seconds);
	return true;
}

static bool take_offset(struct tgpi_scan *in, int64_t *out)
{
	bool is_behind = tgpi_scan_word(in, "-");

	*out = 0;
	if (!is_behind && !tgpi_scan_word(in, "+"))
		return tgpi_scan_word(in, "Z");
	if (!take_clock(in, out))
		return false;
	*out = is_behind ? -*out : *out;
	return true;
}

bool tgpi_parse_iso_time(const char *text, uint64_t *unix_ns)
{
	struct tgpi_scan in = tgpi_scan_of(text);
	struct tm date = { 0 };
	int64_t clock, offset;

	in.next = strptime(text, "%Y-%m-%dT", &date);
	if (!in.next || !take_clock(&in, &clock))
		return false;

	uint64_t fraction = take_fraction(&in);

	if (!take_offset(&in, &offset) || tgpi_scan_left(in))
		return false;

	uint64_t seconds = (uint64_t)(timegm(&date) + clock - offset);

	*unix_ns = seconds * SECOND_NS + fraction;
	return seconds <= MAX_SECONDS;
}

/* Return: 0 if no number with this @unit comes next. */
static uint64_t take_part(struct tgpi_scan *in, const char *unit)
{
	struct tgpi_scan ahead = *in;
	uint64_t number;

	if (!tgpi_scan_number(&ahead, MAX_SECONDS, &number) || !tgpi_scan_word(&ahead, unit))
		return 0;
	*in = ahead;
	return number;
}

bool tgpi_parse_iso_duration(const char *text, uint64_t *ns)
{
	struct tgpi_scan in = tgpi_scan_of(text);
	uint64_t seconds = 0, fraction = 0;

	if (!tgpi_scan_word(&in, "PT") || !tgpi_scan_left(in))
		return false;

	uint64_t hours = take_part(&in, "H");
	uint64_t minutes = take_part(&in, "M");

	if (tgpi_scan_number(&in, MAX_SECONDS, &seconds)) {
		fraction = take_fraction(&in);
		if (!tgpi_scan_word(&in, "S"))
			return false;
	}
	seconds += (hours * 60 + minutes) * 60;
	*ns = seconds * SECOND_NS + fraction;
	return !tgpi_scan_left(in) && seconds <= MAX_SECONDS;
}
