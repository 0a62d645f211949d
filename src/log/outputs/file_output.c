#include "log/outputs/file_output.h"

#include "base/arena.h"
#include "base/clock.h"
#include "log/outputs/file.h"
#include "log/outputs/file_survey.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* How often a write first checks on what may have changed behind our back. */
#define REVIEW_INTERVAL_NS (TGPI_NS_PER_SECOND / 10)

/* By slot. Each is allocated once, and serves every file that the slot has. */
static struct tgpi_file *files[TGPI_MAX_OUTPUTS];

/* Whether the name still leads to the open file, which @status then describes. */
static bool is_in_place(const struct tgpi_file *file, struct stat *status)
{
	return stat(file->path.text, status) == 0 && status->st_dev == file->descriptor.device &&
	       status->st_ino == file->descriptor.inode;
}

static uint64_t size_of(const struct tgpi_file *file)
{
	struct stat status;

	return fstat(file->descriptor.fd, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static int open_patiently(const struct tgpi_file *file, int flags)
{
	int fd;

	flags |= O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY;
	do
		fd = open(file->path.text, flags, 0666);
	while (fd < 0 && errno == EINTR);
	return fd;
}

/* On failure the descriptor that it had stays in use. */
static int open_path(const struct tgpi_output *output, struct tgpi_file *file, int flags)
{
	uint64_t generation = tgpi_file_generation(file);
	struct tgpi_descriptor opened;
	struct stat status;
	int fd = open_patiently(file, flags);

	if (fd < 0 && errno == ENOENT && output->settings.make_directories) {
		tgpi_path_make_directories(&file->path);
		fd = open_patiently(file, flags);
	}

	/* The host may have closed the old number, and the new file may be about to get it. */
	if (fd >= 0) {
		if (fd != file->descriptor.fd)
			tgpi_descriptor_close(&file->descriptor);
		file->descriptor.fd = -1;
	}

	int rc = tgpi_descriptor_adopt(fd, TGPI_LOWEST_DESCRIPTOR, &opened);

	if (rc < 0)
		return rc;
	file->descriptor = opened;
	file->generation = generation;
	file->is_regular = fstat(opened.fd, &status) == 0 && S_ISREG(status.st_mode);
	file->may_signal |= !file->is_regular;
	return 0;
}

/* Unlike the first open, this must not wait for a FIFO's reader. */
static void reopen(struct tgpi_output *output, struct tgpi_file *file)
{
	int rc = open_path(output, file, O_NONBLOCK);

	if (rc < 0)
		tgpi_output_complain(output, "reopen", -rc);
}

static TGPI_COLD void review(struct tgpi_output *output, struct tgpi_file *file, uint64_t now_ns)
{
	struct rlimit limit;
	struct stat status;

	if (!tgpi_descriptor_is_ours(&file->descriptor))
		file->descriptor.fd = -1;
	if (file->descriptor.fd < 0 || (file->is_regular && !is_in_place(file, &status))) {
		reopen(output, file);
		tgpi_archives_set_size(&file->archives, size_of(file));
	} else if (file->is_regular &&
		   (uint64_t)status.st_size < tgpi_archives_size(&file->archives)) {
		tgpi_archives_set_size(&file->archives, (uint64_t)status.st_size);
	}
	file->may_signal = !file->is_regular || getrlimit(RLIMIT_FSIZE, &limit) < 0 ||
			   limit.rlim_cur != RLIM_INFINITY;
	file->next_review_ns = now_ns + REVIEW_INTERVAL_NS;
}

static int archive(struct tgpi_output *output, struct tgpi_file *file)
{
	int rc = tgpi_archives_add(&file->archives);

	if (rc == -ENOENT)
		return 0;
	if (rc < 0)
		tgpi_output_complain(output, "rotate", -rc);
	return rc;
}

/* If somebody else has moved our file away, the one under its name is not ours to move. */
static TGPI_COLD int rotate_from(struct tgpi_output *output, struct tgpi_file *file, uint64_t least)
{
	struct stat status;
	bool in_place = is_in_place(file, &status);

	if (in_place && (uint64_t)status.st_size < least) {
		/* It has been truncated since the last review. */
		tgpi_archives_set_size(&file->archives, (uint64_t)status.st_size);
		return 0;
	}

	int rc = in_place ? archive(output, file) : 0;

	reopen(output, file);
	return rc;
}

/* So that a buffered file rotates after the same line as one that is not. */
static void note_room(struct tgpi_output *output, const struct tgpi_file *file)
{
	uint64_t limit = output->settings.file_size, size = tgpi_archives_size(&file->archives);

	if (!file->archives.rotation || !limit)
		output->room = UINT64_MAX;
	else
		output->room = size < limit ? limit - size : 0;
}

static int archive_and_open(struct tgpi_output *output, struct tgpi_file *file, int flags,
			    struct tgpi_buffer *reason)
{
	struct tgpi_file_survey found;
	int rc = tgpi_file_survey(&file->path, &output->settings, &found, reason);

	if (rc == 0)
		rc = tgpi_archives_open(&file->archives, &file->path, found.archives, !found.error,
					reason);
	if (rc < 0)
		return rc;

	bool starts_afresh = !output->settings.append && !found.is_stream;

	if (starts_afresh && found.archives && !found.error)
		archive(output, file);
	rc = open_path(output, file, starts_afresh && !found.archives ? flags | O_TRUNC : flags);
	if (rc < 0)
		return tgpi_file_refuse_to_open(tgpi_span_of(file->path.text + file->path.given),
						-rc, reason);
	if (output->settings.append)
		tgpi_archives_set_size(&file->archives, size_of(file));
	note_room(output, file);
	return 0;
}

static void close_file(struct tgpi_output *output)
{
	tgpi_descriptor_close(&files[output->slot]->descriptor);
	tgpi_archives_close(&files[output->slot]->archives);
}

static TGPI_COLD int leave_parents_file(struct tgpi_output *output, struct tgpi_file *file)
{
	TGPI_BUFFER(unused_reason, 64);
	int rc = tgpi_path_renew_pid(&file->path);

	close_file(output);
	if (rc == 0)
		rc = archive_and_open(output, file, O_NONBLOCK, &unused_reason);
	TGPI_STORE_RELEASE(file->is_parents, rc < 0);
	return rc;
}

int tgpi_file_catch_up(struct tgpi_output *output, uint64_t now_ns)
{
	struct tgpi_file *file = output->file;
	int rc = file->is_parents ? leave_parents_file(output, file) : 0;

	if (rc < 0)
		return rc;
	if (now_ns >= file->next_review_ns)
		review(output, file, now_ns);
	if (file->generation != tgpi_file_generation(file))
		reopen(output, file);
	return 0;
}

TGPI_COLD int tgpi_file_write_again(struct tgpi_output *output, struct tgpi_span *rest,
				    uint64_t now_ns)
{
	struct tgpi_file *file = output->file;

	review(output, file, now_ns);
	return tgpi_output_write_to(output, file->descriptor.fd, rest, file->may_signal);
}

void tgpi_file_rotate_if_due(struct tgpi_output *output, size_t length, bool is_written)
{
	struct tgpi_file *file = output->file;
	uint64_t limit = output->settings.file_size;

	if (is_written && tgpi_archives_due(&file->archives, length, limit))
		rotate_from(output, file, limit);
	note_room(output, file);
}

static int write_file(struct tgpi_output *output, struct tgpi_span *rest, uint64_t now_ns)
{
	return tgpi_file_write(output, rest, now_ns);
}

static int file_descriptor(const struct tgpi_output *output)
{
	return files[output->slot]->descriptor.fd;
}

static int rotate_file(struct tgpi_output *output)
{
	struct tgpi_file *file = files[output->slot];

	if (file->is_parents || !file->archives.rotation)
		return 0;
	if (file->generation != tgpi_file_generation(file))
		reopen(output, file);

	int rc = rotate_from(output, file, 0);

	if (rc < 0)
		return rc;
	tgpi_archives_set_size(&file->archives, 0);
	note_room(output, file);
	return 1;
}

static int retune_file(struct tgpi_output *output, struct tgpi_settings *settings,
		       struct tgpi_buffer *reason)
{
	static struct tgpi_archives archives;
	struct tgpi_file *file = files[output->slot];
	struct tgpi_file_survey found;
	int rc = tgpi_file_survey(&file->path, settings, &found, reason);

	if (rc < 0)
		return rc;
	if (found.archives != file->archives.count) {
		rc = tgpi_archives_open(&archives, &file->path, found.archives, !found.error,
					reason);
		if (rc < 0)
			return rc;
		tgpi_archives_close(&file->archives);
		file->archives = archives;
		file->generation = 0;
		file->next_review_ns = 0;
		tgpi_archives_set_size(&file->archives, size_of(file));
	}
	settings->file_count = found.archives;
	output->settings.file_size = settings->file_size;
	note_room(output, file);
	return 0;
}

/* A child that becomes a daemon closes descriptors and sets limits before it logs. */
static void file_after_fork_in_child(struct tgpi_output *output)
{
	struct tgpi_file *file = files[output->slot];

	file->next_review_ns = 0;
	file->is_parents = file->follows_child;
}

static const struct tgpi_output_ops file_ops = {
	.write = write_file,
	.descriptor = file_descriptor,
	.retune = retune_file,
	.rotate = rotate_file,
	.close = close_file,
	.after_fork_in_child = file_after_fork_in_child,
};

/* The lock is for a forked child's first line, which changes a path that has %p. */
static bool writes_to(struct tgpi_output *output, const struct tgpi_path *wanted)
{
	const struct tgpi_file *file = files[output->slot];
	bool may_change = TGPI_LOAD_ACQUIRE(file->is_parents);

	if (may_change && !tgpi_output_try_enter(output, NULL))
		return false;

	bool same = tgpi_paths_are_one_file(wanted, &file->path);

	if (may_change)
		tgpi_output_leave(output);
	return same;
}

struct tgpi_output *tgpi_file_output_find(struct tgpi_span name)
{
	TGPI_LARGE static struct tgpi_path path;

	if (tgpi_file_name_expand(name, &path) < 0)
		return NULL;
	for (size_t i = 0; i < tgpi_output_count(); i++) {
		struct tgpi_output *output = tgpi_output_at(i);

		if (output->ops == &file_ops && writes_to(output, &path))
			return output;
	}
	return NULL;
}

bool tgpi_file_names_agree(struct tgpi_span one, struct tgpi_span other)
{
	TGPI_LARGE static struct tgpi_path first, second;

	return tgpi_file_name_expand(one, &first) == 0 &&
	       tgpi_file_name_expand(other, &second) == 0 &&
	       tgpi_paths_are_one_file(&first, &second);
}

int tgpi_file_output_open(struct tgpi_output *output, struct tgpi_span name,
			  struct tgpi_buffer *reason)
{
	if (!files[output->slot])
		files[output->slot] = tgpi_arena_alloc(sizeof(struct tgpi_file));

	struct tgpi_file *file = files[output->slot];
	int rc = file ? tgpi_file_name_expand(name, &file->path) : -ENOMEM;

	if (rc < 0)
		return tgpi_file_refuse_to_open(name, -rc, reason);
	tgpi_output_set_name(output,
			     &(struct tgpi_target){ .kind = TGPI_TARGET_FILE, .name = name },
			     file->name);
	file->descriptor.fd = -1;
	file->next_review_ns = 0;
	file->is_parents = false;
	file->follows_child = file->path.pid_length > 0;
	output->ops = &file_ops;
	output->file = file;
	rc = archive_and_open(output, file, 0, reason);
	if (rc < 0)
		tgpi_archives_close(&file->archives);
	output->settings.file_count = file->archives.count;
	return rc;
}
