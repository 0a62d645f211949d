/* What a logger gives to driver.c, which makes a program of it. Any failure ends the program. */
#ifndef BENCH_LOGGERS_LOGGER_H
#define BENCH_LOGGERS_LOGGER_H

#include "loggers/line.h"
#include "loggers/protocol.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Append to LOG_FILE. */
void logger_open(enum delivery delivery);

/* Called by each producer before its first line. */
void logger_prepare_thread(void);

/* Return once every line is in the file. */
void logger_flush(void);

/* Log the lines numbered from @first up to @end. */
typedef void log_lines(int first, int end, int producer, const char *space);
log_lines log_from_one_site, log_with_real, log_from_sites;

#ifdef __cplusplus
}
#endif

/* Given LOG_LINE(site, ...) and LOG_REAL_LINE(...), define the first two of those. */
#define DEFINE_SINGLE_SITES \
	void log_from_one_site(int first, int end, int producer, const char *space) \
	{ \
		for (int number = first; number < end; number++) \
			LOG_LINE("000", LINE_ARGUMENTS(number, producer, space)); \
	} \
	void log_with_real(int first, int end, int producer, const char *space) \
	{ \
		for (int number = first; number < end; number++) \
			LOG_REAL_LINE(REAL_LINE_ARGUMENTS(number, producer, space)); \
	}

#endif
