/* From the name in an option to a path. */
#ifndef TGPI_LOG_OUTPUTS_FILE_NAME_H
#define TGPI_LOG_OUTPUTS_FILE_NAME_H

#include "base/span.h"
#include <limits.h>
#include <sys/stat.h>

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

static inline bool tgpi_is_same_inode(const struct stat *one, const struct stat *other)
{
	return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* Whether they have one name in one directory, or lead to one regular file. Only while configuring.
 */
bool tgpi_paths_are_one_file(const struct tgpi_path *one, const struct tgpi_path *other);

/* Create the directories that lead to @path, as far as possible. */
void tgpi_path_make_directories(const struct tgpi_path *path);

/* Whether its directory takes new files, or could be made. Only while configuring. */
int tgpi_path_check_directory(const struct tgpi_path *path, bool may_be_made);

#endif
