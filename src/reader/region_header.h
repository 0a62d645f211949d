/* Judging the first bytes of what may be a region. */
#ifndef TGPI_READER_REGION_HEADER_H
#define TGPI_READER_REGION_HEADER_H

#include "base/format.h"

/* Return: 0, -ENODATA if @fd is no region, or another error, whose cause has been named. */
int tgpi_region_header_read(int fd, struct tgpi_region_header *out);

/* Name the cause when a file is shorter than the @used bytes of its header. Return: -EBADMSG. */
int tgpi_region_fail_truncated(int fd, uint64_t used);

#endif
