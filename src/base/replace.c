#include "base/replace.h"

#include "base/clock.h"
#include "base/descriptor.h"
#include "base/identity.h"
#include "base/write.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/*
 * A folder's drafts share a few names, so that one whose writer was killed is cleared away by the
 * next. Only who holds a draft's lock may move or remove it. A network file system may keep each
 * machine's locks to itself, so the shared names are of one boot.
 */
#define BOOT_DIGITS 8
#define SHARED_NAMES 16
#define MOST_ATTEMPTS (2 * SHARED_NAMES)

static int write_and_close(int fd, struct tgpi_span bytes)
{
	int rc = tgpi_write_all(fd, &bytes, true);

	return close(fd) < 0 && rc == 0 ? -errno : rc;
}

static void remove_if_abandoned(const char *draft)
{
	struct stat status;

	if (lstat(draft, &status) < 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid())
		return;

	int fd = open(draft, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return;
	if (flock(fd, LOCK_EX | LOCK_NB) == 0 && tgpi_descriptor_has_name(fd, draft))
		unlink(draft);
	close(fd);
}

/* Return: a descriptor that holds the lock, or -errno; -EEXIST if the name is another's. */
static int claim(const char *draft, mode_t mode)
{
	int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);

	if (fd < 0)
		return -errno;
	/* Until it is locked, it looks abandoned. Where there are no locks, none ever does. */
	if ((flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
	    tgpi_descriptor_has_name(fd, draft))
		return fd;
	close(fd);
	return -EEXIST;
}

/* The draft is hidden and has an ending of its own, so a collector of the folder skips it. */
static int create_draft(const char *path, mode_t mode, char draft[PATH_MAX])
{
	const char *slash = strrchr(path, '/');
	char boot[TGPI_BOOT_ID_SIZE + 1] = "";
	int fd = -EEXIST;

	tgpi_boot_id_read(boot);

	bool knows_boot = strspn(boot, "0123456789abcdef") >= BOOT_DIGITS;

	for (unsigned int i = 0; fd == -EEXIST && i < MOST_ATTEMPTS; i++) {
		bool is_shared = knows_boot && i < SHARED_NAMES;

		if (snprintf(draft, PATH_MAX, "%.*s.tagperf-%.*s-%" PRIx64 ".tmp",
			     slash ? (int)(slash + 1 - path) : 0, path,
			     knows_boot ? BOOT_DIGITS : 0, boot,
			     is_shared ? i : tgpi_clock_ns(CLOCK_REALTIME)) >= PATH_MAX)
			return -ENAMETOOLONG;
		if (is_shared)
			remove_if_abandoned(draft);
		fd = claim(draft, mode);
	}
	return fd;
}

int tgpi_file_try_beside(const char *path)
{
	char draft[PATH_MAX];
	int fd = create_draft(path, 0600, draft);

	if (fd < 0)
		return fd;
	unlink(draft);
	close(fd);
	return 0;
}

static int write_beside(const char *path, struct tgpi_span bytes, const struct stat *old)
{
	char draft[PATH_MAX];
	int fd = create_draft(path, old ? 0600 : 0666, draft);

	if (fd < 0)
		return fd;

	/* Some errors show only at a close, and the lock must outlast that. */
	int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
	int rc = copy < 0 ? tgpi_write_all(fd, &bytes, true) : write_and_close(copy, bytes);

	if (old)
		fchmod(fd, old->st_mode & 0777);
	if (rc == 0 && rename(draft, path) < 0)
		rc = -errno;
	if (rc < 0)
		unlink(draft);
	close(fd);
	return rc;
}

/* Return: the standard stream that goes to @file, or -1. */
static int stream_to(const struct stat *file)
{
	struct stat status;

	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if (fstat(fd, &status) == 0 && status.st_dev == file->st_dev &&
		    status.st_ino == file->st_ino)
			return fd;
	return -1;
}

int tgpi_file_replace(const char *path, struct tgpi_span bytes)
{
	char resolved[PATH_MAX];
	struct stat old;

	if (stat(path, &old) < 0)
		return errno == ENOENT ? write_beside(path, bytes, NULL) : -errno;

	/* As with /dev/stdout. To replace that file would lose all else that is written to it. */
	int stream = S_ISREG(old.st_mode) ? stream_to(&old) : -1;

	if (stream >= 0)
		return tgpi_write_all(stream, &bytes, true);
	if (S_ISREG(old.st_mode))
		return realpath(path, resolved) ? write_beside(resolved, bytes, &old) : -errno;

	/* Without O_NONBLOCK, a FIFO that nobody reads would keep us for ever. */
	int fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);

	return fd < 0 ? -errno : write_and_close(fd, bytes);
}
