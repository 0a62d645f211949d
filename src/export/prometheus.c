/* The format wants each metric once, with the series of all processes under it. */
#include "export/export.h"
#include "export/prometheus_name.h"
#include "export/prometheus_process.h"
#include "export/prometheus_text.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Powers of two are edges of the timers' own buckets. These reach from 128 ns to 69 s. */
#define FIRST_BOUND_NS (UINT64_C(1) << 7)
#define LAST_BOUND_NS (UINT64_C(1) << 36)

struct series {
	const struct tgp_entry *entry;
	const struct tgpi_process *process;
};

static void print_amount(FILE *out, uint64_t amount, bool is_time)
{
	if (is_time)
		tgpi_prometheus_print_seconds(out, amount);
	else
		fprintf(out, "%" PRIu64, amount);
	fputc('\n', out);
}

static void print_histogram(FILE *out, const char *name, const struct series *series)
{
	const struct tgp_histogram *histogram = series->entry->histogram;
	const char *labels = series->process->labels;
	uint64_t count = 0;
	size_t next = 0;

	for (uint64_t bound_ns = FIRST_BOUND_NS; bound_ns <= LAST_BOUND_NS; bound_ns *= 2) {
		while (next < histogram->bucket_count &&
		       histogram->buckets[next].upper_ns <= bound_ns)
			count += histogram->buckets[next++].count;
		fprintf(out, "%s_bucket{%s,le=\"", name, labels);
		tgpi_prometheus_print_seconds(out, bound_ns);
		fprintf(out, "\"} %" PRIu64 "\n", count);
	}
	fprintf(out, "%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, labels, histogram->count);
	fprintf(out, "%s_count{%s} %" PRIu64 "\n", name, labels, histogram->count);
	fprintf(out, "%s_sum{%s} ", name, labels);
	print_amount(out, histogram->sum_ns, true);
}

static uint64_t amount_of(const struct tgp_entry *entry, enum tgpi_metric metric)
{
	switch (metric) {
	case TGPI_METRIC_CALLS:
		return entry->times.count;
	case TGPI_METRIC_ELAPSED:
		return entry->times.total_ns;
	case TGPI_METRIC_SELF:
		return entry->times.self_ns;
	case TGPI_METRIC_MAX:
		return entry->times.max_ns;
	case TGPI_METRIC_OPEN:
		return entry->times.open;
	case TGPI_METRIC_ABANDONED:
		return entry->abandoned;
	case TGPI_METRIC_UNTIMED:
		return entry->untimed;
	default:
		if (entry->kind == TGP_KIND_COUNTER)
			return entry->counter;
		return entry->gauge < 0 ? -(uint64_t)entry->gauge : (uint64_t)entry->gauge;
	}
}

static void print_series(FILE *out, const char *name, enum tgpi_metric metric,
			 const struct series *series)
{
	const struct tgp_entry *entry = series->entry;

	fprintf(out, "%s{%s", name, series->process->labels);
	if (metric == TGPI_METRIC_STRING) {
		tgpi_prometheus_print_label(out, "value", entry->string);
		fputs(entry->truncated ? ",truncated=\"true\"} 1\n" : "} 1\n", out);
		return;
	}
	fputs(entry->kind == TGP_KIND_GAUGE && entry->gauge < 0 ? "} -" : "} ", out);
	print_amount(out, amount_of(entry, metric), tgpi_metric_forms[metric].is_time);
}

static void print_heading(FILE *out, const char *name, enum tgpi_metric metric,
			  const struct tgp_entry *entry)
{
	fprintf(out, "# HELP %s %s (%s)%s", name, entry->name, tgpi_metric_forms[metric].meaning,
		*entry->description ? ": " : "");
	tgpi_prometheus_print_help(out, entry->description);
	fprintf(out, "\n# TYPE %s %s\n", name, tgpi_metric_forms[metric].type);
}

static void print_metric(FILE *out, const char *name, enum tgpi_metric metric,
			 const struct series *series, size_t count)
{
	bool has_heading = false;

	for (size_t i = 0; i < count; i++) {
		if (metric == TGPI_METRIC_HISTOGRAM && !series[i].entry->histogram)
			continue;
		if (!has_heading)
			print_heading(out, name, metric, series[i].entry);
		has_heading = true;
		if (metric == TGPI_METRIC_HISTOGRAM)
			print_histogram(out, name, &series[i]);
		else
			print_series(out, name, metric, &series[i]);
	}
}

/* All of @series have one name, kind and unit. */
static void print_group(FILE *out, const struct series *series, size_t count)
{
	enum tgpi_metric first = tgpi_metric_of(series->entry);
	enum tgpi_metric last = first == TGPI_METRIC_CALLS ? TGPI_METRIC_HISTOGRAM : first;
	struct tgpi_metric_name name;

	tgpi_metric_name_start(&name, series->entry->name);
	for (enum tgpi_metric metric = first; metric <= last; metric++) {
		tgpi_metric_name_finish(&name, metric);
		print_metric(out, name.text, metric, series, count);
	}
}

static int compare_groups(const struct tgp_entry *one, const struct tgp_entry *other)
{
	int order = strcmp(one->name, other->name);

	return order ? order : (int)tgpi_metric_of(one) - (int)tgpi_metric_of(other);
}

static int compare_series(const void *left, const void *right)
{
	const struct series *one = left, *other = right;
	int order = compare_groups(one->entry, other->entry);

	return order ? order : (one->process > other->process) - (one->process < other->process);
}

static int print_entries(FILE *out, struct tgpi_processes processes)
{
	size_t count = 0;

	for (size_t i = 0; i < processes.count; i++)
		count += processes.items[i].snapshot->entry_count;

	struct series *all = calloc(count + 1, sizeof(*all)), *next = all;

	if (!all)
		return -ENOMEM;
	for (size_t i = 0; i < processes.count; i++)
		for (size_t j = 0; j < processes.items[i].snapshot->entry_count; j++)
			*next++ = (struct series){ processes.items[i].snapshot->entries[j],
						   &processes.items[i] };
	if (processes.count > 1)
		qsort(all, count, sizeof(*all), compare_series);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (++end < count && compare_groups(all[first].entry, all[end].entry) == 0)
			continue;
		print_group(out, all + first, end - first);
	}
	free(all);
	return 0;
}

int tgpi_export_prometheus(FILE *out, struct tgpi_samples samples)
{
	struct tgpi_processes processes;
	int rc = tgpi_processes_label(samples, &processes);

	if (rc == 0) {
		tgpi_processes_print(out, processes);
		rc = print_entries(out, processes);
	}
	tgpi_processes_free(processes);
	return rc;
}
