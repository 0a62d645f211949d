/* For open_memstream(), whose stream in glibc drops what it has no memory for and reports nothing.
 */
#ifndef TGPI_BASE_MEMORY_STREAM_H
#define TGPI_BASE_MEMORY_STREAM_H

#include <stdio.h>

/*
 * After fclose(), *@bytes holds *@size bytes and a NUL. The caller frees it, also if fclose()
 * fails, which it does if any are missing. Return: NULL for want of memory.
 */
FILE *tgpi_memory_stream(char **bytes, size_t *size);

#endif
