/* A row for each counter, so that the columns stay the same while counters appear. */
#include "base/clock.h"
#include "base/name.h"
#include "export/csv.h"
#include "export/export.h"
#include <inttypes.h>

#define NO_TIMES ",,,,,,,"
#define NO_PERCENTILES ",,,"

struct rows {
	FILE *out;
	const struct tgp_snapshot *snapshot;
	char time[48];
	char started[48];
};

void tgpi_export_csv_header(FILE *out)
{
	fputs("time,pid,program,started,state,name,kind,unit,value,count,total_ns,self_ns,max_ns,"
	      "open,abandoned,untimed,p50_ns,p90_ns,p99_ns,truncated" TGPI_CSV_NEWLINE,
	      out);
}

/* RFC 3339 in UTC, or nothing if the time is unknown. */
static void format_time(char *out, size_t size, int64_t unix_ns)
{
	struct timespec time = tgpi_timespec_of((uint64_t)unix_ns);
	struct tm date;

	*out = '\0';
	if (unix_ns <= 0 || !gmtime_r(&time.tv_sec, &date))
		return;

	size_t length = strftime(out, size, "%Y-%m-%dT%H:%M:%S", &date);

	snprintf(out + length, size - length, ".%06ldZ", time.tv_nsec / 1000);
}

/* Up to the value. */
static void begin_row(const struct rows *rows, const char *name, const char *kind,
		      enum tgp_unit unit)
{
	fprintf(rows->out, "%s,%d,", rows->time, (int)rows->snapshot->pid);
	tgpi_csv_print_field(rows->out, rows->snapshot->program);
	fprintf(rows->out, ",%s,%s,", rows->started, tgpi_state_name(rows->snapshot->state));
	tgpi_csv_print_field(rows->out, name);
	fprintf(rows->out, ",%s,%s,", kind, tgpi_unit_name(unit));
}

static void print_number_row(const struct rows *rows, const char *name, const char *kind,
			     enum tgp_unit unit, uint64_t value)
{
	begin_row(rows, name, kind, unit);
	fprintf(rows->out, "%" PRIu64 NO_TIMES NO_PERCENTILES "," TGPI_CSV_NEWLINE, value);
}

static void print_timer(FILE *out, const struct tgp_entry *timer)
{
	const struct tgp_times *times = &timer->times;
	const struct tgp_histogram *histogram = timer->histogram;

	fprintf(out,
		",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64,
		times->count, times->total_ns, times->self_ns, times->max_ns, times->open,
		timer->abandoned, timer->untimed);
	if (histogram && histogram->count)
		fprintf(out, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",", histogram->p50_ns,
			histogram->p90_ns, histogram->p99_ns);
	else
		fputs(NO_PERCENTILES ",", out);
}

static void print_entry(const struct rows *rows, const struct tgp_entry *entry)
{
	FILE *out = rows->out;

	begin_row(rows, entry->name, tgpi_kind_name(entry->kind), entry->unit);
	switch (entry->kind) {
	case TGP_KIND_COUNTER:
		fprintf(out, "%" PRIu64 NO_TIMES NO_PERCENTILES ",", entry->counter);
		break;
	case TGP_KIND_GAUGE:
		fprintf(out, "%" PRId64 NO_TIMES NO_PERCENTILES ",", entry->gauge);
		break;
	case TGP_KIND_STRING:
		tgpi_csv_print_field(out, entry->string);
		fprintf(out, NO_TIMES NO_PERCENTILES ",%s", entry->truncated ? "true" : "false");
		break;
	case TGP_KIND_TIMER:
		print_timer(out, entry);
		break;
	}
	fputs(TGPI_CSV_NEWLINE, out);
}

void tgpi_export_csv(FILE *out, const struct tgp_snapshot *snapshot)
{
	struct rows rows = { .out = out, .snapshot = snapshot };

	format_time(rows.time, sizeof(rows.time), snapshot->unix_ns);
	format_time(rows.started, sizeof(rows.started), snapshot->start_unix_ns);
	for (size_t i = 0; i < snapshot->entry_count; i++)
		print_entry(&rows, snapshot->entries[i]);
	for (size_t i = 0; i < snapshot->milestone_count; i++)
		print_number_row(&rows, snapshot->milestones[i]->name, "milestone",
				 TGP_UNIT_NANOSECONDS, snapshot->milestones[i]->uptime_ns);
	for (size_t i = 0; i < snapshot->loss_count; i++)
		print_number_row(&rows, snapshot->losses[i]->name, "missing", TGP_UNIT_NONE,
				 snapshot->losses[i]->count);
}
