/* 8 threads that each add to 200 counters, and stay alive until the input ends. */
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <tagperf.h>

#define THREADS 8
#define COUNTERS 200

static struct tgp_counter *counters[COUNTERS];
static pthread_barrier_t barrier;

static void *add_to_all(void *unused)
{
	for (int i = 0; i < COUNTERS; i++)
		tgp_counter_add(counters[i], 1);
	pthread_barrier_wait(&barrier);
	pthread_barrier_wait(&barrier);
	return unused;
}

static void register_counters(void)
{
	char name[64];

	for (int i = 0; i < COUNTERS; i++) {
		snprintf(name, sizeof(name), "server.subsystem_%d.requests_%d", i / 10, i % 10);
		if (tgp_counter_register(name, TGP_UNIT_EVENTS, "Requests served", &counters[i]) <
		    0)
			errx(EXIT_FAILURE, "cannot register %s", name);
	}
}

static bool all_were_counted(void)
{
#ifndef TGP_DISABLE
	if (tgp_sharing_status() != 0)
		return false;
	for (int i = 0; i < COUNTERS; i++)
		if (tgp_counter_value(counters[i]) != THREADS)
			return false;
#endif
	return true;
}

int main(void)
{
	pthread_t threads[THREADS];

	register_counters();
	pthread_barrier_init(&barrier, NULL, THREADS + 1);
	for (int i = 0; i < THREADS; i++)
		if (pthread_create(&threads[i], NULL, add_to_all, NULL) != 0)
			errx(EXIT_FAILURE, "cannot start a thread");
	pthread_barrier_wait(&barrier);
	puts("ready");
	fflush(stdout);
	getchar();
	pthread_barrier_wait(&barrier);
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	return all_were_counted() ? EXIT_SUCCESS : EXIT_FAILURE;
}
