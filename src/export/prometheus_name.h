/*
 * The metric that stands for an entry: "perf_", a stem made from the name, and a suffix.
 * Every step can be undone, so no two metrics collide and none depends on what else exists.
 */
#ifndef TGPI_EXPORT_PROMETHEUS_NAME_H
#define TGPI_EXPORT_PROMETHEUS_NAME_H

#include "base/format.h"
#include <tagperf/snapshot.h>

enum tgpi_metric {
	TGPI_METRIC_COUNTER,
	TGPI_METRIC_COUNTER_BYTES,
	TGPI_METRIC_COUNTER_SECONDS,
	TGPI_METRIC_COUNTER_HERTZ,
	TGPI_METRIC_GAUGE,
	TGPI_METRIC_GAUGE_BYTES,
	TGPI_METRIC_GAUGE_SECONDS,
	TGPI_METRIC_GAUGE_HERTZ,
	TGPI_METRIC_STRING,
	/* A timer has all from here on. */
	TGPI_METRIC_CALLS,
	TGPI_METRIC_ELAPSED,
	TGPI_METRIC_SELF,
	TGPI_METRIC_MAX,
	TGPI_METRIC_OPEN,
	TGPI_METRIC_ABANDONED,
	TGPI_METRIC_UNTIMED,
	TGPI_METRIC_HISTOGRAM,
};

struct tgpi_metric_form {
	const char *suffix;
	const char *type;
	const char *meaning;
	bool is_time;
};

extern const struct tgpi_metric_form tgpi_metric_forms[];

/* A byte of the name takes at most five, and the rest is for the prefix and the suffix. */
struct tgpi_metric_name {
	char text[5 * TGPI_MAX_NAME + 64];
	size_t stem_end;
};

/* Return: the only metric of @entry, or the first of a timer's. */
enum tgpi_metric tgpi_metric_of(const struct tgp_entry *entry);

void tgpi_metric_name_start(struct tgpi_metric_name *name, const char *entry_name);

/* Complete the text. It can be called again, for another @metric of the same entry. */
void tgpi_metric_name_finish(struct tgpi_metric_name *name, enum tgpi_metric metric);

#endif
