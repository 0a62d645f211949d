#include "base/region_directory.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/leftover.h"
#include "base/write.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

/* From statfs(2), since musl comes without the kernel's headers. */
#define TMPFS_MAGIC 0x01021994
#define RAMFS_MAGIC 0x858458f6

static const char *chosen;
static bool has_warned_of_disk; /* forked children do not repeat it */

int tgpi_directory_choose(const char *path)
{
	if (chosen && strcmp(chosen, path) == 0)
		return 0;

	const char *copy = tgpi_arena_copy(path, strlen(path));

	if (!copy)
		return -ENOMEM;
	chosen = copy;
	has_warned_of_disk = false;
	return 1;
}

bool tgpi_directory_is_chosen(void)
{
	return chosen;
}

/* No descriptor is kept: it would be a way out of a chroot, and a daemon would close it. */
static int open_directory(const char *path)
{
	int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	int error = errno;
	struct stat status;

	if (fd >= 0)
		return fd;
	return lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? -ELOOP : -error;
}

/* Root accepts a service's directory, such as /run/NAME, where only root can have put it. */
static bool has_trusted_owner(int directory, const struct stat *status)
{
	struct stat parent;

	if (status->st_uid == geteuid() || status->st_uid == 0)
		return true;
	return geteuid() == 0 && fstatat(directory, "..", &parent, 0) == 0 && parent.st_uid == 0 &&
	       !(parent.st_mode & (S_IWGRP | S_IWOTH));
}

static void warn_if_on_disk(int directory)
{
	struct statfs system;

	if (has_warned_of_disk || fstatfs(directory, &system) < 0 || system.f_type == TMPFS_MAGIC ||
	    (uint32_t)system.f_type == RAMFS_MAGIC)
		return;
	has_warned_of_disk = true;
	tgpi_print(
		STDERR_FILENO,
		"Warning: -Xperf:dir '%s' is not on a tmpfs, so updates can stall while the disk is written.\n",
		TGPI_SHOW_TEXT(chosen));
}

/* A sticky directory is everybody's, so its mode says nothing about who should read us. */
static int follow_permissions(int fd, const struct stat *directory)
{
	mode_t readers =
		directory->st_mode & S_ISVTX ? 0 : directory->st_mode & (S_IRGRP | S_IROTH);

	if (fchown(fd, (uid_t)-1, directory->st_gid) < 0 && !(readers & S_IROTH))
		readers = 0;
	if (fchmod(fd, S_IRUSR | S_IWUSR | readers) < 0)
		return -errno;
	if (geteuid() == 0)
		(void)!fchown(fd, directory->st_uid, (gid_t)-1);
	return 0;
}

static void invent_name(struct tgpi_region_file *file)
{
	uint64_t random = tgpi_clock_ns(CLOCK_REALTIME);

	/* Early in a boot there may be no entropy. The time then keeps the names apart. */
	(void)!getrandom(&random, sizeof(random), GRND_NONBLOCK);
	snprintf(file->name, sizeof(file->name), TGPI_DRAFT_PREFIX "%d-%0*" PRIx64, (int)getpid(),
		 TGPI_RANDOM_DIGITS, random);
}

static int create_in(int directory, struct tgpi_region_file *file)
{
	struct stat status;

	if (fstat(directory, &status) < 0)
		return -errno;
	if (!has_trusted_owner(directory, &status))
		return -EPERM;
	warn_if_on_disk(directory);
	if (tgpi_file_size_is_allowed(sizeof(struct tgpi_region_header)))
		tgpi_leftovers_sweep(directory);
	invent_name(file);

	int fd = openat(directory, file->name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	if (fd < 0)
		return -errno;
	file->directory = chosen;

	int rc = tgpi_descriptor_adopt(fd, TGPI_REGION_DESCRIPTOR, &file->descriptor);

	if (rc == 0)
		rc = tgpi_region_file_lock(file);
	return rc == 0 ? follow_permissions(file->descriptor.fd, &status) : rc;
}

int tgpi_directory_create_draft(struct tgpi_region_file *file)
{
	int directory = open_directory(chosen);

	if (directory == -ENOENT)
		directory = mkdir(chosen, 0700) < 0 && errno != EEXIST ? -errno
								       : open_directory(chosen);
	if (directory < 0)
		return directory;

	int rc = create_in(directory, file);

	close(directory);
	return rc;
}

int tgpi_directory_name_draft(struct tgpi_region_file *file)
{
	const char *name = file->name + strlen(TGPI_DRAFT_PREFIX);
	int directory = open_directory(file->directory);

	if (directory < 0)
		return directory;

	int rc = renameat(directory, file->name, directory, name) < 0 ? -errno : 0;

	close(directory);
	if (rc == 0)
		memmove(file->name, name, strlen(name) + 1);
	return rc;
}

void tgpi_directory_remove(const struct tgpi_region_file *file)
{
	int directory = file->directory ? open_directory(file->directory) : -1;

	if (directory < 0)
		return;
	unlinkat(directory, file->name, 0);
	close(directory);
}

void tgpi_directory_reopen(struct tgpi_region_file *file)
{
	struct tgpi_descriptor *known = &file->descriptor, found;

	if (!file->directory || tgpi_descriptor_is_ours(known))
		return;

	int directory = open_directory(file->directory);

	if (directory < 0)
		return;

	int rc = tgpi_descriptor_adopt(
		openat(directory, file->name,
		       O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY),
		TGPI_REGION_DESCRIPTOR, &found);

	close(directory);
	if (rc == 0 && found.device == known->device && found.inode == known->inode)
		*known = found;
	else if (rc == 0)
		close(found.fd);
}

/* glibc's strerror() may allocate, to translate. */
static const char *describe_error(int error)
{
#ifdef __GLIBC__
	return strerrordesc_np(error);
#else
	return strerror(error);
#endif
}

void tgpi_directory_warn(int error)
{
	const char *cause =
		error == -ELOOP	  ? "it is a symbolic link"
		: error == -EPERM ? "it belongs to another user"
		: error == -EBUSY
			? "the counters are in use and other threads run; set it in TAGPERF_OPTIONS"
			: describe_error(-error);

	tgpi_print(STDERR_FILENO, "Warning: cannot use -Xperf:dir '%s': %s.\n",
		   TGPI_SHOW_TEXT(chosen ? chosen : ""), cause);
}
