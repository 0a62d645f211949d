#include "base/replace.h"

#include "base/clock.h"
#include "base/write.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_and_close(int fd, struct tgpi_span bytes)
{
	int rc = tgpi_write_all(fd, &bytes, true);

	return close(fd) < 0 && rc == 0 ? -errno : rc;
}

/* The draft is hidden and has an ending of its own, so a collector of the folder skips it. */
static int write_beside(const char *path, struct tgpi_span bytes, const struct stat *old)
{
	const char *slash = strrchr(path, '/');
	char draft[PATH_MAX];

	if (snprintf(draft, sizeof(draft), "%.*s.tagperf-%d-%" PRIx64 ".tmp",
		     slash ? (int)(slash + 1 - path) : 0, path, (int)gettid(),
		     tgpi_clock_ns(CLOCK_REALTIME)) >= (int)sizeof(draft))
		return -ENAMETOOLONG;

	int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);

	if (fd < 0)
		return -errno;
	if (old)
		fchmod(fd, old->st_mode & 0777);

	int rc = write_and_close(fd, bytes);

	if (rc == 0 && rename(draft, path) < 0)
		rc = -errno;
	if (rc < 0)
		unlink(draft);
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
