/* The producers and their timing, the same for every logger. The main thread is producer 0. */
#include "base/clock.h"
#include "loggers/logger.h"
#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <unistd.h>

static log_lines *const loops[] = {
	[ONE_SITE] = log_from_one_site,
	[ONE_SITE_WITH_REAL] = log_with_real,
	[FEW_SITES] = log_from_sites,
	[MANY_SITES] = log_from_sites,
};

/* The barrier orders the main thread's changes to these before the other producers' reads. */
static pthread_barrier_t barrier;
static struct setup setup;
static struct turn turn;
static double *burst_costs;
static int parallel_producers;

static uint64_t now(void)
{
	return tgpi_clock_ns(CLOCK_MONOTONIC);
}

/* It spins, since a sleep would time the CPU's waking. The backend's load stays the same. */
static void pause_after_burst(unsigned *seed)
{
	double share = 1 + 0.5 * rand_r(seed) / RAND_MAX;
	uint64_t end = now() + (uint64_t)(share * 1000 * turn.pause_us * parallel_producers);

	while (now() < end)
		;
}

static void produce(int producer)
{
	static _Thread_local unsigned seed;
	log_lines *loop = loops[setup.statements];

	seed += (unsigned)producer;
	for (int burst = 0; burst < turn.bursts; burst++) {
		uint64_t start = now();

		loop(burst * turn.lines, (burst + 1) * turn.lines, producer, LINE_SPACE);

		double cost = (double)(now() - start) / turn.lines;

		burst_costs[producer * turn.bursts + burst] = cost;
		pause_after_burst(&seed);
	}
}

static void *run_producer(void *producer)
{
	logger_prepare_thread();
	for (;;) {
		pthread_barrier_wait(&barrier);
		produce((int)(intptr_t)producer);
		pthread_barrier_wait(&barrier);
	}
	return NULL;
}

static void start_producers(void)
{
	pthread_t thread;

	pthread_barrier_init(&barrier, NULL, (unsigned)setup.producers);
	for (intptr_t producer = 1; producer < setup.producers; producer++) {
		errno = pthread_create(&thread, NULL, run_producer, (void *)producer);
		if (errno)
			err(EXIT_FAILURE, "pthread_create");
	}
}

static void run_on(const cpu_set_t *cpus)
{
	if (sched_setaffinity(0, sizeof(*cpus), cpus) < 0)
		err(EXIT_FAILURE, "sched_setaffinity");
}

/* Threads inherit their CPUs: the logger's get the last one, and the producers the rest. */
static void open_logger(void)
{
	cpu_set_t producers, backend;
	int last = CPU_SETSIZE - 1;

	if (sched_getaffinity(0, sizeof(producers), &producers) < 0)
		err(EXIT_FAILURE, "sched_getaffinity");
	while (!CPU_ISSET(last, &producers))
		last--;
	CPU_ZERO(&backend);
	CPU_SET(last, &backend);
	if (CPU_COUNT(&producers) > 1)
		CPU_CLR(last, &producers);
	parallel_producers = MIN(setup.producers, CPU_COUNT(&producers));

	run_on(&backend);
	logger_open(setup.delivery);
	logger_prepare_thread();
	log_from_one_site(0, 1, 0, LINE_SPACE); /* in case its thread starts only when needed */
	logger_flush();
	if (truncate(LOG_FILE, 0) < 0)
		err(EXIT_FAILURE, LOG_FILE);
	run_on(&producers);
}

static void take_turn(void)
{
	size_t bursts = (size_t)setup.producers * (size_t)turn.bursts;

	burst_costs = calloc(bursts, sizeof(*burst_costs));
	if (!burst_costs)
		err(EXIT_FAILURE, "bursts");

	uint64_t start = now();

	pthread_barrier_wait(&barrier);
	produce(0);
	pthread_barrier_wait(&barrier);
	logger_flush();

	double cost = (double)(now() - start) / (double)bursts / turn.lines;

	fwrite(&cost, sizeof(cost), 1, stdout);
	fwrite(burst_costs, sizeof(*burst_costs), bursts, stdout);
	fflush(stdout);
	free(burst_costs);
}

int main(void)
{
	/* Stopped between turns, it would not see its input end. */
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (fread(&setup, sizeof(setup), 1, stdin) != 1)
		errx(EXIT_FAILURE, "only the benchmark can run this program");
	if (chdir(setup.folder) < 0)
		err(EXIT_FAILURE, "%s", setup.folder);
	open_logger();
	start_producers();
	while (fread(&turn, sizeof(turn), 1, stdin) == 1)
		take_turn();
	return EXIT_SUCCESS;
}
