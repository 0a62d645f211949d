/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* tagperf: unified logging and perf counters. Start at tagperf(7). */
#ifndef TAGPERF_H
#define TAGPERF_H

#include <tagperf/common.h>
#include <tagperf/compiler.h>
#include <tagperf/counters.h>
#include <tagperf/log.h>
#include <tagperf/log_config.h>
#include <tagperf/log_limit.h>
#include <tagperf/log_output.h>
#include <tagperf/log_text.h>
#include <tagperf/options.h>
#include <tagperf/snapshot.h>
#include <tagperf/timers.h>

TGP_BEGIN_DECLS_

/* The release of these headers, as a number: 10203 stands for 1.2.3. */
#define TGP_VERSION 100

/** Return: the TGP_VERSION of the library that the program runs with, which may be a later one. */
TGP_API_ int tgp_version(void);

/* Flags of tgp_init(). */
#define TGP_STRICT 0x1u	     /* an unknown tag is an error, as in the JVM */
#define TGP_DEFER_CHECK 0x2u /* leave unmatched selections to tgp_log_check_selections() */

/**
 * Apply the -Xlog and -Xperf options in @argv, up to "--", and take them out of it.
 * Optional: everything works without it, configured by TAGPERF_OPTIONS. @argc and @argv may be
 * NULL. Unless it returns 0, @argv is unchanged.
 * Return: 0, 1 if help was printed, or -errno with the reason on stderr.
 */
TGP_API_ int tgp_init(int *argc, char **argv, unsigned int flags);

/** Record that the program has reached @name, which is copied, and log the initcounters report. */
TGP_API_ void tgp_milestone(const char *name);

/** The milestone "startup". Only the first call counts. */
TGP_API_ void tgp_startup_done(void);

/**
 * Sample every counter and timer of this process. Free the result with tgp_snapshot_free().
 * Thread-safe, not async-signal-safe. On failure *@out is unchanged.
 * Return: 0, -ENOMEM, -EDEADLK (it interrupted another tagperf call), -ENOTSUP (TGP_DISABLE).
 */
TGP_API_ int tgp_snapshot_take(struct tgp_snapshot **out);
TGP_API_ void tgp_snapshot_free(struct tgp_snapshot *snapshot);

/** Return: the entry @name, which lasts as long as @snapshot, or NULL. */
TGP_API_ const struct tgp_entry *tgp_snapshot_find(const struct tgp_snapshot *snapshot,
						   const char *name);

/**
 * Whether other processes can see all of this one's counters. Counting goes on either way.
 * Return: 0, -ENOTSUP (-Xperf:off or TGP_DISABLE), or the -errno that stopped the sharing.
 */
TGP_API_ int tgp_sharing_status(void);

/**
 * For daemonising. While @keep is set, a child that this thread forks carries on with the counters
 * and timers instead of starting from zero. The child inherits the setting: clear it once done.
 */
TGP_API_ void tgp_fork_keep_values(bool keep);

TGP_END_DECLS_

#ifdef TGP_DISABLE
#include <tagperf/disabled.h>
#endif

#endif
