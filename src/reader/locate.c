#include "reader/locate.h"

#include "base/leftover.h"
#include "reader/error.h"
#include "reader/region_header.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DELETED " (deleted)"
#define REGION_LINK "/memfd:" TGPI_REGION_NAME DELETED

/* Return: the first line of /proc/@pid/@file that has @part, for the caller to free, or NULL. */
static char *find_line(pid_t pid, const char *file, const char *part)
{
	char path[32], *line = NULL;
	size_t size = 0;
	bool found = false;

	snprintf(path, sizeof(path), "/proc/%d/%s", (int)pid, file);

	FILE *stream = fopen(path, "re");

	while (stream && !found && getline(&line, &size, stream) > 0)
		found = strstr(line, part);
	if (stream)
		fclose(stream);
	if (found)
		return line;
	free(line);
	return NULL;
}

static bool has_line(pid_t pid, const char *file, const char *part)
{
	char *line = find_line(pid, file, part);
	bool found = line;

	free(line);
	return found;
}

pid_t tgpi_innermost_pid(pid_t pid)
{
	char *line = find_line(pid, "status", "NStgid:\t");
	pid_t innermost = line ? (pid_t)strtol(strrchr(line, '\t'), NULL, 10) : -1;

	free(line);
	return innermost;
}

bool tgpi_region_is_sealed(int fd)
{
	int seals = fcntl(fd, F_GET_SEALS);

	return seals >= 0 && seals & F_SEAL_SHRINK;
}

static bool is_named_region(const char *path)
{
	const char *rest = tgpi_after_region_name(basename(path));

	return rest && (!*rest || strcmp(rest, DELETED) == 0);
}

/* A process may also hold another's region: a reader does, and so does a child just forked. */
static int check_region(int fd, pid_t pid)
{
	struct tgpi_region_header header;
	struct stat status;

	if (fstat(fd, &status) < 0 || !S_ISREG(status.st_mode))
		return -ENODATA;

	int rc = tgpi_region_header_read(fd, &header);

	/* A memfd that is still being set up has no size or no magic yet. */
	if (rc == -ENODATA && header.magic && tgpi_region_is_sealed(fd))
		return tgpi_reader_fail(-EBADMSG,
					"the region is corrupt: its magic number is wrong");
	if (rc != 0)
		return rc;
	return header.pid == pid || header.pid == tgpi_innermost_pid(pid) ? 0 : -ENODATA;
}

/* Return: a descriptor, or -errno; -ENODATA if @path is something else or has just gone. */
static int open_checked(int directory, const char *path, pid_t pid)
{
	/* It may be a FIFO or a terminal by now. */
	int fd = openat(directory, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return errno == ENOENT ? -ENODATA : -errno;

	int rc = check_region(fd, pid);

	if (rc < 0)
		close(fd);
	return rc < 0 ? rc : fd;
}

/* Return: 0 if the descriptor @name is a writer's of a region, -ENODATA or -EACCES. */
static int check_link(DIR *descriptors, const char *name)
{
	char link[PATH_MAX];
	ssize_t length = readlinkat(dirfd(descriptors), name, link, sizeof(link) - 1);
	struct stat status;

	if (length < 0)
		return errno == EACCES || errno == EPERM ? -EACCES : -ENODATA;
	link[length] = '\0';
	if (strcmp(link, REGION_LINK) != 0 && !is_named_region(link))
		return -ENODATA;
	/* The link's mode is the descriptor's. A sidecar that reads can have its writer's pid. */
	if (fstatat(dirfd(descriptors), name, &status, AT_SYMLINK_NOFOLLOW) < 0 ||
	    !(status.st_mode & S_IWUSR))
		return -ENODATA;
	return 0;
}

static int open_region(DIR *descriptors, const char *name, pid_t pid)
{
	int rc = check_link(descriptors, name);

	return rc == 0 ? open_checked(dirfd(descriptors), name, pid) : rc;
}

static bool holds_a_region(const char *path)
{
	DIR *descriptors = opendir(path);
	bool holds = false;

	if (!descriptors)
		return false;
	for (const struct dirent *entry; !holds && (entry = readdir(descriptors));)
		holds = check_link(descriptors, entry->d_name) == 0;
	closedir(descriptors);
	return holds;
}

static int search_descriptors(const char *path, pid_t pid, struct tgpi_located_region *out)
{
	struct tgpi_located_region found = { .fd = -ENODATA };
	DIR *descriptors = opendir(path);

	if (!descriptors)
		return errno == ENOENT ? -ESRCH : -errno;
	for (const struct dirent *entry; (entry = readdir(descriptors));) {
		int fd = open_region(descriptors, entry->d_name, pid);

		if (fd >= 0 && found.fd >= 0) {
			found.other_regions++;
			close(fd);
		} else if (found.fd < 0 && fd != -ENODATA) {
			found.fd = fd;
		}
	}
	closedir(descriptors);
	if (found.fd < 0)
		return found.fd;
	*out = found;
	return 0;
}

/* Once the first thread has called pthread_exit(), only the others still list the descriptors. */
static int search_another_thread(pid_t pid, struct tgpi_located_region *out)
{
	char path[64];
	int rc = -ENODATA;

	snprintf(path, sizeof(path), "/proc/%d/task", (int)pid);

	DIR *threads = opendir(path);

	if (!threads)
		return -ESRCH;
	for (const struct dirent *entry; (entry = readdir(threads));) {
		long tid = strtol(entry->d_name, NULL, 10);

		if (tid <= 0 || tid == pid)
			continue;
		snprintf(path, sizeof(path), "/proc/%d/task/%ld/fd", (int)pid, tid);
		rc = search_descriptors(path, pid, out);
		if (rc != -ESRCH)
			break;
	}
	closedir(threads);
	return rc == -ESRCH ? -ENODATA : rc;
}

/* @line is from /proc/@pid/maps. Only root may take the last way, which needs no name. */
static int open_mapped(pid_t pid, const char *line, const char *path)
{
	char other[PATH_MAX + 32], *end;
	unsigned long start = strtoul(line, &end, 16);

	snprintf(other, sizeof(other), "/proc/%d/root%s", (int)pid, path);

	int fd = open_checked(AT_FDCWD, other, pid);

	if (fd == -ENODATA)
		fd = open_checked(AT_FDCWD, path, pid);
	if (fd != -ENODATA)
		return fd;
	snprintf(other, sizeof(other), "/proc/%d/map_files/%lx-%lx", (int)pid, start,
		 strtoul(end + 1, NULL, 16));
	fd = open_checked(AT_FDCWD, other, pid);
	return fd == -EPERM || fd == -EACCES ? -EBADF : fd;
}

/* For a daemon that has closed every descriptor. A reader's mapping is not writable. */
static int search_mappings(pid_t pid, struct tgpi_located_region *out)
{
	char maps[32], *line = NULL;
	size_t size = 0;
	int fd = -ENODATA;

	snprintf(maps, sizeof(maps), "/proc/%d/maps", (int)pid);

	FILE *stream = fopen(maps, "re");

	if (!stream)
		return -ENODATA;
	while (fd == -ENODATA && getline(&line, &size, stream) > 0) {
		char *path = strstr(line, " rw-s 00000000 ") ? strchr(line, '/') : NULL;

		if (!path)
			continue;
		*strchrnul(path, '\n') = '\0';
		if (strcmp(path, REGION_LINK) == 0)
			fd = -EBADF;
		else if (is_named_region(path))
			fd = open_mapped(pid, line, path);
	}
	fclose(stream);
	free(line);
	if (fd >= 0)
		*out = (struct tgpi_located_region){ .fd = fd };
	return fd < 0 ? fd : 0;
}

int tgpi_locate_region(pid_t pid, struct tgpi_located_region *out)
{
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/fd", (int)pid);

	int rc = search_descriptors(path, pid, out);

	if (rc != -ENODATA && rc != -EACCES)
		return rc;

	int from_thread = search_another_thread(pid, out);

	if (from_thread != -ENODATA)
		return from_thread;
	if (has_line(pid, "status", "State:\tZ") && has_line(pid, "status", "Threads:\t1\n"))
		return -ESRCH;
	if (rc == -ENODATA)
		rc = search_mappings(pid, out);
	/* It has not closed the region, but was still making it when we first looked. */
	return rc == -EBADF && holds_a_region(path) ? -ENODATA : rc;
}
