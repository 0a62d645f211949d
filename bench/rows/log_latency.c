/* What an asynchronous statement costs its caller, in short bursts that the backend keeps up with.
 */
#include "clock_reads.h"
#include "contender.h"
#include "rows/rows.h"
#include "selection.h"
#include "table.h"

#define ROUNDS 25
#define NAME_SIZE 64

static const struct percentile {
	const char *name;
	double share;
	double quill_target, spdlog_target;
} percentiles[] = {
	{ "p50", 0.5, 1.2, 20 },
	{ "p99", 0.99, 1, 0 },
	{ "p99.9", 0.999, 0, 0 },
};

/* The usual cases have the targets, and the bursts that p99.9 needs. The others show p50. */
static const struct latency_case {
	const char *row, *name;
	bool usual;
	enum statements statements;
	int producers;
	struct turn turn;
} cases[] = {
	{ "async-latency-1", "1 producer", true, ONE_SITE, 1, { 400, 60, 200 } },
	{ "async-latency-2", "2 producers", true, ONE_SITE, 2, { 200, 60, 200 } },
	{ "async-latency-8", "8 producers", true, ONE_SITE, 8, { 50, 60, 200 } },
	{ "async-latency-sparse", "sparse bursts", false, ONE_SITE, 1, { 20, 20, 2000 } },
	{ "async-latency-real", "with %.3f", false, ONE_SITE_WITH_REAL, 1, { 100, 60, 200 } },
	{ "async-latency-sites-100", "100 sites", false, FEW_SITES, 1, { 100, 60, 200 } },
	{ "async-latency-sites-1000", "1,000 sites", false, MANY_SITES, 1, { 100, 60, 200 } },
};

struct field {
	struct contender *ours, *quill, *spdlog;
	struct variant clock;
};

static void percentile_rows(const struct latency_case *test, const struct percentile *at,
			    const struct field *field)
{
	struct variant ours = contender_percentile(field->ours, at->share);
	struct variant quill = contender_percentile(field->quill, at->share);
	struct variant spdlog = contender_percentile(field->spdlog, at->share);
	char name[NAME_SIZE];

	snprintf(name, sizeof(name), "Async caller, %s, %s", test->name, at->name);
	table_row((struct row){ name, "ns", &ours, "quill", &quill, TIMES_CHEAPER,
				test->usual ? at->quill_target : 0 });
	table_row((struct row){ name, "ns", &ours, "spdlog", &spdlog, TIMES_CHEAPER,
				test->usual ? at->spdlog_target : 0 });
	if (test == cases && at == percentiles)
		table_row((struct row){ name, "ns", &ours, "one bare clock read", &field->clock,
					TIMES_THE_COST, 0 });
}

static void case_rows(const struct latency_case *test)
{
	struct workload workload = { ASYNCHRONOUS, test->statements, test->producers, test->turn };
	struct field field = { .clock = timed_loop(one_clock_read_loop) };

	workload.turn.bursts += LEAD_IN_BURSTS;
	field.ours = contender_start(TAGPERF, workload);
	field.quill = contender_start(QUILL, workload);
	field.spdlog = contender_start(SPDLOG, workload);
	measure(ROUNDS, &field.ours->variant, &field.quill->variant, &field.spdlog->variant,
		&field.clock);
	for (size_t i = 0; i < (test->usual ? COUNT_OF(percentiles) : 1); i++)
		percentile_rows(test, &percentiles[i], &field);
	contender_end(field.ours);
	contender_end(field.quill);
	contender_end(field.spdlog);
}

void log_latency_rows(void)
{
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (selected(cases[i].row))
			case_rows(&cases[i]);
}
