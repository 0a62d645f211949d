#include "log/outputs/file_output.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/descriptor.h"
#include "log/outputs/archives.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define TYPE_PREFIX "file="

/* Far above the numbers that a daemon gets back after it has closed everything. */
#define LOWEST_DESCRIPTOR 512

/* How often a write first checks on what the host may have changed behind our back. */
#define REVIEW_INTERVAL_NS TGPI_NS_PER_SECOND

struct file {
	struct tgpi_descriptor descriptor;
	bool is_regular;
	bool may_signal;
	uint64_t size_limit;
	uint64_t generation; /* of the rotation that the descriptor was opened in */
	uint64_t next_review_ns;
	struct tgpi_archives archives;
	struct tgpi_path path;
	char name[sizeof(TYPE_PREFIX) + PATH_MAX];
};

/* By slot. Each is allocated once, and serves every file that the slot has. */
static struct file *files[TGPI_MAX_OUTPUTS];

static bool is_same_file(const struct stat *one, const struct stat *other)
{
	return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static uint64_t current_generation(const struct file *file)
{
	const struct tgpi_rotation *rotation = file->archives.rotation;

	return rotation ? TGPI_LOAD_ACQUIRE(rotation->generation) : 0;
}

/* On failure the descriptor that it had stays in use. */
static int open_path(struct file *file, int flags)
{
	uint64_t generation = current_generation(file);
	struct tgpi_descriptor opened;
	struct stat status;
	int fd;

	flags |= O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY;
	do
		fd = open(file->path.text, flags, 0666);
	while (fd < 0 && errno == EINTR);

	/* The host may have closed the old number, and the new file may be about to get it. */
	if (fd >= 0) {
		if (fd != file->descriptor.fd)
			tgpi_descriptor_close(&file->descriptor);
		file->descriptor.fd = -1;
	}

	int rc = tgpi_descriptor_adopt(fd, LOWEST_DESCRIPTOR, &opened);

	if (rc < 0)
		return rc;
	file->descriptor = opened;
	file->generation = generation;
	file->is_regular = fstat(opened.fd, &status) == 0 && S_ISREG(status.st_mode);
	file->may_signal |= !file->is_regular;
	return 0;
}

/* Unlike the first open, this must not wait for a FIFO's reader. */
static void reopen(struct tgpi_output *output, struct file *file)
{
	int rc = open_path(file, O_NONBLOCK);

	if (rc < 0)
		tgpi_output_complain(output, "reopen", -rc);
}

static TGPI_COLD void review(struct tgpi_output *output, struct file *file, uint64_t now_ns)
{
	struct rlimit limit;

	if (!tgpi_descriptor_is_ours(&file->descriptor)) {
		file->descriptor.fd = -1;
		reopen(output, file);
	}
	file->may_signal = !file->is_regular || getrlimit(RLIMIT_FSIZE, &limit) < 0 ||
			   limit.rlim_cur != RLIM_INFINITY;
	file->next_review_ns = now_ns + REVIEW_INTERVAL_NS;
}

static void archive(struct tgpi_output *output, struct file *file)
{
	int rc = tgpi_archives_add(&file->archives);

	if (rc < 0 && rc != -ENOENT)
		tgpi_output_complain(output, "rotate", -rc);
}

static TGPI_COLD void rotate(struct tgpi_output *output, struct file *file)
{
	struct stat named, opened;

	/* If somebody else has moved our file away, the one under its name is not ours to move. */
	if (stat(file->path.text, &named) == 0 && fstat(file->descriptor.fd, &opened) == 0 &&
	    is_same_file(&named, &opened))
		archive(output, file);
	reopen(output, file);
}

static int write_file(struct tgpi_output *output, const struct tgpi_message *message,
		      struct tgpi_span lines)
{
	struct file *file = files[output->slot];

	if (message->monotonic_ns >= file->next_review_ns)
		review(output, file, message->monotonic_ns);
	if (file->generation != current_generation(file))
		reopen(output, file);

	int rc = tgpi_output_write_to(output, file->descriptor.fd, lines, file->may_signal);

	if (rc == -EBADF) {
		review(output, file, message->monotonic_ns);
		rc = tgpi_output_write_to(output, file->descriptor.fd, lines, file->may_signal);
	}
	if (rc == 0 && tgpi_archives_due(&file->archives, lines.length, file->size_limit))
		rotate(output, file);
	return rc;
}

static void close_file(struct tgpi_output *output)
{
	tgpi_descriptor_close(&files[output->slot]->descriptor);
	tgpi_archives_close(&files[output->slot]->archives);
}

/* A child that becomes a daemon closes descriptors and sets limits before it logs. */
static void review_soon(struct tgpi_output *output)
{
	files[output->slot]->next_review_ns = 0;
}

static const struct tgpi_output_ops file_ops = {
	.write = write_file,
	.close = close_file,
	.after_fork_in_child = review_soon,
};

static struct tgpi_output *find_by_name(struct tgpi_span name)
{
	for (size_t i = 0; i < tgpi_output_count(); i++) {
		struct tgpi_output *output = tgpi_output_at(i);

		if (output->ops == &file_ops &&
		    tgpi_span_is(name, output->name + strlen(TYPE_PREFIX)))
			return output;
	}
	return NULL;
}

struct tgpi_output *tgpi_file_output_find(struct tgpi_span name)
{
	static struct tgpi_path path;
	struct tgpi_output *output = find_by_name(name);
	struct stat wanted, other;

	if (output || tgpi_file_name_expand(name, &path) < 0 || stat(path.text, &wanted) < 0 ||
	    !S_ISREG(wanted.st_mode))
		return output;
	for (size_t i = 0; i < tgpi_output_count(); i++) {
		output = tgpi_output_at(i);
		if (output->ops == &file_ops && stat(files[output->slot]->path.text, &other) == 0 &&
		    is_same_file(&wanted, &other))
			return output;
	}
	return NULL;
}

/* Such as /dev/stdout when the shell has redirected it: not ours to rename or to truncate. */
static bool is_standard_stream(const struct stat *status)
{
	struct stat stream;

	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if (fstat(fd, &stream) == 0 && is_same_file(status, &stream))
			return true;
	return false;
}

static int refuse_to_open(struct tgpi_span name, int error, struct tgpi_buffer *reason)
{
	return tgpi_refuse(reason, error, "Error opening log file '%s': %m", TGPI_SHOW(name));
}

static int archive_and_open(struct tgpi_output *output, struct file *file,
			    const struct tgpi_settings *settings, struct tgpi_buffer *reason)
{
	struct tgpi_span given = tgpi_span_of(file->path.text + file->path.given);
	struct stat status;
	bool exists = stat(file->path.text, &status) == 0;
	bool is_stream = exists && S_ISREG(status.st_mode) && is_standard_stream(&status);
	bool is_plain_fifo = exists && S_ISFIFO(status.st_mode) && !settings->file_count_given;
	unsigned int count = is_stream || is_plain_fifo ? 0 : settings->file_count;

	if (exists && count && !S_ISREG(status.st_mode))
		return tgpi_refuse(
			reason, EINVAL,
			"Unable to log to file %s with log file rotation: %s is not a regular file",
			TGPI_SHOW(given), TGPI_SHOW(given));

	int rc = tgpi_archives_open(&file->archives, &file->path, count, exists, reason);

	if (rc < 0)
		return rc;
	if (exists && count)
		archive(output, file);
	rc = open_path(file, count || is_stream ? 0 : O_TRUNC);
	if (rc == 0)
		return 0;
	tgpi_archives_close(&file->archives);
	return refuse_to_open(given, -rc, reason);
}

int tgpi_file_output_open(struct tgpi_output *output, struct tgpi_span name,
			  const struct tgpi_settings *settings, struct tgpi_buffer *reason)
{
	if (!files[output->slot])
		files[output->slot] = tgpi_arena_alloc(sizeof(struct file));

	struct file *file = files[output->slot];
	int rc = file ? tgpi_file_name_expand(name, &file->path) : -ENOMEM;

	if (rc < 0)
		return refuse_to_open(name, -rc, reason);
	*(char *)mempcpy(stpcpy(file->name, TYPE_PREFIX), name.text, name.length) = '\0';
	file->descriptor.fd = -1;
	file->size_limit = settings->file_size;
	file->next_review_ns = 0;
	output->name = file->name;
	output->target =
		(struct tgpi_target){ .kind = TGPI_TARGET_FILE,
				      .name = tgpi_span_of(file->name + strlen(TYPE_PREFIX)) };
	output->ops = &file_ops;
	return archive_and_open(output, file, settings, reason);
}

unsigned int tgpi_file_output_archives(const struct tgpi_output *output)
{
	return files[output->slot]->archives.count;
}
