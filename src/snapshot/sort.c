/* A radix sort on eight bytes of the names at a time: comparing names misses the cache. */
#include "snapshot/sort.h"

#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Up to so many, comparing is faster. */
#define FEW 16

struct item {
	uint64_t key;
	struct tgp_entry *entry;
};

static int compare_entries(const void *left, const void *right)
{
	const struct tgp_entry *const *a = left, *const *b = right;

	return strcmp((*a)->name, (*b)->name);
}

static uint64_t key_of(const char *text)
{
	uint64_t key = 0;

	memcpy(&key, text, strnlen(text, sizeof(key)));
	return be64toh(key);
}

static void sort_by_byte(struct item *items, struct item *spare, size_t count, unsigned int shift)
{
	size_t places[UINT8_MAX + 2] = { 0 };

	for (size_t i = 0; i < count; i++)
		places[(uint8_t)(items[i].key >> shift) + 1]++;
	for (size_t i = 1; i <= UINT8_MAX; i++)
		places[i] += places[i - 1];
	for (size_t i = 0; i < count; i++)
		spare[places[(uint8_t)(items[i].key >> shift)]++] = items[i];
	memcpy(items, spare, count * sizeof(*items));
}

static void sort_by_key(struct tgp_entry **entries, struct item *items, struct item *spare,
			size_t count, size_t offset)
{
	uint64_t differences = 0;

	for (size_t i = 0; i < count; i++) {
		items[i] = (struct item){ key_of(entries[i]->name + offset), entries[i] };
		differences |= items[i].key ^ items[0].key;
	}
	for (unsigned int shift = 0; shift < 64; shift += 8)
		if ((uint8_t)(differences >> shift))
			sort_by_byte(items, spare, count, shift);
	for (size_t i = 0; i < count; i++)
		entries[i] = items[i].entry;
}

/* The names agree in their first @offset bytes. */
// NOLINTNEXTLINE(misc-no-recursion): the length of a name bounds the depth
static void sort_from(struct tgp_entry **entries, struct item *items, struct item *spare,
		      size_t count, size_t offset)
{
	if (count <= FEW) {
		qsort(entries, count, sizeof(void *), compare_entries);
		return;
	}
	sort_by_key(entries, items, spare, count, offset);
	for (size_t first = 0, end; first < count; first = end) {
		uint64_t key = items[first].key;

		for (end = first + 1; end < count && items[end].key == key;)
			end++;
		if ((uint8_t)key) /* the names go on */
			sort_from(entries + first, items + first, spare, end - first,
				  offset + sizeof(key));
	}
}

int tgpi_sort_entries(struct tgp_entry **entries, size_t count, struct tgpi_pool *scratch)
{
	struct item *items = tgpi_pool_alloc(scratch, count, 2 * sizeof(*items));

	if (!items)
		return -ENOMEM;
	sort_from(entries, items, items + count, count, 0);
	return 0;
}
