/* Snapshots as a file of tagperf-profile(5). */
#ifndef TGPI_SNAPSHOT_PROFILE_H
#define TGPI_SNAPSHOT_PROFILE_H

#include "base/buffer.h"
#include <tagperf/snapshot.h>

/* Fill the empty @out with a whole file. Return: 0 or -ENOMEM. */
int tgpi_profile_encode(struct tgpi_buffer *out, const struct tgp_snapshot *const *processes,
			size_t count);

/* Add the sections of one process. Return: 0 or -ENOMEM. */
int tgpi_profile_put_sections(struct tgpi_buffer *out, const struct tgp_snapshot *snapshot);

#endif
