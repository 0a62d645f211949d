#include "base/clock.h"
#include "clock_reads.h"
#include "peers/mmv.h"
#include "rows/rows.h"
#include "table.h"
#include <err.h>
#include <stdlib.h>
#include <tagperf.h>

#define ROUNDS 400

static void scope_loop(void)
{
	BENCH_LOOP(PERF_COUNTER_SCOPE("bench.scope"))
}

static void histogram_loop(void)
{
	BENCH_LOOP(PERF_HISTOGRAM_SCOPE("bench.histogram"))
}

static uint64_t timed_calls(const char *name, bool in_histogram)
{
	struct tgp_snapshot *snapshot;

	if (tgp_snapshot_take(&snapshot) < 0)
		errx(EXIT_FAILURE, "cannot take a snapshot");

	const struct tgp_entry *timer = tgp_snapshot_find(snapshot, name);
	uint64_t calls = timer ? timer->times.count - timer->untimed - timer->abandoned : 0;

	if (in_histogram)
		calls = timer && timer->histogram ? timer->histogram->count : 0;
	tgp_snapshot_free(snapshot);
	return calls;
}

void scope_rows(void)
{
	struct variant ours = timed_loop(scope_loop), clock = timed_loop(two_clock_reads_loop);
	struct variant mmv = timed_loop(IF_MMV(mmv_interval_loop));
	struct variant histogram = timed_loop(histogram_loop);

	measure(ROUNDS, &ours, &histogram, &mmv, &clock);
	expect_count("scopes timed", timed_calls("bench.scope", false),
		     ours.taken * BATCH_OPERATIONS);
	expect_count("calls in the histogram", timed_calls("bench.histogram", true),
		     histogram.taken * BATCH_OPERATIONS);
	table_row((struct row){ "Scope", "ns", &ours, "MMV interval", &mmv, TIMES_CHEAPER, 2.5 });
	table_row((struct row){ "Scope", "ns", &ours, "two bare clock reads", &clock,
				TIMES_THE_COST, 1.2 });
	table_row((struct row){ "Scope with a histogram", "ns", &histogram, "a scope without",
				&ours, AMOUNT_MORE, 3 });
	table_note("The clock is %s.", tgpi_clock.source == TGPI_TICKS_MONOTONIC
					       ? "clock_gettime"
					       : "the CPU's counter");
}
