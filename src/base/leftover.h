/* Telling region files from others, and those of the dead from those of the living. */
#ifndef TGPI_BASE_LEFTOVER_H
#define TGPI_BASE_LEFTOVER_H

#include "base/format.h"
#include <stdbool.h>

#define TGPI_RANDOM_DIGITS 16

/* Return: what follows "<pid>-<random>" at the start of @name, or NULL if that is not there. */
const char *tgpi_after_region_name(const char *name);

/*
 * By the writer's lock, not its pid, so that neither pid reuse nor a namespace can mislead us.
 * Return: 1, 0 or -errno.
 */
int tgpi_region_writer_is_alive(int fd);

/*
 * Open the file @name of @directory with @access, if it is a region by its name and its @header.
 * Return: a descriptor, -ENODATA if it is something else, or another -errno.
 */
int tgpi_region_open_at(int directory, const char *name, int access,
			struct tgpi_region_header *header);

/* Whether @name is a file that its writer began long ago, and never got to name. */
bool tgpi_is_abandoned_draft(int directory, const char *name);

/* Remove a few files that have long been known to be dead, and are not marked as kept. */
void tgpi_leftovers_sweep(int directory);

#endif
