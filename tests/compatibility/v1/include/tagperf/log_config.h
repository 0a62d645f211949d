/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* The log configuration at run time: see tgp_log_describe(3). Include <tagperf.h> instead. */
#ifndef TAGPERF_LOG_CONFIG_H
#define TAGPERF_LOG_CONFIG_H

#include <tagperf/common.h>
#include <tagperf/log.h>

TGP_BEGIN_DECLS_

enum tgp_async_mode {
	TGP_ASYNC_OFF = 0,
	TGP_ASYNC_DROP = 1,
	TGP_ASYNC_STALL = 2,
};

/* The library allocates these two, and may append members to them. */
struct tgp_output_description {
	const char *name;	/* "stdout", "file=gc.log" */
	const char *selections; /* "all=warning,gc*=debug" */
	const char *decorators; /* "uptime,level,tags", or "none" */
	const char *options;	/* "foldmultilines=false" */
	bool reconfigured;	/* changed since tgp_init() */
};

struct tgp_log_description {
	const char *text; /* as the JVM lists its outputs */
	enum tgp_async_mode async_mode;
	size_t output_count; /* in the order of "#N" */
	const struct tgp_output_description *const *outputs;
	size_t option_count; /* these -Xlog options give a new process the same configuration */
	const char *const *options;
};

/**
 * Describe the configuration in force. Free the result with tgp_log_description_free().
 * Thread-safe, not async-signal-safe. On failure *@out is unchanged.
 * Return: 0, -ENOMEM, -EDEADLK (it interrupted another tagperf call), -ENOTSUP (TGP_DISABLE).
 */
TGP_API_ int tgp_log_describe(struct tgp_log_description **out);
TGP_API_ void tgp_log_description_free(struct tgp_log_description *description);

/** Return: the TGP_LEVEL_ that output number @output has for @tagset, -EINVAL or -EDEADLK. */
TGP_API_ int tgp_tagset_level(const struct tgp_tagset *tagset, size_t output);

/**
 * Rotate every log file that keeps archives, even an empty one.
 * Return: how many were rotated, or -errno with the reason on stderr.
 */
TGP_API_ int tgp_log_rotate(void);

/**
 * Serve any request from "counterstat --log", and end timed ones that are over. Every log
 * statement does so, muted or not; this is for a program that may go long without one.
 */
TGP_API_ void tgp_log_poll(void);

TGP_END_DECLS_

#endif
