/* How src/runtime hands over -Xlog options. All of it keeps errno. */
#ifndef TGPI_LOG_CONFIG_CONFIGURE_H
#define TGPI_LOG_CONFIG_CONFIGURE_H

#include "base/buffer.h"
#include <tagperf/log.h>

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

/* A run of options has ended: log the configuration if it changed and "logging" is on. */
void tgpi_log_options_applied(void);

/* The same, and start-up is over: later calls of tgp_log_configure() take these flags. */
void tgpi_log_set_default_flags(unsigned int flags);

#endif
