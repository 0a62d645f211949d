/* What src/timers and src/runtime use of logging. All of it keeps errno. */
#ifndef TGPI_LOG_LOG_H
#define TGPI_LOG_LOG_H

#include "base/buffer.h"
#include <tagperf/log.h>

/* The library's own tag sets. */
enum tgpi_builtin_tagset {
	TGPI_TAGSET_LOGGING,
	TGPI_TAGSET_STARTUPTIME,
	TGPI_TAGSET_INITCOUNTERS,
	TGPI_TAGSET_TAGPERF,
};

/* Set up the default outputs and the library's own tag sets. Called once, before the rest. */
void tgpi_log_start(void);

const struct tgp_tagset *tgpi_log_builtin(enum tgpi_builtin_tagset which);

/* Flags of tgpi_log_apply_option(). */
#define TGPI_LOG_STRICT 0x1u	  /* an unknown tag is an error */
#define TGPI_LOG_DEFER_CHECK 0x2u /* leave unmatched selections to tgp_log_check_selections() */
#define TGPI_LOG_INHERITED 0x4u	  /* from TAGPERF_OPTIONS: a refusal is worded as a warning */

/*
 * Apply one whole option, which starts with "-Xlog".
 * Return: 0, 1 if help was printed, or -errno with the reason on stderr.
 */
int tgpi_log_apply_option(const char *option, unsigned int flags);

/* The -Xlog options of tgp_options_apply(). @source may be "". Return: 0 or -errno. */
int tgpi_log_apply_options(const char *const *options, size_t count, const char *source,
			   bool keeps_place, size_t *culprit, struct tgpi_buffer *reason);

/* Let requests from outside create files in the absolute @path. Return: 0 or -ENOMEM. */
int tgpi_log_allow_directory(const char *path);

/* A run of options has ended: log the configuration if it changed and "logging" is on. */
void tgpi_log_options_applied(void);

/* The same, and start-up is over: later calls of tgp_log_configure() take these flags. */
void tgpi_log_set_default_flags(unsigned int flags);

/* The pthread_atfork() handlers. Logging's locks are taken before the one of base/lock.h. */
void tgpi_log_before_fork(void);
void tgpi_log_after_fork_in_child(void);

/* The last thing at exit. Other threads may still log afterwards. */
void tgpi_log_at_exit(void);

#endif
