/*
 * Threads that meet many functions for the first time together. With "fork" they go on to log,
 * count and reconfigure while the first thread forks. It prints how many rounds they made.
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <unistd.h>

#include "busy.h"

#define DEFINE(digits) \
	static __attribute__((noinline)) void leaf##digits(void) \
	{ \
		__asm__ volatile(""); \
	}
#define NAME(digits) leaf##digits,
#define TIMES_4(each, digits) each(digits##0) each(digits##1) each(digits##2) each(digits##3)
#define TIMES_16(each, digits) \
	TIMES_4(each, digits##0) \
	TIMES_4(each, digits##1) TIMES_4(each, digits##2) TIMES_4(each, digits##3)
#define TIMES_64(each, digits) \
	TIMES_16(each, digits##0) \
	TIMES_16(each, digits##1) TIMES_16(each, digits##2) TIMES_16(each, digits##3)
#define ALL(each) TIMES_64(each, 0) TIMES_64(each, 1) TIMES_64(each, 2) TIMES_64(each, 3)

ALL(DEFINE)

static void (*const leaves[BUSY_LEAVES])(void) = { ALL(NAME) };
static pthread_barrier_t start;
static bool stop;
static unsigned int rounds;

/* An inlined copy would be one more site that each worker calls once. */
__attribute__((no_instrument_function)) static bool is_stopped(void)
{
	return __atomic_load_n(&stop, __ATOMIC_RELAXED);
}

static void do_round(unsigned int number, bool logs_asynchronously)
{
	char name[16];

	snprintf(name, sizeof(name), "n%u", number % 1000);
	tgp_counter_register(name, TGP_UNIT_NONE, NULL, NULL);
	PERF_COUNTER_SCOPE("round");
	PERF_COUNTER_INC("hits");
	PERF_STRING_SET("latest", name);
	leaves[number % BUSY_LEAVES]();
	tgp_info("sync", "%u", number);
	if (logs_asynchronously)
		tgp_info("queued", "%u", number);
	tgp_info("noise", "%u", number);
}

static void *work(void *unused)
{
	pthread_barrier_wait(&start);
	for (size_t i = 0; i < BUSY_LEAVES; i++)
		leaves[i]();
	while (!is_stopped())
		do_round(BUSY_FORKS + __atomic_fetch_add(&rounds, 1, __ATOMIC_RELAXED), true);
	return unused;
}

static void reconfigure(void)
{
	static const char *const options[] = { "-Xlog:noise:one:none:filecount=1,filesize=4k",
					       "-Xlog:noise:two:none:async=drop,filecount=0" };

	if (tgp_options_apply(options, BUSY_CHILD_IS_ASYNC ? 2 : 1, "noise", 0, NULL) != 0 ||
	    tgp_log_rotate() < 0 || tgp_options_apply(options, 0, "noise", 0, NULL) != 0)
		abort();
}

static void *keep_reconfiguring(void *unused)
{
	pthread_barrier_wait(&start);
	while (!is_stopped())
		reconfigure();
	return unused;
}

static void fork_a_child(unsigned int number)
{
	int status = -1;
	pid_t pid = fork();

	if (pid == 0) {
		do_round(number, BUSY_CHILD_IS_ASYNC);
		reconfigure();
		if (BUSY_CHILD_IS_ASYNC)
			tgp_log_flush();
		/* LeakSanitizer would look for the threads that did not come along. */
		_exit(0);
	}
	if (waitpid(pid, &status, 0) != pid || status != 0)
		abort();
}

int main(int argc, char **argv)
{
	pthread_t threads[BUSY_WORKERS + 1];

	if (tgp_init(&argc, argv, 0) != 0)
		return 1;
	stop = argc < 2 || strcmp(argv[1], "fork") != 0;
	pthread_barrier_init(&start, NULL, BUSY_WORKERS + 2);
	for (size_t i = 0; i <= BUSY_WORKERS; i++)
		pthread_create(&threads[i], NULL, i ? work : keep_reconfiguring, NULL);
	pthread_barrier_wait(&start);
	for (unsigned int i = 0; i < BUSY_FORKS && !is_stopped(); i++)
		fork_a_child(i);
	__atomic_store_n(&stop, true, __ATOMIC_RELAXED);
	for (size_t i = 0; i <= BUSY_WORKERS; i++)
		pthread_join(threads[i], NULL);
	printf("%u\n", rounds);
	return 0;
}
