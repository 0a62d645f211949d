/* Writing a file so that nobody ever sees a part of it. */
#ifndef TGPI_BASE_REPLACE_H
#define TGPI_BASE_REPLACE_H

#include "base/span.h"

/*
 * Make @bytes the content of @path. A symbolic link is followed, and what is not a regular file,
 * such as a pipe, is just written to, as is the file behind standard output or error. In a host,
 * the caller has entered a guard.
 * Return: 0, or -errno with the old file unchanged.
 */
int tgpi_file_replace(const char *path, struct tgpi_span bytes);

/* Only making a file beside @path shows that one can be made. Return: 0 or -errno. */
int tgpi_file_try_beside(const char *path);

#endif
