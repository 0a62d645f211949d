/* The copy of a region with which a forked child carries on. */
#ifndef TGPI_BASE_REGION_COPY_H
#define TGPI_BASE_REGION_COPY_H

#include "base/format.h"
#include <stddef.h>
#include <sys/types.h>

/* Copy @size bytes of a region that other threads may be writing to. */
void tgpi_region_copy(void *to, const void *from, size_t size);

/* Make the copy at @header this process's, whose one thread was @old_tid in the parent. */
void tgpi_region_copy_adopt(struct tgpi_region_header *header, size_t used, pid_t old_tid);

#endif
