#include "query/measure.h"

#include "base/compiler.h"
#include "snapshot/model.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const key_names[] = { "name",    "value", "count", "total", "self",
					 "average", "max",   "p50",   "p90",   "p99" };

bool tgpi_key_parse(const char *word, enum tgpi_key *out)
{
	for (size_t i = 0; i < TGPI_LENGTH(key_names); i++) {
		if (strcasecmp(word, key_names[i]) == 0) {
			*out = (enum tgpi_key)i;
			return true;
		}
	}
	return false;
}

const char *tgpi_key_name(enum tgpi_key key)
{
	return key_names[key];
}

enum tgp_unit tgpi_measure_unit(const struct tgp_entry *entry, enum tgpi_key key)
{
	if (entry->kind != TGP_KIND_TIMER)
		return entry->unit;
	return key >= TGPI_KEY_TOTAL ? TGP_UNIT_NANOSECONDS : TGP_UNIT_NONE;
}

bool tgpi_measure_accumulates(const struct tgp_entry *entry, enum tgpi_key key)
{
	return (entry->kind == TGP_KIND_COUNTER || entry->kind == TGP_KIND_TIMER) &&
	       key >= TGPI_KEY_VALUE && key <= TGPI_KEY_SELF;
}

/* Return: the seconds since the sample before, or else since the process started. */
static double seconds_of(const struct tgpi_sample *sample)
{
	return (double)(sample->before ? sample->elapsed_ns : sample->now->uptime_ns) / 1e9;
}

static long double timed_calls(const struct tgp_entry *timer)
{
	return (long double)timer->times.count - timer->untimed;
}

static long double percentile(const struct tgp_histogram *histogram, enum tgpi_key key)
{
	if (!histogram || !histogram->count)
		return NAN;
	if (key == TGPI_KEY_P50)
		return histogram->p50_ns;
	return key == TGPI_KEY_P90 ? histogram->p90_ns : histogram->p99_ns;
}

static long double measure_timer(const struct tgp_entry *timer, enum tgpi_key key)
{
	switch (key) {
	case TGPI_KEY_NAME:
		return NAN;
	case TGPI_KEY_VALUE:
	case TGPI_KEY_COUNT:
		return timer->times.count;
	case TGPI_KEY_TOTAL:
		return timer->times.total_ns;
	case TGPI_KEY_SELF:
		return timer->times.self_ns;
	case TGPI_KEY_AVERAGE:
		return timed_calls(timer) > 0 ? timer->times.total_ns / timed_calls(timer) : NAN;
	case TGPI_KEY_MAX:
		return timer->times.max_ns;
	default:
		return percentile(timer->histogram, key);
	}
}

static long double measure_now(const struct tgp_entry *entry, enum tgpi_key key)
{
	if (entry->kind == TGP_KIND_TIMER)
		return measure_timer(entry, key);
	if (entry->kind == TGP_KIND_COUNTER && (key == TGPI_KEY_VALUE || key == TGPI_KEY_COUNT))
		return entry->counter;
	if (entry->kind == TGP_KIND_GAUGE && key == TGPI_KEY_VALUE)
		return entry->gauge;
	return NAN;
}

/* A total that fell has been reset, or has lost a process, so its rate is unknown. */
static long double quotient(long double change, long double span)
{
	return change >= 0 && span > 0 ? change / span : NAN;
}

long double tgpi_measure(const struct tgpi_sample *sample, const struct tgp_entry *entry,
			 enum tgpi_key key, bool rate)
{
	bool is_average = entry->kind == TGP_KIND_TIMER && key == TGPI_KEY_AVERAGE;

	if (!rate || !(is_average || tgpi_measure_accumulates(entry, key)))
		return measure_now(entry, key);

	const struct tgp_entry unused = { .kind = entry->kind };
	const struct tgp_entry *before =
		sample->before ? tgpi_snapshot_find(sample->before, entry->name) : NULL;

	if (!before)
		before = &unused;
	if (is_average)
		return quotient((long double)entry->times.total_ns - before->times.total_ns,
				timed_calls(entry) - timed_calls(before));
	return quotient(measure_now(entry, key) - measure_now(before, key), seconds_of(sample));
}

static int compare_ranked(const void *first, const void *second)
{
	const struct tgpi_ranked *one = first, *other = second;
	int order = (one->measure < other->measure) - (one->measure > other->measure);

	if (!order)
		order = !!isnan(one->measure) - !!isnan(other->measure);
	if (!order)
		order = strcmp(one->entry->name, other->entry->name);
	return order ? order : (one->sample > other->sample) - (one->sample < other->sample);
}

void tgpi_rank(struct tgpi_ranked *items, size_t count, enum tgpi_key key, bool rate)
{
	for (size_t i = 0; i < count; i++)
		items[i].measure = tgpi_measure(items[i].sample, items[i].entry, key, rate);
	if (count)
		qsort(items, count, sizeof(*items), compare_ranked);
}
