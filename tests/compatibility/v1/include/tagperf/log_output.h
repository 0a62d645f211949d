/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Buffered outputs and callbacks. Include <tagperf.h> instead of this file. */
#ifndef TAGPERF_LOG_OUTPUT_H
#define TAGPERF_LOG_OUTPUT_H

#include <tagperf/common.h>

TGP_BEGIN_DECLS_

/**
 * Write the lines that are buffered or queued, waiting for them if need be. Thread-safe.
 * Return: 0, -EDEADLK (it interrupted a statement), -ETIMEDOUT (a stuck output that drops),
 * or the first -errno of a write.
 */
TGP_API_ int tgp_log_flush(void);

/**
 * The same for a crash handler: async-signal-safe, and it waits only briefly for anything.
 * Callbacks are not called. Return: 0, -ETIMEDOUT or -EDEADLK if some lines were left.
 */
TGP_API_ int tgp_log_flush_on_crash(void);

/* It and its strings last until the callback returns. Later versions may append members. */
struct tgp_log_record {
	size_t size; /* of this struct, in the library that filled it in */
	int level;
	int line;	     /* 0 if it is not known */
	const char *file;    /* NULL if it is not known */
	const char *tags;    /* "gc,heap" */
	const char *message; /* both texts end in a NUL, and may hold others */
	size_t message_length;
	const char *formatted; /* in the output's format, without the last newline */
	size_t formatted_length;
	uint64_t unix_ns;
	uint64_t uptime_ns;
	int32_t tid;
};

typedef void tgp_log_callback(const struct tgp_log_record *record, void *context);

/**
 * Have @function take the lines of the output "callback=@name", one call at a time, on the thread
 * that logs. @name is copied. Thread-safe, not async-signal-safe.
 * Return: 0, -EINVAL, -EEXIST, -ENOMEM, -EDEADLK (it interrupted another tagperf call).
 */
TGP_API_ int tgp_log_callback_register(const char *name, tgp_log_callback *function, void *context);

/**
 * Undo that, and wait for a call that is under way. Later lines are counted as dropped.
 * Return: 0, -EINVAL, -ENOENT, -EDEADLK (called from a callback or inside a tagperf call).
 */
TGP_API_ int tgp_log_callback_unregister(const char *name);

TGP_END_DECLS_

#endif
