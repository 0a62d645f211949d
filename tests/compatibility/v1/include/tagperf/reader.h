/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* libtagperf-reader: the counters of another process. See tgp_reader_attach(3). */
#ifndef TAGPERF_READER_H
#define TAGPERF_READER_H

#include <sys/types.h>
#include <tagperf/common.h>
#include <tagperf/snapshot.h>

TGP_BEGIN_DECLS_

/* One attachment. Use it from one thread at a time. */
struct tgp_reader;

/**
 * Attach to the counters of process @pid, which uses tagperf or is a HotSpot JVM. The process is
 * not signalled, stopped or written to.
 * Release the reader with tgp_reader_close(). On failure *@out is unchanged.
 * Return: 0, -ESRCH (no such process), -EACCES (not allowed to read it), -ENODATA (it has no
 * counters), -EAGAIN (a JVM that is still starting), -EBADF (it closed their descriptor),
 * -EPROTONOSUPPORT (a newer format), -EBADMSG (corrupt), or another -errno.
 */
TGP_EXPORT_ int tgp_reader_attach(pid_t pid, struct tgp_reader **out);

/**
 * The same for a file: a region of -Xperf:dir, a saved profile, or a JVM's hsperfdata.
 * A profile may hold several processes, which @index numbers from 0.
 * Return: 0, -ERANGE (no process of that index), -ENODATA (not such a file), -EAGAIN,
 * -EPROTONOSUPPORT, -EBADMSG (truncated or corrupt), or another -errno.
 */
TGP_EXPORT_ int tgp_reader_open(const char *path, size_t index, struct tgp_reader **out);

/**
 * Take a sample. It belongs to @reader, and outlasts one more successful sample, but not the close.
 * Once the process has ended, samples hold its last values. On failure *@out is unchanged.
 * Return: 0, -EBADMSG (corrupt), -ENOMEM, or another -errno.
 */
TGP_EXPORT_ int tgp_reader_sample(struct tgp_reader *reader, const struct tgp_snapshot **out);

/**
 * Fill in the names of the latest sample's threads, which costs several system calls for each.
 * It does nothing unless the reader was attached by pid and the process runs.
 * Return: 0 or -ENOMEM.
 */
TGP_EXPORT_ int tgp_reader_name_threads(struct tgp_reader *reader);

/** Return: the entry @name of the latest sample, or NULL. */
TGP_EXPORT_ const struct tgp_entry *tgp_reader_find(const struct tgp_reader *reader,
						    const char *name);

/** @reader may be NULL. */
TGP_EXPORT_ void tgp_reader_close(struct tgp_reader *reader);

/** Return: why this thread's last failed call above failed, in words. It lasts until the next. */
TGP_EXPORT_ const char *tgp_reader_error(void);

TGP_END_DECLS_

#endif
