#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int tgpi_descriptor_adopt(int fd, int lowest, struct tgpi_descriptor *out)
{
	struct stat status;

	if (fd < 0)
		return -errno;

	int moved = fd < lowest ? fcntl(fd, F_DUPFD_CLOEXEC, lowest) : fd;

	if (moved < 0)
		moved = fd > STDERR_FILENO ? fd : fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);

	int rc = moved < 0 || fstat(moved, &status) < 0 ? -errno : 0;

	if (moved != fd)
		close(fd);
	if (rc == 0)
		*out = (struct tgpi_descriptor){ moved, status.st_dev, status.st_ino };
	else if (moved >= 0)
		close(moved);
	return rc;
}

bool tgpi_descriptor_is_ours(const struct tgpi_descriptor *descriptor)
{
	struct stat status;

	return descriptor->fd >= 0 && fstat(descriptor->fd, &status) == 0 &&
	       status.st_dev == descriptor->device && status.st_ino == descriptor->inode;
}

bool tgpi_descriptor_has_name(int fd, const char *path)
{
	struct stat named;

	return lstat(path, &named) == 0 &&
	       tgpi_descriptor_is_ours(&(struct tgpi_descriptor){ fd, named.st_dev, named.st_ino });
}

void tgpi_descriptor_close(struct tgpi_descriptor *descriptor)
{
	if (tgpi_descriptor_is_ours(descriptor))
		close(descriptor->fd);
	descriptor->fd = -1;
}
