/* The order of a snapshot's threads, and their names. */
#ifndef TGPI_SNAPSHOT_THREADS_H
#define TGPI_SNAPSHOT_THREADS_H

#include "snapshot/model.h"

/* For qsort() on a list of pointers: the main thread, then by tid. */
int tgpi_compare_threads(const void *one, const void *other);

/*
 * Name the threads from @tasks, such as "/proc/7/task", as far as it can be read. They must be in
 * the order above. Return: 0 or -ENOMEM.
 */
int tgpi_name_threads(struct tgpi_snapshot *snapshot, const char *tasks);

#endif
