#include "log/outputs/calendar.h"

#include "base/arena.h"
#include "base/compiler.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SECONDS_PER_DAY INT64_C(86400)
#define PROBE_STEP (7 * SECONDS_PER_DAY)
#define HORIZON (520 * PROBE_STEP)
#define MAX_PERIODS 64

struct period {
	int64_t start;
	int offset;
};

struct zone {
	const char *variable; /* TZ, or NULL */
	size_t count;
	struct period periods[MAX_PERIODS];
};

/* Stored with release, and never freed. */
static const struct zone *current;

static int ask_offset(int64_t unix_seconds)
{
	time_t moment = (time_t)unix_seconds;
	struct tm parts = { 0 };

	localtime_r(&moment, &parts);
	return (int)(parts.tm_gmtoff / 60 * 60);
}

/* Return: the first second after @before, and up to @after, that does not have @offset. */
static int64_t find_change(int64_t before, int64_t after, int offset)
{
	while (after - before > 1) {
		int64_t middle = before + (after - before) / 2;

		*(ask_offset(middle) == offset ? &before : &after) = middle;
	}
	return after;
}

static void find_periods(struct zone *zone, int64_t now)
{
	struct period *last = zone->periods;

	*last = (struct period){ now, ask_offset(now) };
	zone->count = 1;
	for (int64_t probe = now; probe < now + HORIZON && zone->count < MAX_PERIODS;
	     probe += PROBE_STEP) {
		if (ask_offset(probe + PROBE_STEP) == last->offset)
			continue;

		int64_t start = find_change(probe, probe + PROBE_STEP, last->offset);

		*++last = (struct period){ start, ask_offset(start) };
		zone->count++;
	}
}

static bool is_current(const char *variable, int64_t now)
{
	if (!current || now < current->periods[0].start ||
	    now > current->periods[0].start + HORIZON / 2)
		return false;
	return variable && current->variable ? strcmp(variable, current->variable) == 0
					     : variable == current->variable;
}

void tgpi_zone_load(void)
{
	const char *variable = getenv("TZ");
	int64_t now = time(NULL);
	struct zone *zone = is_current(variable, now) ? NULL : tgpi_arena_alloc(sizeof(*zone));

	if (!zone)
		return;
	zone->variable = variable ? tgpi_arena_copy(variable, strlen(variable)) : NULL;
	tzset();
	find_periods(zone, now);
	TGPI_STORE_RELEASE(current, zone);
}

int tgpi_zone_offset(int64_t unix_seconds)
{
	const struct zone *zone = TGPI_LOAD_ACQUIRE(current);
	size_t index = 0;

	if (!zone)
		return 0;
	while (index + 1 < zone->count && zone->periods[index + 1].start <= unix_seconds)
		index++;
	return zone->periods[index].offset;
}

static int days_in_year(int year)
{
	return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 366 : 365;
}

static int days_in_month(int year, int month)
{
	static const uint8_t days[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };

	return days[month - 1] + (month == 2 ? days_in_year(year) - 365 : 0);
}

/* It counts from 1969, where the first hours of the epoch fall west of Greenwich. */
struct tgpi_civil_time tgpi_civil_time(int64_t unix_seconds, int offset)
{
	int64_t seconds = unix_seconds + offset + days_in_year(1969) * SECONDS_PER_DAY;
	int days = (int)(seconds / SECONDS_PER_DAY), of_day = (int)(seconds % SECONDS_PER_DAY);
	struct tgpi_civil_time civil = { .year = 1969,
					 .month = 1,
					 .hour = of_day / 3600,
					 .minute = of_day / 60 % 60,
					 .second = of_day % 60 };

	while (days >= days_in_year(civil.year))
		days -= days_in_year(civil.year++);
	while (days >= days_in_month(civil.year, civil.month))
		days -= days_in_month(civil.year, civil.month++);
	civil.day = days + 1;
	return civil;
}
