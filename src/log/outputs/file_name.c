#include "log/outputs/file_name.h"

#include "base/clock.h"
#include "log/outputs/calendar.h"
#include "log/outputs/columns.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_pid(struct tgpi_buffer *path)
{
	tgpi_buffer_printf(path, "%d", getpid());
}

static void add_start_time(struct tgpi_buffer *path)
{
	static struct tgpi_civil_time start;

	if (!start.year) {
		uint64_t uptime_ns = tgpi_clock_ns(CLOCK_MONOTONIC) - tgpi_clock.start_monotonic_ns;
		int64_t second =
			(int64_t)((tgpi_clock_ns(CLOCK_REALTIME) - uptime_ns) / TGPI_NS_PER_SECOND);

		tgpi_zone_load();
		start = tgpi_civil_time(second, tgpi_zone_offset(second));
	}
	tgpi_buffer_printf(path, "%d-%02d-%02d_%02d-%02d-%02d", start.year, start.month, start.day,
			   start.hour, start.minute, start.second);
}

static void add_host_name(struct tgpi_buffer *path)
{
	tgpi_buffer_add_text(path, tgpi_host_name());
}

static const struct {
	const char *mark;
	void (*add)(struct tgpi_buffer *path);
} placeholders[] = { { "%p", add_pid }, { "%t", add_start_time }, { "%hn", add_host_name } };

/* Each placeholder is replaced only once. Return: whether @rest started with an unused one. */
static bool expand_placeholder(struct tgpi_span *rest, unsigned int *used, struct tgpi_buffer *path)
{
	for (size_t i = 0; i < TGPI_LENGTH(placeholders); i++) {
		if (!(*used & 1u << i) && tgpi_span_skip(rest, placeholders[i].mark)) {
			*used |= 1u << i;
			placeholders[i].add(path);
			return true;
		}
	}
	return false;
}

int tgpi_file_name_expand(struct tgpi_span name, struct tgpi_path *out)
{
	/* It leaves its first storage only if the path is too long. */
	struct tgpi_buffer path = { .bytes = out->text, .capacity = sizeof(out->text) };
	unsigned int used = 0;

	if (name.length >= sizeof(out->text))
		return -ENAMETOOLONG;
	if (name.length && name.text[0] != '/' && getcwd(out->text, sizeof(out->text))) {
		path.length = strlen(out->text);
		tgpi_buffer_add_text(&path, "/");
	}
	out->given = path.length;
	out->pid_length = 0;
	while (name.length) {
		size_t start = path.length;

		if (!expand_placeholder(&name, &used, &path)) {
			tgpi_buffer_add(&path, name.text, 1);
			name = tgpi_span_after(name, 1);
		} else if (name.text[-1] == 'p') {
			out->pid_at = start;
			out->pid_length = path.length - start;
		}
	}
	tgpi_buffer_add(&path, "", 1);
	tgpi_buffer_release(&path);
	return path.mapped || path.failed ? -ENAMETOOLONG : 0;
}

int tgpi_path_renew_pid(struct tgpi_path *path)
{
	TGPI_BUFFER(pid, 16);
	char *at = path->text + path->pid_at;
	size_t rest = strlen(at + path->pid_length) + 1;

	add_pid(&pid);
	if (path->pid_at + pid.length + rest > sizeof(path->text))
		return -ENAMETOOLONG;
	memmove(at + pid.length, at + path->pid_length, rest);
	memcpy(at, pid.bytes, pid.length);
	path->pid_length = pid.length;
	return 0;
}

/* Cut the last name off @path, passing over "." and doubled slashes. Return: it, or NULL. */
static const char *cut_last_name(char *path)
{
	for (char *slash; (slash = strrchr(path, '/'));) {
		*slash = '\0';
		if (slash[1] && strcmp(slash + 1, ".") != 0)
			return slash + 1;
	}
	return NULL;
}

/* A directory that has yet to be made is itself known by its name and its parent. */
static bool have_one_place(const struct tgpi_path *one, const struct tgpi_path *other)
{
	static char left[PATH_MAX], right[PATH_MAX];
	struct stat left_status, right_status;

	memcpy(left, one->text, sizeof(left));
	memcpy(right, other->text, sizeof(right));
	for (;;) {
		const char *left_name = cut_last_name(left), *right_name = cut_last_name(right);

		if (!left_name || !right_name || strcmp(left_name, right_name) != 0)
			return false;
		if (stat(*left ? left : "/", &left_status) == 0)
			return stat(*right ? right : "/", &right_status) == 0 &&
			       tgpi_is_same_inode(&left_status, &right_status);
	}
}

bool tgpi_paths_are_one_file(const struct tgpi_path *one, const struct tgpi_path *other)
{
	struct stat first, second;

	return have_one_place(one, other) ||
	       (stat(one->text, &first) == 0 && S_ISREG(first.st_mode) &&
		stat(other->text, &second) == 0 && tgpi_is_same_inode(&first, &second));
}

/* On a copy: the thread that configures may be reading the path. */
void tgpi_path_make_directories(const struct tgpi_path *path)
{
	TGPI_BUFFER(copy, 256);

	tgpi_buffer_add(&copy, path->text, strlen(path->text) + 1);
	for (size_t i = 1; i < copy.length; i++) {
		if (copy.bytes[i] == '/') {
			copy.bytes[i] = '\0';
			mkdir(copy.bytes, 0777);
			copy.bytes[i] = '/';
		}
	}
}

int tgpi_path_check_directory(const struct tgpi_path *path, bool may_be_made)
{
	static char directory[PATH_MAX];
	int rc = -ENOENT;

	memcpy(directory, path->text, sizeof(directory));
	for (char *slash; (slash = strrchr(directory, '/')); *slash = '\0') {
		slash[1] = '\0';
		rc = faccessat(AT_FDCWD, directory, W_OK | X_OK, AT_EACCESS) < 0 ? -errno : 0;
		if (rc != -ENOENT || !may_be_made)
			break;
	}
	return rc;
}
