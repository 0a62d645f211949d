/* Percentiles of a histogram, and sums of histograms. */
#ifndef TGPI_SNAPSHOT_HISTOGRAM_H
#define TGPI_SNAPSHOT_HISTOGRAM_H

#include "snapshot/model.h"

/*
 * Set the count and the percentiles of @histogram from its buckets. A percentile is the middle of
 * the bucket that holds the call of that rank, or the timer's @max_ns if that is less; 0 if there
 * are no calls.
 */
void tgpi_histogram_summarize(struct tgp_histogram *histogram, uint64_t max_ns);

/*
 * Add up @count @parts, of which any may be NULL, for a timer whose longest call took @max_ns.
 * *@out lives in @pool, or is NULL if all parts are. Buckets that overlap become one.
 * Return: 0 or -ENOMEM.
 */
int tgpi_histograms_merge(struct tgpi_pool *pool, const struct tgp_histogram *const *parts,
			  size_t count, uint64_t max_ns, const struct tgp_histogram **out);

#endif
