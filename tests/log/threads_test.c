/* Statements in several threads, while the configuration changes. */
#include "helpers.h"
#include <glob.h>
#include <pthread.h>

#define THREADS 4
#define LINES 3000

static int running;

static void *log_sequence(void *number)
{
	int thread = *(int *)number;
	char tags[32];

	for (int line = 0; line < LINES; line++) {
		tgp_info("gc", "%d %d\n%*s", thread, line, line, "|");
		tgp_debug("gc+noise", "noise");
		snprintf(tags, sizeof(tags), "gc+late%d", line);
		tgp_tagset_register(tags, "Shared", NULL);
	}
	__atomic_fetch_sub(&running, 1, __ATOMIC_RELAXED);
	return NULL;
}

static void log_in_threads(void (*meanwhile)(void))
{
	pthread_t threads[THREADS];
	int numbers[THREADS];

	running = THREADS;
	for (int i = 0; i < THREADS; i++) {
		numbers[i] = i;
		ck_assert_int_eq(pthread_create(&threads[i], NULL, log_sequence, &numbers[i]), 0);
	}
	while (meanwhile && __atomic_load_n(&running, __ATOMIC_RELAXED))
		meanwhile();
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
}

/* Every message is whole, and each thread's come once and in order. */
static void check_sequences(const char *pattern)
{
	long next[THREADS] = { 0 };
	glob_t files;

	ck_assert_int_eq(glob(pattern, 0, NULL, &files), 0);
	for (size_t i = 1; i <= files.gl_pathc; i++) {
		/* The live file sorts before its archives, but comes after them. */
		char *rest = read_file(files.gl_pathv[i % files.gl_pathc]);

		while (*rest) {
			char *first = strsep(&rest, "\n"), *second = strsep(&rest, "\n");
			long thread = strtol(first, &first, 10), line = strtol(first, NULL, 10);

			if (!rest || thread >= THREADS || line != next[thread]++ ||
			    strcmp(second + (line ? line - 1 : 0), "|") != 0)
				ck_abort_msg("line %ld of thread %ld is wrong", line, thread);
		}
	}
	globfree(&files);
	for (int thread = 0; thread < THREADS; thread++)
		ck_assert_int_eq(next[thread], LINES);
}

START_TEST(messages_stay_whole_across_threads_and_rotations)
{
	configure("gc:out:none:filecount=100,filesize=1m");
	log_in_threads(NULL);
	ck_assert_int_eq(access("out.10", F_OK), 0);
	check_sequences("out*");
}
END_TEST

static void reconfigure(void)
{
	configure("all=off,gc*=debug,gc+noise=off:steady:none");
	configure("gc+noise=debug:one:time,hostname:filecount=0");
	configure("gc*=trace:two:utctime,tags:filecount=1,filesize=1k");
	configure("all=off:one");
	configure("all=off:two");
}

START_TEST(reconfiguring_loses_no_line_of_an_output_that_stays_on)
{
	configure("gc:steady:none:filesize=0");
	log_in_threads(reconfigure);
	check_sequences("steady");
	ck_assert_uint_eq(lost_lines(), 0);
}
END_TEST

static void configure_and_log(void)
{
	int rc = tgp_log_configure("os::none");

	tgp_info("os", "child");
	_exit(rc != 0);
}

static void fork_a_child(void)
{
	ck_assert_str_eq(run_function(configure_and_log).out, "child\n");
}

START_TEST(child_forked_among_busy_threads_can_log)
{
	configure("gc:out:none:filesize=0");
	log_in_threads(fork_a_child);
	check_sequences("out");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, messages_stay_whole_across_threads_and_rotations);
	tcase_add_test(tests, reconfiguring_loses_no_line_of_an_output_that_stays_on);
	tcase_add_test(tests, child_forked_among_busy_threads_can_log);
}
