/*
 * usage: published COUNT
 * Publish COUNT counters. For each byte of input, update a counter, a gauge and a timer for a
 * while, and print how many times and for how many nanoseconds.
 */
#include "base/clock.h"
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tagperf.h>

#define BATCH_NS 50000000
#define TURNS_PER_CLOCK_READ 1024

/* A prime, which visits the names out of order, so that a reader has to sort them. */
#define STRIDE 7919

static void publish(unsigned long count)
{
	for (unsigned long i = 0; i < count; i++) {
		unsigned long number = i * STRIDE % count;
		struct tgp_counter *counter;
		char name[64];

		snprintf(name, sizeof(name), "shard%lu.table%lu.hits", number / 100, number % 100);
		if (tgp_counter_register(name, TGP_UNIT_EVENTS, NULL, &counter) < 0)
			errx(EXIT_FAILURE, "cannot register %s", name);
		tgp_counter_add(counter, 1);
	}
}

static void write_batch(void)
{
	uint64_t start = tgpi_clock_ns(CLOCK_MONOTONIC), turns = 0, elapsed;

	do {
		for (int i = 0; i < TURNS_PER_CLOCK_READ; i++, turns++) {
			PERF_COUNTER_SCOPE("writer.turn");
			PERF_COUNTER_INC("writer.turns");
			PERF_GAUGE_SET("writer.place", i);
		}
		elapsed = tgpi_clock_ns(CLOCK_MONOTONIC) - start;
	} while (elapsed < BATCH_NS);
	printf("%" PRIu64 " %" PRIu64 "\n", turns, elapsed);
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: published COUNT");
	publish(strtoul(argv[1], NULL, 10));
	puts("ready");
	while (fflush(stdout) == 0 && getchar() != EOF)
		write_batch();
	return EXIT_SUCCESS;
}
