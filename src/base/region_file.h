/* The file through which other processes see the region: a sealed memfd, or one with a name. */
#ifndef TGPI_BASE_REGION_FILE_H
#define TGPI_BASE_REGION_FILE_H

#include "base/descriptor.h"

/* Clear of the numbers that hosts dup2() onto, yet within the kernel's first table of 64. */
#define TGPI_REGION_DESCRIPTOR 48

struct tgpi_region_file {
	struct tgpi_descriptor descriptor;
	const char *directory; /* NULL for a memfd */
	char name[48];
};

#define TGPI_NO_REGION_FILE ((struct tgpi_region_file){ .descriptor.fd = -1 })

/* Create an empty memfd, and lock it. Return: 0 or -errno. */
int tgpi_region_file_create(struct tgpi_region_file *file);

/* Lock it for as long as this process lives. Return: 0 or -errno. */
int tgpi_region_file_lock(const struct tgpi_region_file *file);

/* Close it, and leave its name alone. */
void tgpi_region_file_close(struct tgpi_region_file *file);

/* Beyond RLIMIT_FSIZE the kernel sends SIGXFSZ. */
bool tgpi_file_size_is_allowed(size_t size);

/* Grow it from @from to @to bytes. Return: 0 or -errno. */
int tgpi_region_file_allocate(const struct tgpi_region_file *file, size_t from, size_t to);

/* Map that part at @base + @from. Return: 0 or -errno. */
int tgpi_region_file_map(const struct tgpi_region_file *file, char *base, size_t from, size_t to);

#endif
