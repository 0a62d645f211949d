#include "base/region_file.h"

#include "base/format.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/*
 * The lock belongs to the open file, which the mappings keep alive too. So it survives a daemon
 * that closes every descriptor, and a child lets go of it with tgpi_region_forget().
 */
int tgpi_region_file_lock(const struct tgpi_region_file *file)
{
	struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1 };

	return fcntl(file->descriptor.fd, F_OFD_SETLK, &lock) < 0 ? -errno : 0;
}

int tgpi_region_file_create(struct tgpi_region_file *file)
{
	int rc = tgpi_descriptor_adopt(
		memfd_create(TGPI_REGION_NAME, MFD_CLOEXEC | MFD_ALLOW_SEALING),
		TGPI_REGION_DESCRIPTOR, &file->descriptor);

	if (rc < 0)
		return rc;
	/* Shrinking would mean SIGBUS for us, and a further seal could stop the growth. */
	if (fchmod(file->descriptor.fd, 0600) < 0 ||
	    fcntl(file->descriptor.fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL) < 0)
		return -errno;
	return tgpi_region_file_lock(file);
}

void tgpi_region_file_close(struct tgpi_region_file *file)
{
	tgpi_descriptor_close(&file->descriptor);
	*file = TGPI_NO_REGION_FILE;
}

bool tgpi_file_size_is_allowed(size_t size)
{
	struct rlimit limit;

	return getrlimit(RLIMIT_FSIZE, &limit) < 0 || size <= limit.rlim_cur;
}

int tgpi_region_file_allocate(const struct tgpi_region_file *file, size_t from, size_t to)
{
	if (!tgpi_descriptor_is_ours(&file->descriptor))
		return -EBADF;
	if (!tgpi_file_size_is_allowed(to))
		return -EFBIG;
	/* Allocate now: a page that cannot be had later means SIGBUS. */
	while (fallocate(file->descriptor.fd, 0, (off_t)from, (off_t)(to - from)) < 0)
		if (errno != EINTR)
			return -errno;
	return 0;
}

int tgpi_region_file_map(const struct tgpi_region_file *file, char *base, size_t from, size_t to)
{
	void *mapped = mmap(base + from, to - from, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
			    file->descriptor.fd, (off_t)from);

	return mapped == MAP_FAILED ? -errno : 0;
}
