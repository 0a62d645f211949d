/*
 * A private copy of a region file. Such a file can shrink, and touching a mapping of it would then
 * raise SIGBUS, so only the kernel ever reads it.
 */
#ifndef TGPI_READER_REGION_IMAGE_H
#define TGPI_READER_REGION_IMAGE_H

#include "decode/decode.h"

/*
 * Copy @view's used bytes of @fd, and add to its unsteady values. The caller frees *@out.
 * Return: 0 or -errno.
 */
int tgpi_region_image_take(int fd, struct tgpi_region_view *view, void **out);

#endif
