#include "table.h"

#include "chart.h"
#include <err.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define ROW_FORMAT "| %-32s | %9s | %-22s | %9s | %-16s | %-14s | %-7s |\n"
#define CELL_SIZE 48

static FILE *notes;
static char *notes_text;
static size_t notes_size;

void table_begin(void)
{
	notes = open_memstream(&notes_text, &notes_size);
	if (!notes)
		err(EXIT_FAILURE, "notes");
	printf(ROW_FORMAT, "Case", "tagperf", "Peer", "Its cost", "Ratio", "Target", "Result");
	printf(ROW_FORMAT, "---", "---:", "---", "---:", "---", "---", "---");
}

static void format_cost(char *cell, double cost, const char *unit)
{
	if (!isnan(cost))
		snprintf(cell, CELL_SIZE, "%.*f %s", cost < 10 ? 2 : cost < 100, cost, unit);
}

/* Return: whether the target is met. */
static bool compare(const struct row *row, char *ratio, char *target)
{
	double ours = row->ours->median, peer = row->peer ? row->peer->median : NAN;

	if (row->comparison == AMOUNT_MORE) {
		snprintf(ratio, CELL_SIZE, "%+.0f %s", ours - peer, row->unit);
		snprintf(target, CELL_SIZE, "under %g %s", row->target, row->unit);
		return ours - peer < row->target;
	}
	if (row->comparison == AMOUNT) {
		snprintf(ratio, CELL_SIZE, "-");
		snprintf(target, CELL_SIZE, "under %g %s", row->target, row->unit);
		return ours < row->target;
	}
	if (row->comparison == TIMES_THE_COST) {
		snprintf(ratio, CELL_SIZE, "%.2fx the cost", ours / peer);
		snprintf(target, CELL_SIZE, "at most %gx", row->target);
		return ours / peer <= row->target;
	}
	if (ours <= peer)
		snprintf(ratio, CELL_SIZE, "%.2fx cheaper", peer / ours);
	else
		snprintf(ratio, CELL_SIZE, "%.2fx the cost", ours / peer);
	snprintf(target, CELL_SIZE, "%gx cheaper", row->target);
	return peer / ours >= row->target;
}

/* Return: why the row has no ratio, or NULL. */
static const char *reason_to_skip(const struct row *row)
{
	if (!row->peer)
		return row->ours->sample ? NULL : "not installed";
	if (!row->peer->sample)
		return "not installed";
	return row->ours->median > 0 && row->peer->median > 0 ? NULL : "too disturbed";
}

static void add_to_chart(const struct row *row)
{
	bool inverse = row->comparison == TIMES_THE_COST && row->target > 0;

	chart_add(row->name, row->peer_name, row->peer->median / row->ours->median,
		  inverse ? 1 / row->target : row->target);
}

void table_row(struct row row)
{
	char ours[CELL_SIZE] = "-", peer[CELL_SIZE] = "-", ratio[CELL_SIZE], target[CELL_SIZE];
	const char *result = compare(&row, ratio, target) ? "met" : "MISSED";
	const char *reason = reason_to_skip(&row);

	format_cost(ours, row.ours->median, row.unit);
	if (row.peer)
		format_cost(peer, row.peer->median, row.unit);
	if (reason)
		result = "skipped";
	else if (quick_mode || row.target == 0)
		result = "-";
	printf(ROW_FORMAT, row.name, ours, row.peer_name, peer, reason ? reason : ratio,
	       row.target == 0 ? "-" : target, result);
	fflush(stdout);
	if (!reason && row.peer && row.comparison != AMOUNT_MORE && row.comparison != AMOUNT)
		add_to_chart(&row);
}

void table_note(const char *format, ...)
{
	va_list arguments;

	fputs("- ", notes);
	va_start(arguments, format);
	vfprintf(notes, format, arguments);
	va_end(arguments);
	fputc('\n', notes);
}

void table_end(void)
{
	fclose(notes);
	printf("\n%s", notes_text);
	free(notes_text);
}
