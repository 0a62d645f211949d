/* Finding a process's region among its descriptors, or else its mappings. */
#ifndef TGPI_READER_LOCATE_H
#define TGPI_READER_LOCATE_H

#include <stdbool.h>
#include <sys/types.h>

struct tgpi_located_region {
	int fd; /* read-only; the caller closes it */
	unsigned int other_regions;
};

/* Return: 0, or an error as tgp_reader_attach() gives it. */
int tgpi_locate_region(pid_t pid, struct tgpi_located_region *out);

/* Return: the id of @pid's process inside its own pid namespace, or -1. */
pid_t tgpi_innermost_pid(pid_t pid);

/* Whether @fd is a memfd that cannot shrink, and not a named file. */
bool tgpi_region_is_sealed(int fd);

#endif
