/* For each process what counterstat(1) prints as JSON, and what a page needs beside that. */
#include "documents/document.h"
#include "documents/json.h"
#include "export/export.h"
#include <inttypes.h>

/* Up to here a double holds every integer. */
#define MAX_EXACT ((INT64_C(1) << 53) - 1)

static void start_member(struct tgpi_json_list *members, const struct tgp_entry *entry)
{
	fputs(members->count++ ? ", " : "", members->out);
	tgpi_print_string(members->out, entry->name);
	fputs(": ", members->out);
}

static void print_if_large(struct tgpi_json_list *members, const struct tgp_entry *entry)
{
	if (entry->kind == TGP_KIND_COUNTER && entry->counter > MAX_EXACT) {
		start_member(members, entry);
		fprintf(members->out, "\"%" PRIu64 "\"", entry->counter);
	} else if (entry->kind == TGP_KIND_GAUGE &&
		   (entry->gauge > MAX_EXACT || entry->gauge < -MAX_EXACT)) {
		start_member(members, entry);
		fprintf(members->out, "\"%" PRId64 "\"", entry->gauge);
	}
}

static void print_histogram(struct tgpi_json_list *members, const struct tgp_entry *entry)
{
	FILE *out = members->out;

	if (!entry->histogram)
		return;
	start_member(members, entry);
	fputc('[', out);
	for (size_t i = 0; i < entry->histogram->bucket_count; i++) {
		const struct tgp_bucket *bucket = &entry->histogram->buckets[i];

		fprintf(out, "%s{\"lower_ns\": %" PRIu64, i ? ", " : "", bucket->lower_ns);
		tgpi_print_number(out, "upper_ns", bucket->upper_ns);
		tgpi_print_number(out, "count", bucket->count);
		fputc('}', out);
	}
	fputc(']', out);
}

static void print_by_name(FILE *out, const char *key, const struct tgp_snapshot *snapshot,
			  void (*print)(struct tgpi_json_list *, const struct tgp_entry *))
{
	struct tgpi_json_list members = { out, 0 };

	fprintf(out, ", \"%s\": {", key);
	for (size_t i = 0; i < snapshot->entry_count; i++)
		print(&members, snapshot->entries[i]);
	fputc('}', out);
}

static int print_process(FILE *out, const struct tgp_snapshot *snapshot)
{
	int rc = tgpi_export_json_unclosed(out, snapshot);

	print_by_name(out, "large_values", snapshot, print_if_large);
	print_by_name(out, "histograms", snapshot, print_histogram);
	fputs(", \"explanations\": {", out);
	for (size_t i = 0; i < snapshot->loss_count; i++) {
		fprintf(out, "%s\"%s\": ", i ? ", " : "", snapshot->losses[i]->name);
		tgpi_print_string(out, snapshot->losses[i]->explanation);
	}
	fputs("}}", out);
	return rc;
}

int tgpi_print_all_counters(FILE *out, const struct tgpi_analysis *analysis)
{
	int rc = 0;

	fputs("{\"processes\": [", out);
	for (size_t i = 0; rc == 0 && i < analysis->process_count; i++) {
		fputs(i ? ",\n" : "\n", out);
		rc = print_process(out, &analysis->processes[i]->view);
	}
	fputs("\n]}\n", out);
	return rc;
}
