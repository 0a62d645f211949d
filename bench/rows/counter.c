#include "peers/mmv.h"
#include "rows/rows.h"
#include "table.h"
#include "two_threads.h"
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <tagperf.h>

#define ROUNDS 2000
#define TWO_THREAD_ROUNDS 1000

struct losses {
	uint64_t (*read_counter)(void);
	uint64_t in_all_batches;
	uint64_t while_overlapping;
	uint64_t overlapping_updates;
};

static void counter_loop(void)
{
	BENCH_LOOP(PERF_COUNTER_INC("bench.counter"))
}

static uint64_t counter_value(void)
{
	struct tgp_counter *counter;

	if (tgp_counter_register("bench.counter", TGP_UNIT_NONE, NULL, &counter) < 0)
		errx(EXIT_FAILURE, "cannot find the counter");
	return tgp_counter_value(counter);
}

static void one_thread_row(void)
{
	struct variant ours = timed_loop(counter_loop), mmv = timed_loop(IF_MMV(mmv_counter_loop));

	measure(ROUNDS, &ours, &mmv);
	expect_count("tagperf's counter", counter_value(), ours.taken * BATCH_OPERATIONS);
#ifdef HAVE_MMV
	expect_count("MMV's counter", mmv_counter_value(), mmv.taken * BATCH_OPERATIONS);
#endif
	table_row((struct row){ "Counter add, 1 thread", "ns", &ours, "MMV", &mmv, TIMES_CHEAPER,
				4 });
}

static double sample_contended(struct variant *variant)
{
	struct losses *losses = variant->context;
	uint64_t expected = losses->read_counter() + TWO_THREADS_LOOPS * BATCH_OPERATIONS;
	double cost = two_threads_sample(variant->loop);
	uint64_t lost = expected - losses->read_counter();

	losses->in_all_batches += lost;
	if (!isnan(cost)) {
		losses->while_overlapping += lost;
		losses->overlapping_updates += TWO_THREADS_TIMED_LOOPS * BATCH_OPERATIONS;
	}
	return cost;
}

static struct variant contended(void (*loop)(void), struct losses *losses)
{
	return (struct variant){ .sample = loop ? sample_contended : NULL,
				 .loop = loop,
				 .context = losses };
}

static void note_losses(const char *name, const struct variant *variant)
{
	const struct losses *losses = variant->context;

	if (variant->counted)
		table_note(
			"On 2 threads, %s lost %.3g%% of its updates (%zu of %zu batches overlapped).",
			name,
			100.0 * (double)losses->while_overlapping /
				(double)losses->overlapping_updates,
			variant->counted, variant->taken - 1);
}

static void two_thread_row(void)
{
	struct losses our_losses = { .read_counter = counter_value };
	struct losses mmv_losses = { .read_counter = IF_MMV(mmv_counter_value) };
	struct variant ours = contended(counter_loop, &our_losses);
	struct variant mmv = contended(IF_MMV(mmv_counter_loop), &mmv_losses);

	measure(TWO_THREAD_ROUNDS, &ours, &mmv);
	expect_count("updates that tagperf lost", our_losses.in_all_batches, 0);
	table_row((struct row){ "Counter add, 2 threads", "ns", &ours, "MMV", &mmv, TIMES_CHEAPER,
				10 });
	note_losses("tagperf", &ours);
	note_losses("MMV", &mmv);
}

void counter_rows(void)
{
	one_thread_row();
	if (two_threads_possible())
		two_thread_row();
	else
		table_note("The row for 2 threads was skipped: it needs two CPUs.");
}
