#include "timers/histogram.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/lock.h"
#include "base/region.h"
#include <string.h>

/* Of timers, and also of their buckets over all threads, which then take 32 MiB. */
#define MAX_HISTOGRAMS 4096

/* The timers beyond the limit share a number that never gets buckets, so their calls are lost. */
#define NO_ROOM (MAX_HISTOGRAMS + 1)

struct choice {
	const struct choice *next;
	size_t length;
	char prefix[];
};

static const struct choice *choices; /* pushed with release */
static uint32_t timer_count;
static uint32_t records_left = MAX_HISTOGRAMS; /* atomic */

/* Threads with no buckets share it, which spares the others a test. Nothing writes to it. */
TGPI_LARGE static struct tgpi_buckets_record *no_buckets[NO_ROOM + 1];

void tgpi_histograms_init(struct tgpi_histograms *own)
{
	own->by_number = no_buckets;
}

static void announce(const struct tgpi_entry *timer)
{
	struct tgpi_histogram_record *record =
		tgpi_region_append(TGPI_RECORD_HISTOGRAM, sizeof(*record));

	if (record)
		record->entry = timer->number;
	tgpi_region_publish();
}

/* The caller holds the lock. */
static void enable(struct tgpi_entry *timer)
{
	if (timer->histogram_number)
		return;
	announce(timer);
	if (timer_count < NO_ROOM)
		timer_count++;
	TGPI_STORE(timer->histogram_number, timer_count);
}

int tgpi_histogram_enable(struct tgpi_entry *timer)
{
	struct tgpi_guard guard;

	if (timer != &tgpi_entry_sink && !tgpi_histogram_number(timer)) {
		if (!tgpi_lock(&guard))
			return -EDEADLK;
		enable(timer);
		tgpi_unlock(&guard);
	}
	return tgpi_histogram_number(timer) == NO_ROOM ? -ENOSPC : 0;
}

static bool covers(const struct choice *choice, const char *name, size_t length)
{
	if (choice->prefix[0] == '*')
		return true;
	return length >= choice->length && memcmp(name, choice->prefix, choice->length) == 0 &&
	       (length == choice->length || name[choice->length] == '.');
}

bool tgpi_histogram_is_chosen(const struct tgpi_entry *timer)
{
	for (const struct choice *at = TGPI_LOAD_ACQUIRE(choices); at; at = at->next)
		if (covers(at, timer->name.bytes, timer->name.length))
			return true;
	return false;
}

/* The caller holds the lock. A file that is loaded again and again adds nothing. */
static int add_choice(struct tgpi_span prefix)
{
	for (const struct choice *at = choices; at; at = at->next)
		if (covers(at, prefix.text, prefix.length))
			return 0;

	struct choice *choice = tgpi_arena_alloc(sizeof(*choice) + prefix.length);

	if (!choice)
		return -ENOMEM;
	choice->next = choices;
	choice->length = prefix.length;
	memcpy(choice->prefix, prefix.text, prefix.length);
	TGPI_STORE_RELEASE(choices, choice);
	for (struct tgpi_entry *at = tgpi_entries_of_kind(TGP_KIND_TIMER); at; at = at->next)
		if (covers(choice, at->name.bytes, at->name.length))
			enable(at);
	return 0;
}

int tgpi_histograms_choose(struct tgpi_span prefix)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return -EDEADLK;

	int rc = add_choice(prefix);

	tgpi_unlock(&guard);
	return rc;
}

/* The caller holds the lock. */
static struct tgpi_buckets_record *append_buckets(struct tgpi_histograms *own,
						  const struct tgpi_entry *timer)
{
	struct tgpi_buckets_record **by_number = own->by_number == no_buckets
							 ? tgpi_arena_alloc(sizeof(no_buckets))
							 : own->by_number;
	struct tgpi_buckets_record *record =
		by_number && records_left ? tgpi_region_append(TGPI_RECORD_BUCKETS, sizeof(*record))
					  : NULL;

	TGPI_STORE(records_left, record ? records_left - 1 : 0);
	if (!record)
		return NULL;
	record->entry = timer->number;
	record->tick_length_ns = tgpi_tick_length();
	tgpi_region_publish();
	by_number[timer->histogram_number] = record;
	own->by_number = by_number;
	return record;
}

TGPI_COLD static struct tgpi_buckets_record *make_buckets(struct tgpi_histograms *own,
							  const struct tgpi_entry *timer)
{
	struct tgpi_guard guard;

	if (tgpi_histogram_number(timer) == NO_ROOM || !TGPI_LOAD(records_left) ||
	    !tgpi_lock(&guard))
		return NULL;

	struct tgpi_buckets_record *record = append_buckets(own, timer);

	tgpi_unlock(&guard);
	return record;
}

void tgpi_histograms_add_call(struct tgpi_histograms *own, const struct tgpi_entry *timer,
			      uint64_t ticks)
{
	struct tgpi_buckets_record *buckets =
		tgpi_histograms_find(own, tgpi_histogram_number(timer));

	if (buckets) {
		tgpi_buckets_add_call(buckets, ticks);
		return;
	}
	buckets = make_buckets(own, timer);
	if (buckets)
		tgpi_buckets_set_latest(buckets, ticks);
	else
		tgpi_region_count_loss(TGPI_LOSS_HISTOGRAM_CALLS, 1);
}

void tgpi_histograms_republish(void)
{
	TGPI_STORE(records_left, MAX_HISTOGRAMS);
	for (struct tgpi_entry *at = tgpi_entries_of_kind(TGP_KIND_TIMER); at; at = at->next)
		if (at->histogram_number)
			announce(at);
}
