#include "reader/jvm.h"

#include "reader/error.h"
#include "reader/locate.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER_PREFIX "/hsperfdata_"
#define DELETED " (deleted)"

struct maps_line {
	struct tgpi_mapping mapping;
	bool is_writable;
	const char *path;
};

typedef bool line_test(const struct maps_line *line, void *wanted);

static bool parse_shared_mapping(char *text, struct maps_line *out)
{
	char *fields[5];

	text[strcspn(text, "\n")] = '\0';
	for (size_t i = 0; i < TGPI_LENGTH(fields); i++)
		fields[i] = strsep(&text, " ");
	if (!text || !strchr(fields[1], 's'))
		return false;
	out->mapping.start = strtoul(fields[0], &fields[0], 16);
	out->mapping.end = strtoul(fields[0] + 1, NULL, 16);
	snprintf(out->mapping.file_id, sizeof(out->mapping.file_id), "%s %s", fields[3], fields[4]);
	out->is_writable = strchr(fields[1], 'w');
	out->path = text + strspn(text, " ");
	return true;
}

/* Return: 0, -ENODATA if there is none or the process has gone, or another -errno. */
static int find_mapping(int folder, const char *maps, line_test *test, void *wanted,
			struct tgpi_mapping *out)
{
	int fd = openat(folder, maps, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return errno == ENOENT || errno == ESRCH ? -ENODATA : -errno;

	FILE *stream = fdopen(fd, "r");
	struct maps_line line;
	char *text = NULL;
	size_t size = 0;
	bool found = false;

	if (!stream) {
		close(fd);
		return -ENOMEM;
	}
	while (!found && getline(&text, &size, stream) > 0)
		found = parse_shared_mapping(text, &line) && test(&line, wanted);
	if (found)
		*out = line.mapping;
	free(text);
	fclose(stream);
	return found ? 0 : -ENODATA;
}

static bool starts_at(const struct maps_line *line, void *address)
{
	return line->mapping.start == (uintptr_t)address;
}

static bool writes_file(const struct maps_line *line, void *file_id)
{
	return line->is_writable && strcmp(line->mapping.file_id, file_id) == 0;
}

/* On overlayfs and btrfs, fstat() and the maps disagree. So map the file, untouched, and look. */
static int identify(int fd, struct tgpi_mapping *out)
{
	void *address = mmap(NULL, 1, PROT_NONE, MAP_SHARED, fd, 0);

	if (address == MAP_FAILED)
		return -errno;

	int rc = find_mapping(AT_FDCWD, "/proc/thread-self/maps", starts_at, address, out);

	munmap(address, 1);
	return rc;
}

/* Return: the number that @name is, or 0. */
static pid_t pid_of(const char *name)
{
	size_t digits = strspn(name, "0123456789");

	if (digits > 9 || (name[digits] && strcmp(name + digits, DELETED) != 0))
		return 0;
	return (pid_t)strtol(name, NULL, 10);
}

/* Return: the "/hsperfdata_USER/NAME" that @path ends in, or NULL. */
static const char *standard_tail(const char *path)
{
	const char *name = strrchr(path, '/');
	const char *folder = name ? memrchr(path, '/', (size_t)(name - path)) : NULL;

	return folder && strncmp(folder, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) == 0 ? folder : NULL;
}

struct own_file {
	pid_t pid;
	char path[PATH_MAX]; /* from the process's folder in /proc */
};

/* A JVM that monitors others maps their files too. */
static bool is_own_file(const struct maps_line *line, void *wanted)
{
	struct own_file *file = wanted;
	const char *tail = line->is_writable ? standard_tail(line->path) : NULL;

	if (!tail || pid_of(basename(tail)) != tgpi_innermost_pid(file->pid))
		return false;
	snprintf(file->path, sizeof(file->path), "root/tmp%s", tail);
	return true;
}

static int open_process(pid_t pid)
{
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d", (int)pid);
	return open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
}

/* The path is another user's to change, and merely opening a device can have effects. */
static int open_regular(int folder, const char *path)
{
	int handle = openat(folder, path, O_PATH | O_NOFOLLOW | O_CLOEXEC), fd = -ENOENT;
	struct stat status;
	char link[48];

	if (handle < 0)
		return -errno;
	snprintf(link, sizeof(link), "/proc/thread-self/fd/%d", handle);
	if (fstat(handle, &status) == 0 && S_ISREG(status.st_mode)) {
		fd = open(link, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
		fd = fd < 0 ? -errno : fd;
	}
	close(handle);
	return fd;
}

static int open_own_file(struct tgpi_jvm *jvm)
{
	struct own_file file = { .pid = jvm->pid };
	struct tgpi_mapping opened = { 0 };
	int rc = find_mapping(jvm->process, "maps", is_own_file, &file, &jvm->mapping);

	if (rc != 0)
		return rc;

	int fd = open_regular(jvm->process, file.path);

	if (fd >= 0) {
		rc = identify(fd, &opened);
		if (rc == 0 && strcmp(opened.file_id, jvm->mapping.file_id) == 0)
			return fd;
		close(fd);
	}
	if (rc != 0 || (fd < 0 && fd != -ENOENT))
		return rc ? rc : fd;
	return tgpi_reader_fail(-ENODATA, "no counters: the JVM's hsperfdata file was removed");
}

int tgpi_jvm_from_pid(pid_t pid, struct tgpi_jvm *out)
{
	*out = (struct tgpi_jvm){ .pid = pid,
				  .process = open_process(pid),
				  .state = TGP_STATE_RUNNING };
	if (out->process < 0)
		return errno == ENOENT ? -ESRCH : -errno;

	int fd = open_own_file(out);

	if (fd < 0)
		tgpi_jvm_release(out);
	return fd;
}

static bool have_one_owner(int fd, int other_fd)
{
	struct stat one, other;

	return fstat(fd, &one) == 0 && fstat(other_fd, &other) == 0 && one.st_uid == other.st_uid;
}

static bool try_writer(struct tgpi_jvm *jvm, pid_t pid, int fd)
{
	int process = open_process(pid);

	if (process < 0)
		return false;

	int rc = find_mapping(process, "maps", writes_file, jvm->mapping.file_id, &jvm->mapping);

	if (rc == 0) {
		*jvm = (struct tgpi_jvm){ pid, process, jvm->mapping, TGP_STATE_RUNNING };
		return true;
	}
	/* It may be the writer, so the file must be called neither live nor dead. */
	if (rc != -ENODATA && have_one_owner(fd, process))
		jvm->state = TGP_STATE_SAVED;
	close(process);
	return false;
}

/* The file of a JVM in a container is named for its pid in there. */
static void search_containers(struct tgpi_jvm *jvm, int fd)
{
	DIR *processes = opendir("/proc");

	if (!processes)
		return;
	for (const struct dirent *entry; (entry = readdir(processes));) {
		pid_t pid = pid_of(entry->d_name);

		if (pid && tgpi_innermost_pid(pid) == jvm->pid && try_writer(jvm, pid, fd))
			break;
	}
	closedir(processes);
}

/* A live JVM's lock makes this fail. That of a dead one we hold as briefly as any new JVM does. */
static bool is_locked(int fd)
{
	if (flock(fd, LOCK_SH | LOCK_NB) < 0)
		return errno == EWOULDBLOCK;
	flock(fd, LOCK_UN);
	return false;
}

void tgpi_jvm_from_file(int fd, struct tgpi_jvm *out)
{
	char name[48], target[PATH_MAX] = "";

	*out = (struct tgpi_jvm){ .process = -1, .state = TGP_STATE_SAVED };
	snprintf(name, sizeof(name), "/proc/thread-self/fd/%d", fd);
	if (readlink(name, target, sizeof(target) - 1) < 0)
		return;
	out->pid = pid_of(basename(target));
	if (!out->pid || identify(fd, &out->mapping) != 0)
		return;
	if (standard_tail(target))
		out->state = TGP_STATE_KILLED;
	if (!try_writer(out, out->pid, fd))
		search_containers(out, fd);
	/* The writer may be outside our pid namespace, or hidden from us. */
	if (out->state == TGP_STATE_KILLED && is_locked(fd))
		out->state = TGP_STATE_RUNNING;
}

/* A large JVM has thousands of mappings, and this spares it listing them for every sample. */
static bool has_same_range(const struct tgpi_jvm *jvm)
{
	char name[64], target[PATH_MAX] = "";

	snprintf(name, sizeof(name), "map_files/%lx-%lx", jvm->mapping.start, jvm->mapping.end);
	return readlinkat(jvm->process, name, target, sizeof(target) - 1) > 0 &&
	       standard_tail(target);
}

int tgpi_jvm_update_state(struct tgpi_jvm *jvm, int fd)
{
	struct stat status;

	if (jvm->state == TGP_STATE_RUNNING && jvm->process < 0) {
		if (!is_locked(fd))
			jvm->state = TGP_STATE_KILLED;
	} else if (jvm->state == TGP_STATE_RUNNING && !has_same_range(jvm)) {
		int rc = find_mapping(jvm->process, "maps", writes_file, jvm->mapping.file_id,
				      &jvm->mapping);

		/* The kernel gives a dying process's files in /proc to root. */
		if (rc != -ENODATA && rc != -EACCES)
			return rc;
		jvm->state = TGP_STATE_KILLED;
	}
	/* A JVM removes its file as it exits. */
	if (jvm->state == TGP_STATE_KILLED && fstat(fd, &status) == 0 && !status.st_nlink)
		jvm->state = TGP_STATE_EXITED;
	return 0;
}

void tgpi_jvm_release(struct tgpi_jvm *jvm)
{
	if (jvm->process >= 0)
		close(jvm->process);
	jvm->process = -1;
}
