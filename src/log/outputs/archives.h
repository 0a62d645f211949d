/* The numbered archives of a log file, F.0 and up, and when the next one is due. */
#ifndef TGPI_LOG_OUTPUTS_ARCHIVES_H
#define TGPI_LOG_OUTPUTS_ARCHIVES_H

#include "base/buffer.h"
#include "log/outputs/file_name.h"

/*
 * In memory that forked children share, so that a family rotates as one process would and no
 * member overwrites an archive that another has just made. Every field is atomic.
 */
struct tgpi_rotation {
	uint64_t written;    /* since the last rotation */
	uint64_t next;	     /* the next archive, modulo their count */
	uint64_t generation; /* raised once the file has been renamed */
};

struct tgpi_archives {
	const struct tgpi_path *path;
	unsigned int count;
	struct tgpi_rotation *rotation; /* NULL if the count is 0 */
	char name[PATH_MAX + sizeof(".4294967295")];
};

/* Find the first archive to use, of a file that @exists or not. Return: 0 or -errno. */
int tgpi_archives_open(struct tgpi_archives *archives, const struct tgpi_path *path,
		       unsigned int count, bool exists, struct tgpi_buffer *reason);
void tgpi_archives_close(struct tgpi_archives *archives);

/* Whether the first archive could be chosen. Return: 0 or -EINVAL. */
int tgpi_archives_check(struct tgpi_archives *archives, const struct tgpi_path *path,
			unsigned int count, struct tgpi_buffer *reason);

/* The file holds @size bytes, which may be fewer than were written to it. */
void tgpi_archives_set_size(struct tgpi_archives *archives, uint64_t size);
uint64_t tgpi_archives_size(const struct tgpi_archives *archives);

/* Count @length bytes. Return: true to the one process that is now to rotate the file. */
bool tgpi_archives_due(struct tgpi_archives *archives, size_t length, uint64_t limit);

/* Rename the file over the next archive. Return: 0 or -errno. */
int tgpi_archives_add(struct tgpi_archives *archives);

#endif
