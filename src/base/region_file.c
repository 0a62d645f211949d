#include "base/region_file.h"

#include "base/format.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Clear of the numbers that hosts dup2() onto, yet within the kernel's first table of 64. */
#define LOWEST_DESCRIPTOR 48

/*
 * The lock belongs to the open file, which the mappings keep alive too. So it survives a daemon
 * that closes every descriptor, and a child lets go of it with tgpi_region_forget().
 */
static int hold_liveness_lock(int fd)
{
	struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1 };

	return fcntl(fd, F_OFD_SETLK, &lock) < 0 ? -errno : 0;
}

int tgpi_region_file_create(struct tgpi_descriptor *file)
{
	int rc = tgpi_descriptor_adopt(
		memfd_create(TGPI_REGION_NAME, MFD_CLOEXEC | MFD_ALLOW_SEALING), LOWEST_DESCRIPTOR,
		file);

	if (rc < 0)
		return rc;
	/* Shrinking would mean SIGBUS for us, and a further seal could stop the growth. */
	if (fchmod(file->fd, 0600) < 0 ||
	    fcntl(file->fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL) < 0)
		rc = -errno;
	else
		rc = hold_liveness_lock(file->fd);
	if (rc < 0)
		tgpi_descriptor_close(file);
	return rc;
}

int tgpi_region_file_extend(const struct tgpi_descriptor *file, char *base, size_t from, size_t to)
{
	struct rlimit limit;

	if (!tgpi_descriptor_is_ours(file))
		return -EBADF;
	/* Beyond this limit the kernel sends SIGXFSZ. */
	if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && to > limit.rlim_cur)
		return -EFBIG;
	/* Allocate now: a page that cannot be had later means SIGBUS. */
	while (fallocate(file->fd, 0, (off_t)from, (off_t)(to - from)) < 0)
		if (errno != EINTR)
			return -errno;
	if (mmap(base + from, to - from, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file->fd,
		 (off_t)from) == MAP_FAILED)
		return -errno;
	return 0;
}
