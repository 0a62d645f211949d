#include "symbols/ranges.h"

#include <stdlib.h>

#define FIRST_CAPACITY 64

bool tgpi_ranges_add(struct tgpi_ranges *ranges, uint64_t start, uint64_t end, uint64_t value)
{
	if (ranges->count == ranges->capacity) {
		size_t capacity = ranges->capacity ? 2 * ranges->capacity : FIRST_CAPACITY;
		struct tgpi_range *items = reallocarray(ranges->items, capacity, sizeof(*items));

		if (!items)
			return false;
		ranges->items = items;
		ranges->capacity = capacity;
	}
	ranges->items[ranges->count++] = (struct tgpi_range){ start, end, value, NULL };
	return true;
}

static int compare_starts(const void *left, const void *right)
{
	const struct tgpi_range *a = left, *b = right;

	return (a->start > b->start) - (a->start < b->start);
}

void tgpi_ranges_sort(struct tgpi_ranges *ranges)
{
	if (ranges->count)
		qsort(ranges->items, ranges->count, sizeof(*ranges->items), compare_starts);
	for (size_t i = 1; i < ranges->count; i++) {
		const struct tgpi_range *outer = &ranges->items[i - 1];

		while (outer && outer->end <= ranges->items[i].start)
			outer = outer->outer;
		ranges->items[i].outer = outer;
	}
}

const struct tgpi_range *tgpi_ranges_find(const struct tgpi_ranges *ranges, uint64_t address)
{
	const struct tgpi_range *best = NULL;
	size_t low = 0, high = ranges->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (ranges->items[middle].start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	for (const struct tgpi_range *range = low ? &ranges->items[low - 1] : NULL; range;
	     range = range->outer)
		if (address < range->end && (!best || range->value > best->value))
			best = range;
	return best;
}

void tgpi_ranges_free(struct tgpi_ranges *ranges)
{
	free(ranges->items);
}
