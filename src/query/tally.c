#include "query/tally.h"

#include <errno.h>

/* Gauges and strings are levels, which mean nothing once their process is out of sight. */
static const struct tgp_snapshot *counts_of(const struct tgp_snapshot *whole,
					    struct tgpi_pool *pool)
{
	struct tgp_snapshot *part = tgpi_pool_alloc(pool, 1, sizeof(*part));
	const struct tgp_entry **entries =
		tgpi_pool_alloc(pool, whole->entry_count, sizeof(void *));

	if (!part || !entries)
		return NULL;
	*part = *whole;
	part->entries = entries;
	part->entry_count = 0;
	if (part->state == TGP_STATE_RUNNING)
		part->state = TGP_STATE_SAVED;
	for (size_t i = 0; i < whole->entry_count; i++) {
		enum tgp_kind kind = whole->entries[i]->kind;

		if (kind == TGP_KIND_COUNTER || kind == TGP_KIND_TIMER)
			entries[part->entry_count++] = whole->entries[i];
	}
	return part;
}

/* With no @selection, only the counts are taken. */
static int add_to_departed(const struct tgpi_tally *tally, struct tgpi_samples samples,
			   const struct tgpi_name_selection *selection, size_t unread,
			   struct tgpi_sum *out)
{
	struct tgpi_pool pool = { 0 };
	size_t count = samples.count + !!tally->departed.sample.now;
	struct tgpi_sample *items = tgpi_pool_alloc(&pool, count, sizeof(*items));
	bool has_memory = items;

	for (size_t i = 0; has_memory && i < count; i++) {
		struct tgpi_sample *item = &items[i];

		*item = i < samples.count ? samples.items[i] : tally->departed.sample;
		if (!selection || item->is_stale)
			item->now = counts_of(item->now, &pool);
		if (selection && item->now)
			item->now = tgpi_select(selection, item->now, &pool);
		has_memory = item->now;
	}

	int rc = has_memory ? tgpi_sum_update(out, (struct tgpi_samples){ items, count }, unread)
			    : -ENOMEM;

	tgpi_pool_free(&pool);
	return rc;
}

int tgpi_tally_retire(struct tgpi_tally *tally, struct tgpi_samples leaving)
{
	size_t unread = 0;

	for (size_t i = 0; i < leaving.count; i++)
		unread += leaving.items[i].is_stale;
	return leaving.count ? add_to_departed(tally, leaving, NULL, unread, &tally->departed) : 0;
}

int tgpi_tally_update(struct tgpi_tally *tally, struct tgpi_samples present,
		      const struct tgpi_name_selection *selection, size_t unread)
{
	return add_to_departed(tally, present, selection, unread, &tally->total);
}

void tgpi_tally_free(struct tgpi_tally *tally)
{
	tgpi_sum_free(&tally->total);
	tgpi_sum_free(&tally->departed);
}
