#include "measure.h"

#include "base/clock.h"
#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define QUICK_ROUNDS 3

/* A median of less than a tenth of the samples would describe luck. */
#define ROUNDS_PER_COUNTED_SAMPLE 10

bool quick_mode;

static double sample_loop(struct variant *variant)
{
	uint64_t start = tgpi_clock_ns(CLOCK_MONOTONIC);

	variant->loop();
	return (double)(tgpi_clock_ns(CLOCK_MONOTONIC) - start) / BATCH_OPERATIONS;
}

struct variant timed_loop(void (*loop)(void))
{
	return (struct variant){ .sample = loop ? sample_loop : NULL, .loop = loop };
}

static int compare_samples(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

static double median(double *samples, size_t count)
{
	qsort(samples, count, sizeof(*samples), compare_samples);
	return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

double percentile(double *samples, size_t count, double share)
{
	if (count == 0)
		return NAN;
	qsort(samples, count, sizeof(*samples), compare_samples);
	return samples[(size_t)ceil(share * (double)count) - 1];
}

static double take_sample(struct variant *variant)
{
	if (!variant->sample)
		return NAN;
	variant->taken++;
	return variant->sample(variant);
}

void measure_all(size_t rounds, struct variant *const *variants)
{
	size_t count = 1;

	while (variants[count])
		count++;
	if (quick_mode)
		rounds = QUICK_ROUNDS;

	double(*samples)[rounds] = calloc(count, sizeof(*samples));

	if (!samples)
		err(EXIT_FAILURE, "samples");
	for (size_t i = 0; i < count; i++)
		take_sample(variants[i]); /* to warm up */
	for (size_t round = 0; round < rounds; round++) {
		for (size_t step = 0; step < count; step++) {
			/* Both directions in turn, so that none always follows the same one. */
			size_t i = round % 2 ? count - 1 - step : step;
			double sample = take_sample(variants[i]);

			if (!isnan(sample))
				samples[i][variants[i]->counted++] = sample;
		}
	}
	for (size_t i = 0; i < count; i++) {
		size_t counted = variants[i]->counted;

		variants[i]->median = counted * ROUNDS_PER_COUNTED_SAMPLE >= rounds
					      ? median(samples[i], counted)
					      : NAN;
	}
	free(samples);
}

void expect_count(const char *what, uint64_t found, uint64_t expected)
{
	if (found != expected)
		errx(EXIT_FAILURE, "%s: found %" PRIu64 ", expected %" PRIu64, what, found,
		     expected);
}
