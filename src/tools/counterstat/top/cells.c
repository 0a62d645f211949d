#include "tools/counterstat/top/cells.h"

#include "base/compiler.h"
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#define LEVEL_COUNT 8

static const struct tgpi_quantity blank = { "" }, unknown = { "-" };

/* Three digits and a metric prefix, as in "12.3k". */
static struct tgpi_quantity abbreviated(double amount)
{
	static const char *const prefixes[] = { "", "k", "M", "G", "T", "P", "E" };
	struct tgpi_quantity out;
	size_t i = 0;

	for (; fabs(amount) >= 999.5 && i + 1 < TGPI_LENGTH(prefixes); i++)
		amount /= 1000;

	int decimals = amount == 0 || fabs(amount) >= 99.95 ? 0 : fabs(amount) >= 9.995 ? 1 : 2;

	snprintf(out.text, sizeof(out.text), "%.*f%s", decimals, amount, prefixes[i]);
	return out;
}

static struct tgpi_quantity value_text(const struct tgp_entry *entry)
{
	bool is_timer = entry->kind == TGP_KIND_TIMER, is_gauge = entry->kind == TGP_KIND_GAUGE;
	uint64_t count = is_timer ? entry->times.count : entry->counter;
	struct tgpi_quantity exact =
		is_gauge ? tgpi_signed_quantity(entry->gauge, entry->unit)
			 : tgpi_quantity(count, is_timer ? TGP_UNIT_NONE : entry->unit);

	if (strlen(exact.text) <= VALUE_WIDTH || entry->unit == TGP_UNIT_NANOSECONDS)
		return exact;
	return abbreviated(is_gauge ? (double)entry->gauge : (double)count);
}

static struct tgpi_quantity rate_text(const struct series *series)
{
	enum tgp_unit unit = series->entry->unit;

	if (isnan(series->rate))
		return unknown;
	if (series->entry->kind != TGP_KIND_TIMER && fabs(series->rate) >= 1 &&
	    fabs(series->rate) < 0x1p63 && (unit == TGP_UNIT_BYTES || unit == TGP_UNIT_NANOSECONDS))
		return tgpi_signed_quantity((int64_t)series->rate, unit);
	return abbreviated(series->rate);
}

static struct tgpi_quantity share_text(double share)
{
	struct tgpi_quantity out;

	if (isnan(share))
		return unknown;
	snprintf(out.text, sizeof(out.text), "%.*f%%", share < 9.9995, share * 100);
	return out;
}

static struct tgpi_quantity time_text(uint64_t ns, uint64_t call_count)
{
	return call_count ? tgpi_quantity(ns, TGP_UNIT_NANOSECONDS) : unknown;
}

static struct tgpi_quantity timer_text(const struct tgp_entry *timer, enum column column)
{
	const struct tgp_histogram *histogram = timer->histogram;
	uint64_t timed = timer->times.count - timer->untimed;

	switch (column) {
	case COLUMN_TOTAL:
		return time_text(timer->times.total_ns, timed);
	case COLUMN_SELF:
		return time_text(timer->times.self_ns, timed);
	case COLUMN_AVERAGE:
		return time_text(timed ? timer->times.total_ns / timed : 0, timed);
	case COLUMN_MAX:
		return time_text(timer->times.max_ns, timed);
	case COLUMN_P50:
		return histogram ? time_text(histogram->p50_ns, histogram->count) : blank;
	case COLUMN_P90:
		return histogram ? time_text(histogram->p90_ns, histogram->count) : blank;
	case COLUMN_P99:
		return histogram ? time_text(histogram->p99_ns, histogram->count) : blank;
	default:
		return blank;
	}
}

struct tgpi_quantity cell_text(const struct series *series, enum column column)
{
	const struct tgp_entry *entry = series->entry;

	if (entry->kind == TGP_KIND_STRING)
		return blank;
	if (column == COLUMN_VALUE)
		return value_text(entry);
	if (column == COLUMN_RATE)
		return rate_text(series);
	if (column == COLUMN_SHARE && entry_is_time(entry))
		return share_text(series->share);
	return entry->kind == TGP_KIND_TIMER ? timer_text(entry, column) : blank;
}

struct graph cell_graph(const struct series *series, size_t width, bool is_utf8)
{
	static const char *const levels[][LEVEL_COUNT] = {
		{ "_", ".", ":", "-", "=", "+", "*", "#" },
		{ "\u2581", "\u2582", "\u2583", "\u2584", "\u2585", "\u2586", "\u2587", "\u2588" },
	};
	size_t count = MIN(width, series->point_count);
	const double *points = series->points + HISTORY_LENGTH - count;
	/* Rates stand on zero. A gauge's movements would be lost there. */
	double low = count && series->entry->kind == TGP_KIND_GAUGE ? points[0] : 0, high = low;
	struct graph graph = { "" };
	char *end = graph.text + width - count;

	memset(graph.text, ' ', width - count);
	for (size_t i = 0; i < count; i++) {
		low = MIN(low, points[i]);
		high = MAX(high, points[i]);
	}
	for (size_t i = 0; i < count; i++) {
		double height = points[i] > low ? (points[i] - low) / (high - low) : -1;
		size_t level = height < 0 ? 0 : (size_t)(1.5 + height * (LEVEL_COUNT - 2));

		end = stpcpy(end, levels[is_utf8][level]);
	}
	return graph;
}
