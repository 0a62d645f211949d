#include "tools/tagperf/served.h"

#include "tools/common/usage.h"
#include <stdlib.h>

bool served_open(struct served *served, char *const *words)
{
	served->targets = targets_new(true);
	while (*words)
		targets_add(served->targets, *words++);
	return !targets_failures(served->targets) || targets_may_change(served->targets);
}

static void *scratch_for(struct served *served, size_t count, size_t size)
{
	return allocated(tgpi_pool_alloc(&served->scratch, count, size));
}

enum part {
	COUNTS,
	LEVELS
};

/* Counters, timers and losses are counts. Gauges and strings are levels, which do not pile up. */
static const struct tgp_snapshot *part_of(struct served *served, const struct tgp_snapshot *whole,
					  enum part wanted)
{
	struct tgp_snapshot *part = scratch_for(served, 1, sizeof(*part));
	const struct tgp_entry **entries = scratch_for(served, whole->entry_count, sizeof(void *));

	*part = *whole;
	part->entries = entries;
	part->entry_count = 0;
	part->loss_count = wanted == COUNTS ? whole->loss_count : 0;
	for (size_t i = 0; i < whole->entry_count; i++) {
		enum tgp_kind kind = whole->entries[i]->kind;

		if ((kind == TGP_KIND_GAUGE || kind == TGP_KIND_STRING) == (wanted == LEVELS))
			entries[part->entry_count++] = whole->entries[i];
	}
	return part;
}

/* Add up @items and the processes that have ended. @items has room for one more. */
static void add_to_ended(const struct served *served, struct tgpi_sample *items, size_t count,
			 size_t unread, struct tgpi_sum *out)
{
	if (served->ended.sample.now)
		items[count++] = (struct tgpi_sample){ .now = served->ended.sample.now };
	if (tgpi_sum_update(out, (struct tgpi_samples){ items, count }, unread) < 0)
		allocated(NULL);
}

/* Move the counts of those that have just ended, and leave only levels to all that have. */
static void retire(struct served *served, struct tgpi_sample *items, size_t count)
{
	struct tgpi_sample *fresh = scratch_for(served, count + 1, sizeof(*fresh));
	size_t fresh_count = 0;

	for (size_t i = 0; i < count; i++) {
		if (items[i].now->state == TGP_STATE_RUNNING)
			continue;
		if (!items[i].is_repeated)
			fresh[fresh_count++].now = part_of(served, items[i].now, COUNTS);
		items[i].now = part_of(served, items[i].now, LEVELS);
	}
	if (fresh_count)
		add_to_ended(served, fresh, fresh_count, 0, &served->ended);
}

struct tgpi_samples served_sample(struct served *served)
{
	struct tgpi_samples all = targets_sample(served->targets);

	tgpi_pool_free(&served->scratch);
	served->scratch = (struct tgpi_pool){ 0 };

	struct tgpi_sample *items = scratch_for(served, all.count + 1, sizeof(*items));

	for (size_t i = 0; i < all.count; i++) {
		items[i].is_repeated = all.items[i].is_repeated;
		items[i].now = tgpi_select(&served->selection, all.items[i].now, &served->scratch);
		if (!items[i].now)
			allocated(NULL);
	}
	if (!served->is_summed)
		return (struct tgpi_samples){ items, all.count };
	retire(served, items, all.count);
	add_to_ended(served, items, all.count, targets_failures(served->targets), &served->total);
	return (struct tgpi_samples){ &served->total.sample, 1 };
}

void served_close(struct served *served)
{
	tgpi_sum_free(&served->total);
	tgpi_sum_free(&served->ended);
	tgpi_pool_free(&served->scratch);
	targets_free(served->targets);
	free(served->selection.patterns);
}
