#include "snapshot/histogram.h"

#include <errno.h>
#include <stdlib.h>

static uint64_t percentile(const struct tgp_histogram *histogram, uint64_t percent, uint64_t max_ns)
{
	/* Rounded up, and in two parts so that no count overflows. */
	uint64_t rank =
		histogram->count / 100 * percent + (histogram->count % 100 * percent + 99) / 100;

	for (size_t i = 0; i < histogram->bucket_count; i++) {
		const struct tgp_bucket *bucket = &histogram->buckets[i];
		uint64_t middle = bucket->lower_ns + (bucket->upper_ns - bucket->lower_ns) / 2;

		if (rank <= bucket->count)
			return middle < max_ns ? middle : max_ns;
		rank -= bucket->count;
	}
	return 0;
}

void tgpi_histogram_summarize(struct tgp_histogram *histogram, uint64_t max_ns)
{
	histogram->count = 0;
	for (size_t i = 0; i < histogram->bucket_count; i++)
		histogram->count += histogram->buckets[i].count;
	histogram->p50_ns = percentile(histogram, 50, max_ns);
	histogram->p90_ns = percentile(histogram, 90, max_ns);
	histogram->p99_ns = percentile(histogram, 99, max_ns);
}

static int compare_buckets(const void *left, const void *right)
{
	const struct tgp_bucket *a = left, *b = right;

	return (a->lower_ns > b->lower_ns) - (a->lower_ns < b->lower_ns);
}

/* Return: how many of the sorted @buckets are left. */
static size_t join_overlapping(struct tgp_bucket *buckets, size_t count)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		if (!kept || buckets[i].lower_ns >= buckets[kept - 1].upper_ns) {
			buckets[kept++] = buckets[i];
			continue;
		}
		buckets[kept - 1].count += buckets[i].count;
		if (buckets[i].upper_ns > buckets[kept - 1].upper_ns)
			buckets[kept - 1].upper_ns = buckets[i].upper_ns;
	}
	return kept;
}

int tgpi_histograms_merge(struct tgpi_pool *pool, const struct tgp_histogram *const *parts,
			  size_t count, uint64_t max_ns, const struct tgp_histogram **out)
{
	size_t present = 0, capacity = 0;

	for (size_t i = 0; i < count; i++) {
		present += parts[i] != NULL;
		capacity += parts[i] ? parts[i]->bucket_count : 0;
	}
	if (!present) {
		*out = NULL;
		return 0;
	}

	struct tgp_histogram *sum = tgpi_pool_alloc(pool, 1, sizeof(*sum));
	struct tgp_bucket *buckets = tgpi_pool_alloc(pool, capacity, sizeof(*buckets));
	size_t filled = 0;

	if (!sum || !buckets)
		return -ENOMEM;
	for (size_t i = 0; i < count; i++) {
		sum->sum_ns += parts[i] ? parts[i]->sum_ns : 0;
		for (size_t k = 0; parts[i] && k < parts[i]->bucket_count; k++)
			buckets[filled++] = parts[i]->buckets[k];
	}
	qsort(buckets, filled, sizeof(*buckets), compare_buckets);
	sum->buckets = buckets;
	sum->bucket_count = join_overlapping(buckets, filled);
	tgpi_histogram_summarize(sum, max_ns);
	*out = sum;
	return 0;
}
