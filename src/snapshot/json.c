/* To a stream, so that 100,000 counters need no copy. Names hold nothing that needs escaping. */
#include "snapshot/json.h"

#include "base/json.h"
#include "base/name.h"
#include <errno.h>
#include <inttypes.h>

int tgpi_print_json_text(FILE *out, const char *key, const char *text)
{
	TGPI_BUFFER(member, 2048);

	tgpi_json_add_member(&member, key, text);
	(void)fwrite(member.bytes, 1, member.length, out);
	return member.failed ? -ENOMEM : 0;
}

static void print_times(FILE *out, const struct tgp_times *times)
{
	fprintf(out,
		", \"count\": %" PRIu64 ", \"total_ns\": %" PRIu64 ", \"self_ns\": %" PRIu64
		", \"max_ns\": %" PRIu64 ", \"open\": %" PRIu64,
		times->count, times->total_ns, times->self_ns, times->max_ns, times->open);
}

/* With no calls there are no percentiles, and 0 would be a wrong number. */
static void print_percentiles(FILE *out, const struct tgp_histogram *histogram)
{
	if (histogram && histogram->count)
		fprintf(out,
			", \"p50_ns\": %" PRIu64 ", \"p90_ns\": %" PRIu64 ", \"p99_ns\": %" PRIu64,
			histogram->p50_ns, histogram->p90_ns, histogram->p99_ns);
}

static int print_entry(FILE *out, const struct tgp_entry *entry)
{
	int rc = 0;

	fprintf(out, "\"%s\": {\"kind\": \"%s\"", entry->name, tgpi_kind_name(entry->kind));
	switch (entry->kind) {
	case TGP_KIND_COUNTER:
		fprintf(out, ", \"value\": %" PRIu64, entry->counter);
		break;
	case TGP_KIND_GAUGE:
		fprintf(out, ", \"value\": %" PRId64, entry->gauge);
		break;
	case TGP_KIND_STRING:
		rc = tgpi_print_json_text(out, "value", entry->string);
		fprintf(out, ", \"truncated\": %s", entry->truncated ? "true" : "false");
		break;
	case TGP_KIND_TIMER:
		print_times(out, &entry->times);
		fprintf(out, ", \"abandoned\": %" PRIu64 ", \"untimed\": %" PRIu64,
			entry->abandoned, entry->untimed);
		print_percentiles(out, entry->histogram);
		break;
	}
	if (entry->unit != TGP_UNIT_NONE)
		fprintf(out, ", \"unit\": \"%s\"", tgpi_unit_name(entry->unit));
	if (rc == 0 && *entry->description)
		rc = tgpi_print_json_text(out, "description", entry->description);
	fputc('}', out);
	return rc;
}

int tgpi_print_json_counters(FILE *out, const struct tgp_snapshot *snapshot)
{
	int rc = 0;

	fputs(", \"counters\": {", out);
	for (size_t i = 0; rc == 0 && i < snapshot->entry_count; i++) {
		fputs(i ? ", " : "", out);
		rc = print_entry(out, snapshot->entries[i]);
	}
	fputc('}', out);
	return rc;
}

/* A flat list, depth first: parsers refuse nesting as deep as a call tree can be. */
int tgpi_print_json_call_tree(FILE *out, const struct tgp_snapshot *snapshot)
{
	int rc = 0;

	fputs(", \"call_tree\": [", out);
	for (size_t i = 0; rc == 0 && i < snapshot->node_count; i++) {
		const struct tgp_node *node = snapshot->nodes[i];

		fprintf(out, "%s{\"name\": \"%s\", \"depth\": %" PRIu32, i ? ", " : "",
			node->timer->name, node->depth);
		if (node->label)
			rc = tgpi_print_json_text(out, "label", node->label);
		if (node->unplaced)
			fputs(", \"unplaced\": true", out);
		print_times(out, &node->times);
		fputc('}', out);
	}
	fputc(']', out);
	return rc;
}

void tgpi_print_json_missing(FILE *out, const struct tgp_snapshot *snapshot)
{
	fputs(", \"missing\": {", out);
	for (size_t i = 0; i < snapshot->loss_count; i++)
		fprintf(out, "%s\"%s\": %" PRIu64, i ? ", " : "", snapshot->losses[i]->name,
			snapshot->losses[i]->count);
	fputc('}', out);
}
