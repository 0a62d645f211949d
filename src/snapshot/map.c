#include "snapshot/map.h"

#include "snapshot/crc32.h"
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 64

struct tgpi_map_slot {
	uint64_t first;
	uint64_t second;
	uint64_t value;
};

static uint64_t mix(uint64_t number)
{
	number = (number ^ number >> 32) * UINT64_C(0x9e3779b97f4a7c15);
	return number ^ number >> 29;
}

/* Return: the pair's slot, or the empty one where it belongs. */
static struct tgpi_map_slot *find_slot(const struct tgpi_map *map, uint64_t first, uint64_t second)
{
	for (uint64_t place = mix(mix(mix(first) + second));; place++) {
		struct tgpi_map_slot *slot = &map->slots[place & (map->capacity - 1)];

		if (!slot->value || (slot->first == first && slot->second == second))
			return slot;
	}
}

uint64_t tgpi_map_get(const struct tgpi_map *map, uint64_t first, uint64_t second)
{
	return map->count ? find_slot(map, first, second)->value : 0;
}

static bool grow(struct tgpi_map *map)
{
	struct tgpi_map old = *map;
	size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
	struct tgpi_map_slot *slots = calloc(capacity, sizeof(*slots));

	if (!slots)
		return false;
	*map = (struct tgpi_map){ slots, capacity, old.count };
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i].value)
			*find_slot(map, old.slots[i].first, old.slots[i].second) = old.slots[i];
	free(old.slots);
	return true;
}

bool tgpi_map_put(struct tgpi_map *map, uint64_t first, uint64_t second, uint64_t value)
{
	if (map->count >= map->capacity / 4 * 3 && !grow(map))
		return false;
	*find_slot(map, first, second) = (struct tgpi_map_slot){ first, second, value };
	map->count++;
	return true;
}

void tgpi_map_free(struct tgpi_map *map)
{
	free(map->slots);
	*map = (struct tgpi_map){ 0 };
}

const char *tgpi_map_intern(struct tgpi_map *map, struct tgpi_pool *pool, const char *bytes,
			    size_t length)
{
	/* The high half numbers the texts that have the same length and hash. */
	uint64_t key = tgpi_crc32(bytes, length);
	const char *copy;

	for (; (copy = (const char *)(uintptr_t)tgpi_map_get(map, key, length));
	     key += UINT64_C(1) << 32)
		if (memcmp(copy, bytes, length) == 0)
			return copy;
	copy = tgpi_pool_copy(pool, bytes, length);
	return copy && tgpi_map_put(map, key, length, (uintptr_t)copy) ? copy : NULL;
}
