#ifndef TGPI_SNAPSHOT_SORT_H
#define TGPI_SNAPSHOT_SORT_H

#include "snapshot/model.h"

/* Into strcmp()'s order of their names, in linear time. Return: 0 or -ENOMEM. */
int tgpi_sort_entries(struct tgp_entry **entries, size_t count, struct tgpi_pool *scratch);

#endif
