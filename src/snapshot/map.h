/* Hash tables that grow and can be freed. A zeroed one is empty. */
#ifndef TGPI_SNAPSHOT_MAP_H
#define TGPI_SNAPSHOT_MAP_H

#include "snapshot/model.h"

/* From a pair of numbers to a number other than 0. */
struct tgpi_map {
	struct tgpi_map_slot *slots;
	size_t capacity;
	size_t count;
};

/* Return: 0 if there is none. */
uint64_t tgpi_map_get(const struct tgpi_map *map, uint64_t first, uint64_t second);

/* The pair must be new. Return: false for want of memory. */
bool tgpi_map_put(struct tgpi_map *map, uint64_t first, uint64_t second, uint64_t value);

void tgpi_map_free(struct tgpi_map *map);

/*
 * For a map that is used for nothing else. Equal bytes get the same address.
 * Return: a copy in @pool, with a NUL after it; or NULL.
 */
const char *tgpi_map_intern(struct tgpi_map *map, struct tgpi_pool *pool, const char *bytes,
			    size_t length);

#endif
