/* File descriptors that the library holds inside somebody else's process. */
#ifndef TGPI_BASE_DESCRIPTOR_H
#define TGPI_BASE_DESCRIPTOR_H

#include <stdbool.h>
#include <sys/types.h>

/* A daemon may close every descriptor and reuse the numbers, so we remember what ours were. */
struct tgpi_descriptor {
	int fd; /* -1 if there is none */
	dev_t device;
	ino_t inode;
};

/*
 * Take over @fd, the result of a call that sets errno, and move it to @lowest or above; failing
 * that, at least off the standard streams' numbers. On failure @fd is closed and @out unchanged.
 * Return: 0 or -errno.
 */
int tgpi_descriptor_adopt(int fd, int lowest, struct tgpi_descriptor *out);

/* Whether the number still means our file. */
bool tgpi_descriptor_is_ours(const struct tgpi_descriptor *descriptor);

/* Close it if it is still ours, and forget it. */
void tgpi_descriptor_close(struct tgpi_descriptor *descriptor);

/* Whether @path, which is not followed if it is a link, is still a name of the open file @fd. */
bool tgpi_descriptor_has_name(int fd, const char *path);

#endif
