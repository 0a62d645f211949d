/* Dates without the C library's time zone lock, which a signal handler or a child can find held. */
#ifndef TGPI_LOG_OUTPUTS_CALENDAR_H
#define TGPI_LOG_OUTPUTS_CALENDAR_H

#include <stdint.h>

struct tgpi_civil_time {
	int year, month, day; /* the last two count from 1 */
	int hour, minute, second;
};

/* Learn the local zone's offsets for years ahead, unless they are known. Only while configuring. */
void tgpi_zone_load(void);

/* Return: seconds east of UTC, in whole minutes; outside those years, the nearest known. */
int tgpi_zone_offset(int64_t unix_seconds);

struct tgpi_civil_time tgpi_civil_time(int64_t unix_seconds, int offset);

#endif
