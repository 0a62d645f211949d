#include "reader/locate.h"

#include "base/format.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REGION_LINK "/memfd:" TGPI_REGION_NAME " (deleted)"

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

/* Return: the id of @pid's process inside its own pid namespace, or -1. */
static long innermost_pid(pid_t pid)
{
	char *line = find_line(pid, "status", "NStgid:\t");
	long innermost = line ? strtol(strrchr(line, '\t'), NULL, 10) : -1;

	free(line);
	return innermost;
}

/* A process may also hold another's region: a reader does, and so does a child just forked. */
static int check_region(int fd, pid_t pid)
{
	struct tgpi_region_header header;
	int seals = fcntl(fd, F_GET_SEALS);

	/* One that is still being set up has no seal, no size or no magic yet. */
	if (seals < 0 || !(seals & F_SEAL_SHRINK) ||
	    pread(fd, &header, sizeof(header), 0) != sizeof(header) || !header.magic)
		return -ENODATA;
	if (header.magic != TGPI_REGION_MAGIC)
		return -EBADMSG;
	if (header.version != TGPI_REGION_VERSION)
		return header.version > TGPI_REGION_VERSION ? -EPROTONOSUPPORT : -EBADMSG;
	return header.pid == pid || header.pid == innermost_pid(pid) ? 0 : -ENODATA;
}

/* Return: a descriptor, or -errno; -ENODATA if @name is something else or has just been closed. */
static int open_region(DIR *descriptors, const char *name, pid_t pid)
{
	char link[sizeof(REGION_LINK) + 1] = "";

	if (readlinkat(dirfd(descriptors), name, link, sizeof(link) - 1) < 0)
		return errno == EACCES || errno == EPERM ? -EACCES : -ENODATA;
	if (strcmp(link, REGION_LINK) != 0)
		return -ENODATA;

	/* The number may mean a FIFO or a terminal by now. */
	int fd = openat(dirfd(descriptors), name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return errno == ENOENT ? -ENODATA : -errno;

	int rc = check_region(fd, pid);

	if (rc < 0)
		close(fd);
	return rc < 0 ? rc : fd;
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

/* A reader's mapping is not writable. */
static bool has_own_mapping(pid_t pid)
{
	char *line = find_line(pid, "maps", REGION_LINK);
	bool is_writable = line && strstr(line, " rw-s ");

	free(line);
	return is_writable;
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
	return rc == -ENODATA && has_own_mapping(pid) ? -EBADF : rc;
}

int tgpi_region_writer_is_alive(int fd)
{
	struct flock lock = { .l_type = F_RDLCK, .l_whence = SEEK_SET, .l_len = 1 };

	return fcntl(fd, F_OFD_GETLK, &lock) < 0 ? -errno : lock.l_type != F_UNLCK;
}
