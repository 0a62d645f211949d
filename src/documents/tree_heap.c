#include "documents/tree_heap.h"

#include <errno.h>

static bool precedes(const struct tgpi_candidate *one, const struct tgpi_candidate *other)
{
	return one->key == other->key ? one->sequence < other->sequence : one->key > other->key;
}

int tgpi_heap_add(struct tgpi_array *heap, struct tgpi_candidate candidate)
{
	if (!tgpi_array_add(heap, &candidate, sizeof(candidate)))
		return -ENOMEM;

	struct tgpi_candidate *items = heap->items;
	size_t hole = heap->count - 1;

	for (; hole && precedes(&candidate, &items[(hole - 1) / 2]); hole = (hole - 1) / 2)
		items[hole] = items[(hole - 1) / 2];
	items[hole] = candidate;
	return 0;
}

struct tgpi_candidate tgpi_heap_take(struct tgpi_array *heap)
{
	struct tgpi_candidate *items = heap->items;
	struct tgpi_candidate first = items[0], last = items[--heap->count];
	size_t hole = 0;

	for (size_t child = 1; child < heap->count; hole = child, child = 2 * hole + 1) {
		child += child + 1 < heap->count && precedes(&items[child + 1], &items[child]);
		if (!precedes(&items[child], &last))
			break;
		items[hole] = items[child];
	}
	items[hole] = last;
	return first;
}
