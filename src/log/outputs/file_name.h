/* From the name in an option to a path. */
#ifndef TGPI_LOG_OUTPUTS_FILE_NAME_H
#define TGPI_LOG_OUTPUTS_FILE_NAME_H

#include "base/span.h"
#include <limits.h>

struct tgpi_path {
	size_t given;	     /* where the part that the user gave starts */
	size_t pid_at;	     /* where %p was expanded */
	size_t pid_length;   /* 0 if it was not */
	char text[PATH_MAX]; /* absolute, so that rotation survives chdir() */
};

/* Expand %p, %t and %hn. Only while configuring. Return: 0 or -ENAMETOOLONG. */
int tgpi_file_name_expand(struct tgpi_span name, struct tgpi_path *out);

/* Put this process's id where %p was. Return: 0 or -ENAMETOOLONG. */
int tgpi_path_renew_pid(struct tgpi_path *path);

/* Create the directories that lead to @path, as far as possible. */
void tgpi_path_make_directories(const struct tgpi_path *path);

/* Whether its directory takes new files, or could be made. Only while configuring. */
int tgpi_path_check_directory(const struct tgpi_path *path, bool may_be_made);

#endif
