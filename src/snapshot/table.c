#include "snapshot/table.h"

#include "base/format.h"
#include "base/text.h"
#include "snapshot/quantity.h"
#include <inttypes.h>
#include <string.h>

#define INDENT 2
#define TIME_WIDTH 9

/* Deeper nodes give their depth as a number, or the text would grow with its square. */
#define MAX_TREE_INDENTS 32

/* An entry, or the heading of a prefix that several entries share. Names are shown in full. */
struct row {
	const char *name;
	int length;
	int indent;
	const struct tgp_entry *entry;
};

struct table {
	FILE *out;
	bool with_descriptions;
	bool has_timers;
	bool has_values;
	bool has_histograms;
	int name_width;
	int value_width;
};

static bool lies_under(const char *name, const struct row *prefix)
{
	return strncmp(name, prefix->name, (size_t)prefix->length) == 0 &&
	       name[prefix->length] == '.';
}

static void walk_rows(const struct tgp_snapshot *snapshot, struct table *table,
		      void (*visit)(struct table *, const struct row *))
{
	/* The prefixes that are open are all prefixes of the previous name. */
	int lengths[TGPI_MAX_NAME / 2 + 1];
	const char *previous = "";
	int depth = 0;

	for (size_t i = 0; i < snapshot->entry_count; i++) {
		const struct tgp_entry *entry = snapshot->entries[i];
		const char *next =
			i + 1 < snapshot->entry_count ? snapshot->entries[i + 1]->name : "";
		struct row row = { .name = previous };

		for (; depth > 0; depth--) {
			row.length = lengths[depth - 1];
			if (lies_under(entry->name, &row))
				break;
		}
		row.name = previous = entry->name;
		for (row.length = depth ? lengths[depth - 1] + 1 : 0;; row.length++) {
			row.entry = row.name[row.length] ? NULL : entry;
			if (row.entry || (row.name[row.length] == '.' && lies_under(next, &row))) {
				row.indent = depth * INDENT;
				lengths[depth++] = row.length;
				visit(table, &row);
			}
			if (row.entry)
				break;
		}
	}
}

static struct tgpi_quantity value_of(const struct tgp_entry *entry)
{
	if (entry->kind == TGP_KIND_TIMER)
		return tgpi_quantity(entry->times.count, TGP_UNIT_NONE);
	if (entry->kind == TGP_KIND_GAUGE)
		return tgpi_signed_quantity(entry->gauge, entry->unit);
	return tgpi_quantity(entry->counter, entry->unit);
}

static void widen(int *width, size_t needed)
{
	if ((size_t)*width < needed)
		*width = (int)needed;
}

static void measure_row(struct table *table, const struct row *row)
{
	widen(&table->name_width, (size_t)row->indent + (size_t)row->length);
	if (!row->entry)
		return;
	widen(&table->value_width, strlen(value_of(row->entry).text));
	table->has_timers |= row->entry->kind == TGP_KIND_TIMER;
	table->has_histograms |= row->entry->histogram != NULL;
	table->has_values |= row->entry->kind != TGP_KIND_TIMER;
}

static void print_time_headings(FILE *out)
{
	fprintf(out, " %*s %*s %*s %*s", TIME_WIDTH, "Total", TIME_WIDTH, "Self", TIME_WIDTH,
		"Average", TIME_WIDTH, "Max");
}

static void print_time(FILE *out, uint64_t ns, bool is_known)
{
	fprintf(out, " %*s", TIME_WIDTH,
		is_known ? tgpi_quantity(ns, TGP_UNIT_NANOSECONDS).text : "-");
}

static void print_times(FILE *out, const struct tgp_times *times, uint64_t untimed)
{
	uint64_t timed = times->count - untimed;

	print_time(out, times->total_ns, timed);
	print_time(out, times->self_ns, timed);
	print_time(out, timed ? times->total_ns / timed : 0, timed);
	print_time(out, times->max_ns, timed);
}

static void print_percentiles(FILE *out, const struct tgp_histogram *histogram)
{
	static const struct tgp_histogram none;

	if (!histogram)
		histogram = &none;
	print_time(out, histogram->p50_ns, histogram->count);
	print_time(out, histogram->p90_ns, histogram->count);
	print_time(out, histogram->p99_ns, histogram->count);
}

static void print_note(FILE *out, uint64_t count, const char *what)
{
	if (count)
		fprintf(out, "  (%" PRIu64 " %s)", count, what);
}

static void print_row(struct table *table, const struct row *row)
{
	const struct tgp_entry *entry = row->entry;
	FILE *out = table->out;

	fprintf(out, "%*s%-*.*s", row->indent, "", entry ? table->name_width - row->indent : 0,
		row->length, row->name);
	if (entry && entry->kind == TGP_KIND_STRING) {
		fputs("  \"", out);
		tgpi_text_print(out, entry->string);
		fputs(entry->truncated ? "\"  (truncated)" : "\"", out);
	} else if (entry) {
		fprintf(out, "  %*s", table->value_width, value_of(entry).text);
	}
	if (entry && entry->kind == TGP_KIND_TIMER) {
		print_times(out, &entry->times, entry->untimed);
		if (table->has_histograms)
			print_percentiles(out, entry->histogram);
		print_note(out, entry->times.open, "still open");
		print_note(out, entry->abandoned, "abandoned");
		print_note(out, entry->untimed, "untimed");
	}
	if (entry && table->with_descriptions && *entry->description) {
		fputs("  # ", out);
		tgpi_text_print(out, entry->description);
	}
	fputc('\n', out);
}

void tgpi_print_counters(FILE *out, const struct tgp_snapshot *snapshot, bool with_descriptions)
{
	struct table table = { .out = out, .with_descriptions = with_descriptions };

	walk_rows(snapshot, &table, measure_row);

	const char *heading = !table.has_timers	 ? "Value"
			      : table.has_values ? "Value/Count"
						 : "Count";

	widen(&table.name_width, strlen("Name"));
	widen(&table.value_width, strlen(heading));
	if (snapshot->entry_count)
		fprintf(out, "%-*s  %*s", table.name_width, "Name", table.value_width, heading);
	else
		fputs("No counters have been used.", out);
	if (table.has_timers)
		print_time_headings(out);
	if (table.has_histograms)
		fprintf(out, " %*s %*s %*s", TIME_WIDTH, "p50", TIME_WIDTH, "p90", TIME_WIDTH,
			"p99");
	fputc('\n', out);
	walk_rows(snapshot, &table, print_row);
	tgpi_print_losses(out, snapshot, "");
}

void tgpi_print_losses(FILE *out, const struct tgp_snapshot *snapshot, const char *place)
{
	for (size_t i = 0; i < snapshot->loss_count; i++) {
		fprintf(out, "Missing%s: ", place);
		tgpi_text_print(out, snapshot->losses[i]->explanation);
		fprintf(out, ": %" PRIu64 "\n", snapshot->losses[i]->count);
	}
}

void tgpi_print_node_name(FILE *out, const struct tgp_node *node, uint32_t depth)
{
	if (depth <= MAX_TREE_INDENTS)
		fprintf(out, "  %*s", (int)depth * INDENT, "");
	else
		fprintf(out, "  %*s%" PRIu32 ": ", MAX_TREE_INDENTS * INDENT, "", depth);
	fputs(node->timer->name, out);
	if (node->label) {
		fputs(" [", out);
		tgpi_text_print(out, node->label);
		fputc(']', out);
	}
}

static void print_node(FILE *out, const struct tgp_node *node, int count_width)
{
	fprintf(out, "%*" PRIu64, count_width, node->times.count);
	print_times(out, &node->times, 0);
	tgpi_print_node_name(out, node, node->depth);
	if (node->unplaced)
		fputs("  (callers unknown: the tree is full)", out);
	print_note(out, node->times.open, "still open");
	fputc('\n', out);
}

/* The names come last, so that neither depth nor labels upset the columns. */
void tgpi_print_call_tree(FILE *out, const struct tgp_snapshot *snapshot)
{
	int count_width = strlen("Count");

	for (size_t i = 0; i < snapshot->node_count; i++)
		widen(&count_width,
		      strlen(tgpi_quantity(snapshot->nodes[i]->times.count, TGP_UNIT_NONE).text));
	fprintf(out, "%*s", count_width, "Count");
	print_time_headings(out);
	fputs("  Call tree\n", out);
	for (size_t i = 0; i < snapshot->node_count; i++)
		print_node(out, snapshot->nodes[i], count_width);
}
