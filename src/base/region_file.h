/* The file through which other processes see the region: a sealed memfd. */
#ifndef TGPI_BASE_REGION_FILE_H
#define TGPI_BASE_REGION_FILE_H

#include "base/descriptor.h"

/* Create it empty, and locked for as long as this process lives. Return: 0 or -errno. */
int tgpi_region_file_create(struct tgpi_descriptor *file);

/* Grow it from @from to @to bytes, and map that part at @base + @from. Return: 0 or -errno. */
int tgpi_region_file_extend(const struct tgpi_descriptor *file, char *base, size_t from, size_t to);

#endif
