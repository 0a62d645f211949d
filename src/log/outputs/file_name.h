/* From the name in an option to a path. */
#ifndef TGPI_LOG_OUTPUTS_FILE_NAME_H
#define TGPI_LOG_OUTPUTS_FILE_NAME_H

#include "base/span.h"
#include <limits.h>

struct tgpi_path {
	size_t given;	     /* where the part that the user gave starts */
	char text[PATH_MAX]; /* absolute, so that rotation survives chdir() */
};

/* Expand %p, %t and %hn. Only while configuring. Return: 0 or -ENAMETOOLONG. */
int tgpi_file_name_expand(struct tgpi_span name, struct tgpi_path *out);

#endif
