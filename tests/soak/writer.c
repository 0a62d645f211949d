/*
 * The process of scripts/soak. It works in rounds until its input ends. In a round, threads and
 * forked children come and go while the configuration changes; after it, the totals and the lines
 * must be exact. At the end it prints the totals that its readers must have arrived at.
 */
#include "changes.h"
#include "lines.h"
#include <err.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <unistd.h>

#define LANES 4
#define JOB_STEPS 250u
#define JOBS_PER_FORK 8
#define STEP_WEIGHT 4097

static struct tgp_gauge *busy;
static unsigned int round_number;
static atomic_uint next_job, busy_lanes;
static atomic_uint_fast64_t own_steps, threads, forks;
static atomic_uint_fast64_t *dropped_by_children; /* shared with them */

static void take_step(unsigned int step)
{
	static const char *const labels[] = { "a", "b", "c" };
	PERF_COUNTER_SCOPE_LABEL("soak.outer", labels[step % 3]);

	tgp_gauge_add(busy, 1);
	PERF_COUNTER_INC("soak.steps");
	PERF_COUNTER_ADD("soak.weight", STEP_WEIGHT);
	PERF_STRING_SET("soak.label", labels[step % 3]);
	{
		PERF_HISTOGRAM_SCOPE("soak.inner");

		log_step(round_number, step);
		tgp_debug("noise", "noise");
	}
	tgp_gauge_add(busy, -1);
}

static void *do_job(void *job)
{
	for (unsigned int i = 0; i < JOB_STEPS; i++)
		take_step(*(unsigned int *)job * JOB_STEPS + i);
	return NULL;
}

static void expect(const char *what, uint64_t found, uint64_t expected)
{
	if (found != expected)
		errx(1, "%s is %" PRIu64 " after round %u, not %" PRIu64, what, found, round_number,
		     expected);
}

static const struct tgp_entry *entry(const struct tgp_snapshot *snapshot, const char *name)
{
	const struct tgp_entry *found = tgp_snapshot_find(snapshot, name);

	if (!found)
		errx(1, "there is no %s", name);
	return found;
}

/* Return: how many lines this process has dropped. */
static uint64_t check_totals(uint64_t steps)
{
	struct tgp_snapshot *now;
	uint64_t dropped = 0;

	if (tgp_log_flush() < 0 || tgp_snapshot_take(&now) < 0)
		errx(1, "cannot flush and take a snapshot");
	expect("soak.steps", entry(now, "soak.steps")->counter, steps);
	expect("soak.weight", entry(now, "soak.weight")->counter, steps * STEP_WEIGHT);
	expect("soak.outer", entry(now, "soak.outer")->times.count, steps);
	expect("soak.inner", entry(now, "soak.inner")->times.count, steps);
	expect("the histogram", entry(now, "soak.inner")->histogram->count, steps);
	for (size_t i = 0; i < now->loss_count; i++)
		if (strcmp(now->losses[i]->name, "dropped_log_lines") == 0)
			dropped = now->losses[i]->count;
		else
			expect(now->losses[i]->name, now->losses[i]->count, 0);
	tgp_snapshot_free(now);
	return dropped;
}

static void do_job_in_child(unsigned int job)
{
	pid_t child = fork();
	int status;

	if (child == 0) {
		do_job(&job);
		*dropped_by_children += check_totals(JOB_STEPS);
		/* exit() would write again what another thread had in a stream at the fork. */
		_exit(0);
	}
	if (child < 0 || waitpid(child, &status, 0) < 0)
		err(1, "fork");
	expect("a child's wait status", (uint64_t)status, 0);
	forks++;
}

static pthread_t start(void *(*body)(void *), void *argument)
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, body, argument) != 0)
		errx(1, "cannot start a thread");
	threads++;
	return thread;
}

static void *run_lane(void *unused)
{
	for (unsigned int job; (job = next_job++) < ROUND_STEPS / JOB_STEPS;) {
		if (job % JOBS_PER_FORK == JOBS_PER_FORK - 1) {
			do_job_in_child(job);
		} else {
			pthread_join(start(do_job, &job), NULL);
			own_steps += JOB_STEPS;
		}
	}
	busy_lanes--;
	return unused;
}

static void run_round(unsigned int *changes)
{
	pthread_t lanes[LANES];

	next_job = 0;
	busy_lanes = LANES;
	for (size_t i = 0; i < LANES; i++)
		lanes[i] = start(run_lane, NULL);
	while (busy_lanes) {
		change_configuration((*changes)++);
		usleep(1000);
	}
	for (size_t i = 0; i < LANES; i++)
		pthread_join(lanes[i], NULL);
}

static void print_totals(void)
{
	printf("soak.steps %" PRIuFAST64 "\n", own_steps + 0);
	printf("soak.weight %" PRIuFAST64 "\n", own_steps * STEP_WEIGHT);
	printf("soak.outer %" PRIuFAST64 "\n", own_steps + 0);
	printf("soak.inner %" PRIuFAST64 "\n", own_steps + 0);
}

int main(int argc, char **argv)
{
	uint64_t dropped = 0, archives = 0;
	unsigned int changes = 0;

	dropped_by_children = mmap(NULL, sizeof(*dropped_by_children), PROT_READ | PROT_WRITE,
				   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (dropped_by_children == MAP_FAILED || tgp_init(&argc, argv, 0) < 0 ||
	    tgp_gauge_register("soak.busy", TGP_UNIT_NONE, "Steps under way", &busy) < 0)
		errx(1, "cannot start");
	load_configuration();
	do {
		uint64_t dropped_before = dropped;

		run_round(&changes);
		expect("soak.busy", (uint64_t)tgp_gauge_value(busy), 0);
		dropped = check_totals(own_steps) + *dropped_by_children;
		archives += check_lines(round_number, dropped - dropped_before);
		if (round_number++ == 0 && (puts("ready") < 0 || fflush(stdout) != 0))
			err(1, "stdout");
	} while (poll(&(struct pollfd){ .fd = STDIN_FILENO, .events = POLLIN }, 1, 0) == 0);
	printf("%" PRIuFAST64 " threads, %" PRIuFAST64 " forks, %u changes, %" PRIu64
	       " lines (%" PRIu64 " dropped) in %" PRIu64 " archives\n",
	       threads + 0, forks + 0, changes, UINT64_C(3) * ROUND_STEPS * round_number, dropped,
	       archives);
	print_totals();
	return 0;
}
