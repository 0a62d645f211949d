#include "tools/common/scratch.h"

#include "base/descriptor.h"
#include "tools/common/usage.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX "tagperf-scratch-"
#define OPEN_FOLDER (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
#define WALK_DESCRIPTORS 4

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	return remove(path) < 0 && errno != ENOENT ? -1 : 0;
}

static bool remove_tree(const char *path)
{
	return nftw(path, remove_entry, WALK_DESCRIPTORS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0 ||
	       errno == ENOENT;
}

/* Nobody else can have put anything into a folder that is ours and closed to them. */
static void remove_if_abandoned(const char *path)
{
	int fd = open(path, OPEN_FOLDER);
	struct stat status;

	if (fd < 0)
		return;
	if (fstat(fd, &status) == 0 && status.st_uid == geteuid() &&
	    !(status.st_mode & (S_IRWXG | S_IRWXO)) && flock(fd, LOCK_EX | LOCK_NB) == 0 &&
	    tgpi_descriptor_has_name(fd, path))
		remove_tree(path);
	close(fd);
}

static void sweep(const char *parent)
{
	DIR *directory = opendir(parent);

	if (!directory)
		return;
	for (const struct dirent *entry; (entry = readdir(directory));) {
		if (fnmatch(PREFIX "??????", entry->d_name, 0) != 0)
			continue;

		char *path = text_of("%s/%s", parent, entry->d_name);

		remove_if_abandoned(path);
		free(path);
	}
	closedir(directory);
}

/* Return: a descriptor, or -errno; -ENOENT if another tool's sweep came before our lock. */
static int claim(const char *path)
{
	int fd = open(path, OPEN_FOLDER);

	if (fd < 0)
		return -errno;
	/* Where there are no locks, nobody sweeps either. */
	flock(fd, LOCK_SH);
	if (tgpi_descriptor_has_name(fd, path))
		return fd;
	close(fd);
	return -ENOENT;
}

bool scratch_make(const char *parent, struct scratch *out)
{
	sweep(parent);
	for (;;) {
		char *path = text_of("%s/" PREFIX "XXXXXX", parent);
		bool is_made = mkdtemp(path);
		int fd = is_made ? claim(path) : -errno;

		if (fd >= 0) {
			*out = (struct scratch){ path, fd };
			return true;
		}
		if (is_made)
			rmdir(path);
		free(path);
		errno = -fd;
		if (!is_made || fd != -ENOENT)
			return false;
	}
}

void scratch_remove(struct scratch *scratch)
{
	if (!scratch->path)
		return;
	if (!remove_tree(scratch->path))
		complain(scratch->path, "cannot remove it: %m");
	close(scratch->fd);
	free(scratch->path);
	scratch->path = NULL;
}
