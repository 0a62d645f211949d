/* The data of a saved page, for sources/blocks.js: named blocks, deflated and in base64. */
#ifndef TGPI_VIEWER_BLOCKS_H
#define TGPI_VIEWER_BLOCKS_H

#include "snapshot/array.h"
#include <stdio.h>

#define TGPI_BLOCK_NAME_SIZE 48

/* Set @out, and zero the rest. */
struct tgpi_blocks {
	FILE *out;
	struct tgpi_array written;
};

/* Return: 0 or -errno. */
typedef int tgpi_block_printer(FILE *out, const void *subject);

/*
 * Write what @print makes of @subject, or point to an earlier block that is the same. The name is
 * "@folder/@name", and is not escaped. @folder must outlast @blocks. Return: 0 or -errno.
 */
int tgpi_blocks_add(struct tgpi_blocks *blocks, const char *folder, const char *name,
		    tgpi_block_printer *print, const void *subject);

void tgpi_blocks_free(struct tgpi_blocks *blocks);

#endif
