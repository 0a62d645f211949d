/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Statements that hold their repeats back. Include <tagperf.h> instead of this file. */
#ifndef TAGPERF_LOG_LIMIT_H
#define TAGPERF_LOG_LIMIT_H

#include <tagperf/log.h>

TGP_BEGIN_DECLS_

/**
 * As tgp_log(), but only the first time that the statement is not muted. A line at exit counts
 * its repeats, whose arguments are not evaluated. Thread-safe. See tgp_log_once(3).
 */
#define tgp_log_once(level, tags, ...) \
	do { \
		TGP_NEED_LITERAL_FORMAT_(__VA_ARGS__); \
		TGP_LOG_(TGP_WRITE_ONCE_, level, tags, __VA_ARGS__); \
	} while (0)

/** The same for @count messages in @milliseconds. The next one says how many were held back. */
#define tgp_log_limited(level, tags, count, milliseconds, ...) \
	do { \
		TGP_NEED_LITERAL_FORMAT_(__VA_ARGS__); \
		TGP_LOG_(TGP_WRITE_LIMITED_, level, tags, count, milliseconds, __VA_ARGS__); \
	} while (0)

/* Everything below serves the macros. */

/* One per statement, in .bss. The library keeps no pointer to it. */
struct tgp_log_limit_ {
	uint64_t state_ __attribute__((__aligned__(8)));
	void *private_[3];
};

TGP_API_ bool tgp_log_first_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site, int level,
			     const char *file, int line);
TGP_API_ bool tgp_log_admit_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site, int level,
			     const char *file, int line, unsigned int count,
			     unsigned int milliseconds);
TGP_API_ void tgp_log_write_admitted_(struct tgp_log_limit_ *limit, struct tgp_log_site_ *site,
				      int level, const char *file, int line, const char *format,
				      ...) TGP_PRINTF_(6, 7);

#define TGP_WRITE_ONCE_(site, level, file, line, ...) \
	do { \
		static struct tgp_log_limit_ tgp_limit_; \
		if (tgp_log_first_(&tgp_limit_, site, level, file, line)) \
			tgp_log_write_(site, level, file, line, __VA_ARGS__); \
	} while (0)

#define TGP_WRITE_LIMITED_(site, level, file, line, count, milliseconds, ...) \
	do { \
		static struct tgp_log_limit_ tgp_limit_; \
		if (tgp_log_admit_(&tgp_limit_, site, level, file, line, count, milliseconds)) \
			tgp_log_write_admitted_(&tgp_limit_, site, level, file, line, \
						__VA_ARGS__); \
	} while (0)

TGP_END_DECLS_

#endif
