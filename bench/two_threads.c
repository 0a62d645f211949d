#include "two_threads.h"

#include "base/clock.h"
#include "measure.h"
#include <err.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

/* For this share of a batch, both threads must be in the loop and neither off its CPU. */
#define LEAST_OVERLAP 0.9

struct runner {
	void (*loop)(void);
	atomic_int *warmed_up;
	int index;
	pthread_t thread;
	uint64_t start, end, cpu_time;
};

static void spin_until(atomic_int *count, int value)
{
	while (*count < value)
		;
}

static void *run(void *argument)
{
	struct runner *runner = argument;

	spin_until(runner->warmed_up, runner->index);
	runner->loop();
	++*runner->warmed_up;
	spin_until(runner->warmed_up, 2);

	uint64_t cpu_start = tgpi_clock_ns(CLOCK_THREAD_CPUTIME_ID);

	runner->start = tgpi_clock_ns(CLOCK_MONOTONIC);
	for (int i = 0; i < TWO_THREADS_LOOPS_EACH; i++)
		runner->loop();
	runner->end = tgpi_clock_ns(CLOCK_MONOTONIC);
	runner->cpu_time = tgpi_clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_start;
	return NULL;
}

/* Return: the CPU at @index among those that we may use, or -1. */
static int allowed_cpu(int index)
{
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) < 0)
		err(EXIT_FAILURE, "sched_getaffinity");
	for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
		if (CPU_ISSET(cpu, &allowed) && index-- == 0)
			return cpu;
	return -1;
}

bool two_threads_possible(void)
{
	return allowed_cpu(1) >= 0;
}

static void start_pinned(struct runner *runner)
{
	int cpu = allowed_cpu(runner->index);
	pthread_attr_t attributes;
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(cpu, &cpus);
	pthread_attr_init(&attributes);
	pthread_attr_setaffinity_np(&attributes, sizeof(cpus), &cpus);
	errno = pthread_create(&runner->thread, &attributes, run, runner);
	if (errno)
		err(EXIT_FAILURE, "pthread_create");
	pthread_attr_destroy(&attributes);
}

static double time_off_cpu(const struct runner *runner)
{
	return MAX(0, (double)(runner->end - runner->start) - (double)runner->cpu_time);
}

static bool overlapped(const struct runner *a, const struct runner *b)
{
	double either = (double)(MAX(a->end, b->end) - MIN(a->start, b->start));
	double both = (double)MIN(a->end, b->end) - (double)MAX(a->start, b->start);

	return both - time_off_cpu(a) - time_off_cpu(b) >= LEAST_OVERLAP * either;
}

double two_threads_sample(void (*loop)(void))
{
	atomic_int warmed_up = 0;
	struct runner a = { .loop = loop, .warmed_up = &warmed_up, .index = 0 };
	struct runner b = { .loop = loop, .warmed_up = &warmed_up, .index = 1 };

	start_pinned(&a);
	start_pinned(&b);
	pthread_join(a.thread, NULL);
	pthread_join(b.thread, NULL);
	if (!overlapped(&a, &b))
		return NAN;
	return (double)(a.end - a.start + b.end - b.start) /
	       (TWO_THREADS_TIMED_LOOPS * BATCH_OPERATIONS);
}
