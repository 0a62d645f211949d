/* Given LOG_LINE(site, ...), DEFINE_SITES defines log_from_sites(): ten statements a function. */
#ifndef BENCH_LOGGERS_SITES_H
#define BENCH_LOGGERS_SITES_H

#include "loggers/logger.h"

/* clang-format off */
#define SITE_(tens, unit) LOG_LINE(#tens #unit, LINE_ARGUMENTS(number + unit, producer, space));
#define SITE_FUNCTION_(tens) \
	static void log_ten_##tens(int number, int producer, const char *space) \
	{ \
		SITE_(tens, 0) SITE_(tens, 1) SITE_(tens, 2) SITE_(tens, 3) SITE_(tens, 4) \
		SITE_(tens, 5) SITE_(tens, 6) SITE_(tens, 7) SITE_(tens, 8) SITE_(tens, 9) \
	}
#define SITE_FUNCTION_NAME_(tens) log_ten_##tens,

#define HUNDRED_(each, h) \
	each(h##0) each(h##1) each(h##2) each(h##3) each(h##4) \
	each(h##5) each(h##6) each(h##7) each(h##8) each(h##9)

#ifdef WITH_MANY_SITES
#define EACH_TEN_(each) \
	HUNDRED_(each, 0) HUNDRED_(each, 1) HUNDRED_(each, 2) HUNDRED_(each, 3) HUNDRED_(each, 4) \
	HUNDRED_(each, 5) HUNDRED_(each, 6) HUNDRED_(each, 7) HUNDRED_(each, 8) HUNDRED_(each, 9)
#define SITE_COUNT_ MANY_SITE_COUNT
#else
#define EACH_TEN_(each) HUNDRED_(each, 0)
#define SITE_COUNT_ FEW_SITE_COUNT
#endif
/* clang-format on */

#define DEFINE_SITES \
	EACH_TEN_(SITE_FUNCTION_) \
	static void (*const tens[])(int, int, const char *) = { EACH_TEN_(SITE_FUNCTION_NAME_) }; \
	void log_from_sites(int first, int end, int producer, const char *space) \
	{ \
		for (int number = first; number < end; number += 10) \
			tens[number % SITE_COUNT_ / 10](number, producer, space); \
	}

#endif
