/* Which timers keep a histogram, and each thread's buckets for them. */
#ifndef TGPI_TIMERS_HISTOGRAM_H
#define TGPI_TIMERS_HISTOGRAM_H

#include "base/buckets.h"
#include "base/span.h"
#include "counters/entry.h"

/* One thread's. */
struct tgpi_histograms {
	struct tgpi_buckets_record **by_number;
};

void tgpi_histograms_init(struct tgpi_histograms *own);

/* As tgp_timer_enable_histogram(). */
int tgpi_histogram_enable(struct tgpi_entry *timer);

/*
 * -Xperf:histogram: choose the timers, present and future, that are named @prefix or lie under it.
 * "*" chooses all. Return: 0, -ENOMEM or -EDEADLK.
 */
int tgpi_histograms_choose(struct tgpi_span prefix);
bool tgpi_histogram_is_chosen(const struct tgpi_entry *timer);

/* Return: the timer's number among those with a histogram, from 1, or 0. */
static inline uint32_t tgpi_histogram_number(const struct tgpi_entry *timer)
{
	return TGPI_LOAD(timer->histogram_number);
}

/* Return: NULL until tgpi_histograms_add_call() has made them. */
static inline struct tgpi_buckets_record *tgpi_histograms_find(const struct tgpi_histograms *own,
							       uint32_t number)
{
	return own->by_number[number];
}

static inline void tgpi_buckets_set_latest(struct tgpi_buckets_record *buckets, uint64_t ticks)
{
	TGPI_OWNER_ADD(buckets->sum_ticks, ticks);
	TGPI_STORE_RELEASE(buckets->latest_ticks, ticks);
	TGPI_OWNER_ADD(buckets->calls, 1);
}

/* @buckets have had their first call. */
static inline void tgpi_buckets_add_call(struct tgpi_buckets_record *buckets, uint64_t ticks)
{
	uint64_t bucket = tgpi_bucket_of(buckets->latest_ticks, buckets->tick_length_ns);

	TGPI_OWNER_ADD(buckets->counts[bucket], 1);
	tgpi_buckets_set_latest(buckets, ticks);
}

/* Add a call of a @timer that has a histogram, or count it as lost. Keeps errno. */
void tgpi_histograms_add_call(struct tgpi_histograms *own, const struct tgpi_entry *timer,
			      uint64_t ticks);

/* Tell a new region which timers have a histogram. The caller holds the lock. */
void tgpi_histograms_republish(void);

#endif
