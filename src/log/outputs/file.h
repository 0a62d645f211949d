/* An open log file, and the usual write to it. The rest is in file_output.c. */
#ifndef TGPI_LOG_OUTPUTS_FILE_H
#define TGPI_LOG_OUTPUTS_FILE_H

#include "base/descriptor.h"
#include "log/outputs/archives.h"
#include "log/outputs/output.h"
#include <errno.h>

struct tgpi_file {
	struct tgpi_descriptor descriptor;
	bool is_regular;
	bool may_signal;
	bool follows_child;  /* the name has %p */
	bool is_parents;     /* it does, and this forked child has not logged yet; atomic */
	uint64_t generation; /* of the rotation that the descriptor was opened in */
	uint64_t next_review_ns;
	struct tgpi_archives archives;
	struct tgpi_path path;
	char name[sizeof("file=") + PATH_MAX];
};

static inline uint64_t tgpi_file_generation(const struct tgpi_file *file)
{
	const struct tgpi_rotation *rotation = file->archives.rotation;

	return rotation ? TGPI_LOAD_ACQUIRE(rotation->generation) : 0;
}

/* The rare steps of tgpi_file_write(). */
int tgpi_file_catch_up(struct tgpi_output *output, uint64_t now_ns);
int tgpi_file_write_again(struct tgpi_output *output, struct tgpi_span *rest, uint64_t now_ns);
void tgpi_file_rotate_if_due(struct tgpi_output *output, size_t length, bool is_written);

/* The write of a file's ops. */
TGPI_SHALLOW int tgpi_file_write(struct tgpi_output *output, struct tgpi_span *rest,
				 uint64_t now_ns)
{
	const struct tgpi_file *file = output->file;
	size_t length = rest->length;
	bool is_behind = file->is_parents || now_ns >= file->next_review_ns ||
			 file->generation != tgpi_file_generation(file);
	int rc = TGPI_UNLIKELY(is_behind) ? tgpi_file_catch_up(output, now_ns) : 0;

	if (rc < 0)
		return rc;
	rc = tgpi_output_write_to(output, file->descriptor.fd, rest, file->may_signal);
	if (rc == -EBADF)
		rc = tgpi_file_write_again(output, rest, now_ns);
	if (file->archives.rotation)
		tgpi_file_rotate_if_due(output, length, rc == 0);
	return rc;
}

#endif
