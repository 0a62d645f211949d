/* Finding a process's region among its descriptors. */
#ifndef TGPI_READER_LOCATE_H
#define TGPI_READER_LOCATE_H

#include <sys/types.h>

struct tgpi_located_region {
	int fd; /* read-only; the caller closes it */
	unsigned int other_regions;
};

/* Return: 0, or an error as tgp_reader_attach() gives it. */
int tgpi_locate_region(pid_t pid, struct tgpi_located_region *out);

/*
 * By the writer's lock, not its pid, so that neither pid reuse nor a namespace can mislead us.
 * Return: 1, 0 or -errno.
 */
int tgpi_region_writer_is_alive(int fd);

#endif
