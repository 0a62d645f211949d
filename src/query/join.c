#include "query/join.h"

#include <string.h>

static void merge(struct tgpi_member *items, size_t split, size_t count, struct tgpi_member *spare)
{
	size_t left = 0, right = split;

	memcpy(spare, items, split * sizeof(*items));
	for (size_t i = 0; left < split; i++) {
		bool takes_left = right == count ||
				  strcmp(spare[left].entry->name, items[right].entry->name) <= 0;

		items[i] = takes_left ? spare[left++] : items[right++];
	}
}

/* Each snapshot is sorted already, so only the processes need merging. Return: the count. */
// NOLINTNEXTLINE(misc-no-recursion): it halves the processes
static size_t gather(struct tgpi_samples samples, struct tgpi_member *out,
		     struct tgpi_member *spare)
{
	size_t half = samples.count / 2, count = 0;

	if (!half) {
		for (; samples.count && count < samples.items->now->entry_count; count++)
			out[count] = (struct tgpi_member){ samples.items->now->entries[count],
							   samples.items };
		return count;
	}

	size_t split = gather((struct tgpi_samples){ samples.items, half }, out, spare);

	count = split + gather((struct tgpi_samples){ samples.items + half, samples.count - half },
			       out + split, spare);
	merge(out, split, count, spare);
	return count;
}

struct tgpi_members tgpi_join(struct tgpi_samples samples, struct tgpi_pool *pool)
{
	size_t count = 0;

	for (size_t i = 0; i < samples.count; i++)
		count += samples.items[i].now->entry_count;

	struct tgpi_member *items = tgpi_pool_alloc(pool, 2 * count, sizeof(*items));

	return (struct tgpi_members){ items, items ? gather(samples, items, items + count) : 0 };
}

struct tgpi_members tgpi_join_next(struct tgpi_members *rest)
{
	struct tgpi_members group = { rest->items, 1 };

	while (group.count < rest->count &&
	       strcmp(group.items[group.count].entry->name, group.items->entry->name) == 0)
		group.count++;
	rest->items += group.count;
	rest->count -= group.count;
	return group;
}
