/* An array that grows, of items of one size. A zeroed one is empty; free() its items. */
#ifndef TGPI_SNAPSHOT_ARRAY_H
#define TGPI_SNAPSHOT_ARRAY_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct tgpi_array {
	void *items;
	uint32_t count;
	uint32_t capacity;
};

/* The items may move. Return: the copy of @item, or NULL for want of memory. */
static inline void *tgpi_array_add(struct tgpi_array *array, const void *item, size_t size)
{
	if (!array->items || array->count == array->capacity) {
		uint32_t capacity = array->capacity ? 2 * array->capacity : 16;
		void *items = capacity ? reallocarray(array->items, capacity, size) : NULL;

		if (!items)
			return NULL;
		array->items = items;
		array->capacity = capacity;
	}
	return memcpy((char *)array->items + array->count++ * size, item, size);
}

#endif
