/* The loop over a section's items, private to the files that load a trace. */
#ifndef TGPI_READER_PROFILE_ITEMS_H
#define TGPI_READER_PROFILE_ITEMS_H

#include "reader/take.h"
#include "snapshot/trace.h"

struct loader {
	struct tgpi_trace *trace;
	struct tgpi_pool *pool;
	size_t count; /* of the items in this section */
};

/* Return: 0 after a fault. */
static inline uint32_t check_index(struct tgpi_cursor *in, uint64_t index, size_t count)
{
	return tgpi_expect(in, index < count, "an index is out of range") ? (uint32_t)index : 0;
}

enum framing {
	RECORDS,
	ROWS,
	TEXTS /* rows of one text */
};

/* Inlined, so that millions of rows cost no calls. Return: the items, counted in @loader. */
static inline __attribute__((always_inline)) void *
take_items(struct loader *loader, struct tgpi_cursor *in, enum framing framing, size_t item_size,
	   void (*take_item)(struct loader *, struct tgpi_cursor *, void *zeroed_item))
{
	/* No item is shorter, so memory stays in proportion to the file. */
	size_t count = in->next ? tgpi_take_count(in, framing == TEXTS ? 1 : 3) : 0;
	char *items = tgpi_take_room(in, loader->pool, count, item_size);

	tgpi_expect(in, count < TGPI_NO_INDEX, "there are too many");
	for (loader->count = 0; loader->count < count && !in->fault; loader->count++) {
		if (framing != RECORDS) {
			take_item(loader, in, items + loader->count * item_size);
			continue;
		}

		struct tgpi_cursor record = tgpi_take_part(in);

		take_item(loader, &record, items + loader->count * item_size);
		tgpi_expect(in, !record.fault, record.fault);
	}
	return items;
}

#endif
