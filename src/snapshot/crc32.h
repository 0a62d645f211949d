/* The CRC-32 of zlib and PNG. The core and counterstat load no library but libc. */
#ifndef TGPI_SNAPSHOT_CRC32_H
#define TGPI_SNAPSHOT_CRC32_H

#include <stddef.h>
#include <stdint.h>

uint32_t tgpi_crc32(const void *bytes, size_t size);

#endif
