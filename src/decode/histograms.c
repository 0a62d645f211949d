/* The threads' buckets, added up for each timer. */
#include "base/buckets.h"
#include "decode/decoder.h"
#include "snapshot/histogram.h"
#include <errno.h>

struct tgpi_bucket_sums {
	struct tgp_histogram *histogram;
	uint64_t *counts; /* NULL if no thread has buckets */
	uint64_t calls;	  /* the sum of those */
	uint64_t ticks;
};

static int find_sums(struct tgpi_decoder *decoder, const struct tgpi_span *span, uint32_t number,
		     struct tgpi_bucket_sums **out)
{
	struct tgp_entry *timer = tgpi_decoded_entry(decoder, number, TGP_KIND_TIMER);

	if (!timer)
		return tgpi_decode_fault(decoder, span, "is for no timer");

	struct tgpi_bucket_sums *sums = &decoder->bucket_sums[number];

	if (!sums->histogram)
		sums->histogram =
			tgpi_pool_alloc(&decoder->snapshot->pool, 1, sizeof(*sums->histogram));
	timer->histogram = sums->histogram;
	*out = sums;
	return sums->histogram ? 0 : -ENOMEM;
}

static int read_histogram(struct tgpi_decoder *decoder, const struct tgpi_span *span)
{
	const struct tgpi_histogram_record *record = span->record;
	struct tgpi_bucket_sums *sums;

	return find_sums(decoder, span, TGPI_LOAD(record->entry), &sums);
}

/* Return: false if the calls do not fit in a number, which only damage can cause. */
static bool add_counts(struct tgpi_bucket_sums *sums, const struct tgpi_buckets_record *record)
{
	uint64_t calls = TGPI_LOAD_ACQUIRE(record->calls);
	uint64_t latest =
		tgpi_bucket_of(TGPI_LOAD_ACQUIRE(record->latest_ticks), record->tick_length_ns);
	uint64_t counted = 0;

	/* The latest call's bucket comes last: if any later call is seen, then so is that one. */
	for (size_t i = 1; i <= TGPI_BUCKETS; i++) {
		size_t bucket = (size_t)(latest + i) % TGPI_BUCKETS;
		uint64_t count = TGPI_LOAD_ACQUIRE(record->counts[bucket]);

		if (__builtin_add_overflow(sums->calls, count, &sums->calls))
			return false;
		sums->counts[bucket] += count;
		counted += count;
	}
	sums->counts[latest] += counted < calls;
	return !__builtin_add_overflow(sums->calls, counted < calls ? 1 : 0, &sums->calls);
}

static int read_buckets(struct tgpi_decoder *decoder, const struct tgpi_span *span)
{
	const struct tgpi_buckets_record *record = span->record;
	struct tgpi_bucket_sums *sums;
	int rc = span->size < sizeof(*record)
			 ? tgpi_decode_fault(decoder, span,
					     "is too short, or has an impossible field")
			 : find_sums(decoder, span, TGPI_LOAD(record->entry), &sums);

	if (rc != 0)
		return rc;
	if (!sums->counts)
		sums->counts = tgpi_pool_alloc(&decoder->scratch, TGPI_BUCKETS, sizeof(uint64_t));
	if (!sums->counts)
		return -ENOMEM;
	if (!add_counts(sums, record))
		return tgpi_decode_fault(decoder, span, "has an impossible number of calls");
	sums->ticks += TGPI_LOAD(record->sum_ticks);
	return 0;
}

int tgpi_decode_buckets(struct tgpi_decoder *decoder)
{
	if (!decoder->spans[TGPI_RECORD_HISTOGRAM].count &&
	    !decoder->spans[TGPI_RECORD_BUCKETS].count)
		return 0;
	decoder->bucket_sums = tgpi_pool_alloc(&decoder->scratch, decoder->entry_count,
					       sizeof(*decoder->bucket_sums));
	if (!decoder->bucket_sums)
		return -ENOMEM;

	int rc = tgpi_decode_each(decoder, TGPI_RECORD_HISTOGRAM, read_histogram);

	return rc == 0 ? tgpi_decode_each(decoder, TGPI_RECORD_BUCKETS, read_buckets) : rc;
}

static int list_buckets(struct tgpi_pool *pool, const uint64_t *counts,
			struct tgp_histogram *histogram)
{
	size_t used = 0, filled = 0;

	for (size_t i = 0; counts && i < TGPI_BUCKETS; i++)
		used += counts[i] != 0;

	struct tgp_bucket *buckets = tgpi_pool_alloc(pool, used, sizeof(*buckets));

	if (!buckets)
		return -ENOMEM;
	for (size_t i = 0; counts && i < TGPI_BUCKETS; i++) {
		struct tgp_bucket bucket = { tgpi_bucket_lower_ns(i), tgpi_bucket_upper_ns(i),
					     counts[tgpi_bucket_at(i)] };

		if (!bucket.count)
			continue;
		if (filled && buckets[filled - 1].lower_ns == bucket.lower_ns)
			buckets[filled - 1].count += bucket.count;
		else
			buckets[filled++] = bucket;
	}
	histogram->bucket_count = filled;
	histogram->buckets = buckets;
	return 0;
}

int tgpi_decode_percentiles(struct tgpi_decoder *decoder)
{
	for (size_t i = 0; decoder->bucket_sums && i < decoder->entry_count; i++) {
		const struct tgpi_bucket_sums *sums = &decoder->bucket_sums[i];

		if (!sums->histogram)
			continue;
		if (list_buckets(&decoder->snapshot->pool, sums->counts, sums->histogram) < 0)
			return -ENOMEM;
		sums->histogram->sum_ns = tgpi_decode_ticks(decoder, sums->ticks);
		tgpi_histogram_summarize(sums->histogram, decoder->entries[i].times.max_ns);
	}
	return 0;
}
