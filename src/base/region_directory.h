/* The directory of -Xperf:dir, and the files that we make in it. The caller holds the lock. */
#ifndef TGPI_BASE_REGION_DIRECTORY_H
#define TGPI_BASE_REGION_DIRECTORY_H

#include "base/region_file.h"

/* @path is absolute, and shorter than PATH_MAX. Return: 1 if it is new, 0 if not, or -ENOMEM. */
int tgpi_directory_choose(const char *path);
bool tgpi_directory_is_chosen(void);

/* Create an empty, locked file under a name that readers pass over. Return: 0 or -errno. */
int tgpi_directory_create_draft(struct tgpi_region_file *file);

/* Give a draft its name. Return: 0 or -errno. */
int tgpi_directory_name_draft(struct tgpi_region_file *file);

/* Remove a draft or a named file; a memfd is left alone. */
void tgpi_directory_remove(const struct tgpi_region_file *file);

/* Open a named file again if the host has closed its descriptor. */
void tgpi_directory_reopen(struct tgpi_region_file *file);

/* Say on stderr that the negative @error keeps the counters out of the directory. */
void tgpi_directory_warn(int error);

#endif
