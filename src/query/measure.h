/* One number about an entry, as a total or per second. */
#ifndef TGPI_QUERY_MEASURE_H
#define TGPI_QUERY_MEASURE_H

#include "query/sample.h"

enum tgpi_key {
	TGPI_KEY_NAME,
	TGPI_KEY_VALUE, /* of a timer, its count */
	TGPI_KEY_COUNT, /* of a counter, its value */
	TGPI_KEY_TOTAL,
	TGPI_KEY_SELF,
	TGPI_KEY_AVERAGE,
	TGPI_KEY_MAX,
	TGPI_KEY_P50,
	TGPI_KEY_P90,
	TGPI_KEY_P99,
};

#define TGPI_KEY_NAMES "name, value, count, total, self, average, max, p50, p90 or p99"

/* Return: false if @word names no key. */
bool tgpi_key_parse(const char *word, enum tgpi_key *out);
const char *tgpi_key_name(enum tgpi_key key);

enum tgp_unit tgpi_measure_unit(const struct tgp_entry *entry, enum tgpi_key key);

/* Whether the measure only ever adds up, and so has a rate. */
bool tgpi_measure_accumulates(const struct tgp_entry *entry, enum tgpi_key key);

/*
 * @entry is one of @sample's. With @rate, what accumulates is per second and an average is that of
 * the interval; the rest stays as it is. A long double holds every 64-bit integer.
 * Return: NAN if the entry has no such measure.
 */
long double tgpi_measure(const struct tgpi_sample *sample, const struct tgp_entry *entry,
			 enum tgpi_key key, bool rate);

struct tgpi_ranked {
	const struct tgpi_sample *sample;
	const struct tgp_entry *entry;
	long double measure;
};

/* Measure @items and sort them: the largest first, those with no measure last, ties by name. */
void tgpi_rank(struct tgpi_ranked *items, size_t count, enum tgpi_key key, bool rate);

#endif
