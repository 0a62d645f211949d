#include "audit/audit_file.h"

#include "audit/audit_system.h"
#include "base/compiler.h"
#include <fcntl.h>
#include <linux/limits.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define HEX_DIGITS 16
#define NAME_SIZE (sizeof("/" TGPI_AUDIT_PREFIX) + HEX_DIGITS + HEX_DIGITS)

char *tgpi_audit_copy(char *out, const char *end, const char *text)
{
	while (*text && out + 1 < end)
		*out++ = *text++;
	*out = '\0';
	return out;
}

/* Return: what follows @prefix in @text, or NULL. */
static const char *after(const char *text, const char *prefix)
{
	while (*prefix)
		if (*text++ != *prefix++)
			return NULL;
	return text;
}

/* Return: the text after the opening quote of the last dir, or NULL. */
static const char *find_directory(char *const *environment)
{
	const char *options = NULL, *directory = NULL;

	for (; environment && *environment && !options; environment++)
		options = after(*environment, "TAGPERF_OPTIONS=");
	for (; options && *options; options++) {
		const char *found = after(options, "-Xperf:dir=\"");

		directory = found ? found : directory;
	}
	return directory;
}

static char *put_hex(char *out, uint64_t number)
{
	for (int digit = HEX_DIGITS - 1; digit >= 0; digit--)
		*out++ = "0123456789abcdef"[number >> 4 * digit & 0xf];
	*out = '\0';
	return out;
}

static bool make_path(char path[PATH_MAX], const char *directory, long pid, uint64_t now_ns)
{
	char *out = path;

	for (; *directory != '"'; directory++) {
		if (!*directory || out == path + PATH_MAX - NAME_SIZE)
			return false;
		*out++ = *directory;
	}
	out = tgpi_audit_copy(out, path + PATH_MAX, "/" TGPI_AUDIT_PREFIX);
	put_hex(put_hex(out, (uint64_t)pid), now_ns);
	return true;
}

/* Going past the limit would raise SIGXFSZ. */
static bool file_size_is_allowed(void)
{
	uint64_t limits[2] = { 0 };

	TGPI_SYSTEM_CALL(prlimit64, 0, RLIMIT_FSIZE, 0, (long)limits);
	return limits[0] >= sizeof(struct tgpi_audit_file);
}

/* Its pages are allocated now, so that no store can raise SIGBUS. */
static struct tgpi_audit_file *map_new_file(const char *path)
{
	long size = sizeof(struct tgpi_audit_file);
	long fd = TGPI_SYSTEM_CALL(openat, AT_FDCWD, (long)path,
				   O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	if (fd < 0)
		return NULL;

	long result = TGPI_SYSTEM_CALL(fallocate, fd, 0, 0, size);

	if (result == 0)
		result = TGPI_SYSTEM_CALL(mmap, 0, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd);
	TGPI_SYSTEM_CALL(close, fd);
	return result < 0 ? NULL : (void *)result;
}

static void note_arguments(struct tgpi_audit_file *file, char *const *arguments)
{
	char *out = file->arguments, *end = out + sizeof(file->arguments);

	for (; *arguments && out < end; arguments++)
		out = tgpi_audit_copy(out, end, *arguments) + 1;
	file->arguments_size = (uint32_t)(out - file->arguments);
}

/* By the narrowest of a few tries, since the process may lose its CPU between two readings. */
static int64_t unix_offset_ns(void)
{
	uint64_t offset_ns = 0, narrowest_ns = UINT64_MAX;

	for (int i = 0; i < 3; i++) {
		uint64_t before_ns = tgpi_system_clock_ns(CLOCK_MONOTONIC);
		uint64_t unix_ns = tgpi_system_clock_ns(CLOCK_REALTIME);
		uint64_t width_ns = tgpi_system_clock_ns(CLOCK_MONOTONIC) - before_ns;

		if (width_ns < narrowest_ns) {
			narrowest_ns = width_ns;
			offset_ns = unix_ns - before_ns - width_ns / 2;
		}
	}
	return (int64_t)offset_ns;
}

struct tgpi_audit_file *tgpi_audit_file_create(char *const *arguments, char *const *environment)
{
	uint64_t entered_ns = tgpi_system_clock_ns(CLOCK_MONOTONIC);
	const char *directory = find_directory(environment);
	long pid = TGPI_SYSTEM_CALL(getpid, 0);
	char path[PATH_MAX];

	if (!directory || !make_path(path, directory, pid, entered_ns) || !file_size_is_allowed())
		return NULL;

	struct tgpi_audit_file *file = map_new_file(path);

	if (!file)
		return NULL;
	file->pid = (int32_t)pid;
	file->parent_pid = (int32_t)TGPI_SYSTEM_CALL(getppid, 0);
	file->unix_offset_ns = unix_offset_ns();
	file->entered_ns = entered_ns;
	note_arguments(file, arguments);
	file->ready_ns = file->loaded_ns = tgpi_system_clock_ns(CLOCK_MONOTONIC);
	TGPI_STORE_RELEASE(file->magic, TGPI_AUDIT_MAGIC);
	return file;
}
