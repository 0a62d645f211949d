#include "base/leftover.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define GRACE_SECONDS 600
#define MOST_EXAMINED 256
#define MOST_REMOVED 16

const char *tgpi_after_region_name(const char *name)
{
	size_t digits = strspn(name, "0123456789");

	if (!digits || name[digits] != '-')
		return NULL;
	name += digits + 1;
	return strspn(name, "0123456789abcdef") == TGPI_RANDOM_DIGITS ? name + TGPI_RANDOM_DIGITS
								      : NULL;
}

int tgpi_region_writer_is_alive(int fd)
{
	struct flock lock = { .l_type = F_RDLCK, .l_whence = SEEK_SET, .l_len = 1 };

	return fcntl(fd, F_OFD_GETLK, &lock) < 0 ? -errno : lock.l_type != F_UNLCK;
}

static bool is_regular_file(int directory, const char *name, struct stat *status)
{
	return fstatat(directory, name, status, AT_SYMLINK_NOFOLLOW) == 0 &&
	       S_ISREG(status->st_mode);
}

static bool is_region_name(const char *name)
{
	const char *rest = tgpi_after_region_name(name);

	return rest && !*rest;
}

static bool is_old(const struct stat *status)
{
	return status->st_mtime < time(NULL) - GRACE_SECONDS;
}

int tgpi_region_open_at(int directory, const char *name, int access,
			struct tgpi_region_header *header)
{
	struct stat status;

	if (!is_region_name(name) || !is_regular_file(directory, name, &status))
		return -ENODATA;

	int fd = openat(directory, name, access | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return errno == ENOENT ? -ENODATA : -errno;
	if (pread(fd, header, sizeof(*header), 0) == sizeof(*header) &&
	    header->magic == TGPI_REGION_MAGIC && header->version == TGPI_REGION_VERSION)
		return fd;
	close(fd);
	return -ENODATA;
}

bool tgpi_is_abandoned_draft(int directory, const char *name)
{
	size_t prefix = strlen(TGPI_DRAFT_PREFIX);
	struct stat status;

	return strncmp(name, TGPI_DRAFT_PREFIX, prefix) == 0 && is_region_name(name + prefix) &&
	       is_regular_file(directory, name, &status) && is_old(&status);
}

/*
 * Stores through a mapping leave a file's time alone, so it does not say when the writer died.
 * The first to find the file dead marks it, and that write starts the grace period.
 */
static bool has_had_its_grace(int fd, uint32_t flags)
{
	uint32_t marked = flags | TGPI_REGION_FOUND_DEAD;
	struct stat status;

	if (flags == marked)
		return fstat(fd, &status) == 0 && is_old(&status);
	(void)!pwrite(fd, &marked, sizeof(marked), offsetof(struct tgpi_region_header, flags));
	return false;
}

static bool is_due(int directory, const char *name)
{
	struct tgpi_region_header header = { 0 };
	int fd = tgpi_region_open_at(directory, name, O_RDWR, &header);

	if (fd < 0)
		return tgpi_is_abandoned_draft(directory, name);

	bool due = !(header.flags & TGPI_REGION_KEPT) && tgpi_region_writer_is_alive(fd) == 0 &&
		   has_had_its_grace(fd, header.flags);

	close(fd);
	return due;
}

_Static_assert(offsetof(struct dirent, d_name) == 19, "it is laid out as getdents64 fills it");

/* Not readdir(), which would call the host's allocator. */
void tgpi_leftovers_sweep(int directory)
{
	_Alignas(struct dirent) char entries[1024];
	ssize_t size = 0, offset = 0;

	for (int examined = 0, removed = 0; examined < MOST_EXAMINED && removed < MOST_REMOVED;
	     examined++) {
		if (offset == size) {
			size = syscall(SYS_getdents64, directory, entries, sizeof(entries));
			offset = 0;
		}
		if (size <= 0)
			return;

		const struct dirent *entry = (const void *)(entries + offset);

		offset += entry->d_reclen;
		if (is_due(directory, entry->d_name))
			removed += unlinkat(directory, entry->d_name, 0) == 0;
	}
}
