/* Once-only and rate-limited statements. */
#include "../log/helpers.h"
#include <pthread.h>
#include <time.h>

#define HOUR_MS 3600000
#define THREADS 4
#define REPEATS 5000

static int evaluated;

static const int once_line = __LINE__ + 3;
static void once(void)
{
	tgp_log_once(TGP_LEVEL_INFO, "gc", "once %d", ++evaluated);
}

static void two_in(unsigned int milliseconds)
{
	tgp_log_limited(TGP_LEVEL_INFO, "gc", 2, milliseconds, "limited %d", ++evaluated);
}

static void repeat_once(void)
{
	for (int i = 0; i < 4; i++)
		once();
}

START_TEST(repeats_of_a_once_only_statement_are_counted_at_exit)
{
	configure("gc::level");
	ck_assert_str_eq(run_function(repeat_once).out,
			 format_text("[info] once 1\n[info] %s:%d: [3 messages held back]\n",
				     __FILE__, once_line));
}
END_TEST

static void repeat_while_muted(void)
{
	repeat_once();
	for (int i = 0; i < 4; i++)
		two_in(HOUR_MS);
	tgp_log_configure("gc::none");
	once();
	two_in(HOUR_MS);
}

START_TEST(muted_statement_uses_up_nothing_and_holds_nothing_back)
{
	ck_assert_str_eq(run_function(repeat_while_muted).out, "once 1\nlimited 2\n");
}
END_TEST

START_TEST(each_site_has_its_own_once)
{
#define TWICE(statement) statement statement
	configure("gc:out:none");
	TWICE(tgp_log_once(TGP_LEVEL_INFO, "gc", "same line");)
	assert_file("out", "same line\nsame line\n");
}
END_TEST

/* A period of 0 is always over. */
static void pass_the_limit_twice(void)
{
	for (int i = 0; i < 5; i++)
		two_in(HOUR_MS);
	two_in(0);
	two_in(HOUR_MS);
	two_in(HOUR_MS);
}

START_TEST(each_held_back_message_is_reported_once)
{
	configure("gc::none");

	const char *out = run_function(pass_the_limit_twice).out;

	assert_matches(out, "^limited 1\nlimited 2\nlimited 3 \\[3 messages held back]\nlimited 4\n"
			    ".*limit_test.c:[0-9]+: \\[1 message held back]$");
	ck_assert_uint_eq(count_occurrences(out, "\n"), 5);
}
END_TEST

static int64_t now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

START_TEST(statement_speaks_again_when_its_period_is_over)
{
	int64_t start = now_ms();
	int calls = 0;

	configure("gc:out:none");
	for (; evaluated < 2; calls++)
		tgp_log_limited(TGP_LEVEL_INFO, "gc", 1, 20, "%d", ++evaluated);
	ck_assert_int_ge(now_ms() - start, 20);
	if (calls > 2)
		assert_contains(read_file("out"), format_text("1\n2 [%d message", calls - 2));
}
END_TEST

static void hold_back_at_two_levels(void)
{
	for (int level = TGP_LEVEL_DEBUG; level >= TGP_LEVEL_INFO; level -= 10)
		tgp_log_limited(level, "gc", 0, 0, "never");
}

START_TEST(count_at_exit_has_the_most_severe_level_held_back)
{
	configure("gc=debug::level");
	assert_matches(run_function(hold_back_at_two_levels).out,
		       "^\\[info] .*: \\[2 messages held back]$");
}
END_TEST

START_TEST(forked_child_reports_only_its_own_count)
{
	capture_streams();
	configure("gc::none");
	repeat_once();
	ck_assert_str_eq(run_function(once).out,
			 format_text("%s:%d: [1 message held back]\n", __FILE__, once_line));
}
END_TEST

static void *repeat_both(void *unused)
{
	for (int i = 0; i < REPEATS; i++) {
		tgp_log_once(TGP_LEVEL_INFO, "gc", "once");
		tgp_log_limited(TGP_LEVEL_INFO, "gc", 100, HOUR_MS, "limited");
	}
	return unused;
}

static void repeat_in_threads(void)
{
	pthread_t threads[THREADS];

	for (int i = 0; i < THREADS; i++)
		pthread_create(&threads[i], NULL, repeat_both, NULL);
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
}

START_TEST(threads_share_one_limit_and_lose_no_count)
{
	long held_back = 0;

	configure("gc::none");

	const char *out = run_function(repeat_in_threads).out;

	ck_assert_uint_eq(count_occurrences(out, "once"), 1);
	ck_assert_uint_eq(count_occurrences(out, "limited"), 100);
	while ((out = strchr(out, '[')))
		held_back += strtol(++out, NULL, 10);
	ck_assert_int_eq(held_back, 2 * THREADS * REPEATS - 101);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, repeats_of_a_once_only_statement_are_counted_at_exit);
	tcase_add_test(tests, muted_statement_uses_up_nothing_and_holds_nothing_back);
	tcase_add_test(tests, each_site_has_its_own_once);
	tcase_add_test(tests, each_held_back_message_is_reported_once);
	tcase_add_test(tests, statement_speaks_again_when_its_period_is_over);
	tcase_add_test(tests, count_at_exit_has_the_most_severe_level_held_back);
	tcase_add_test(tests, forked_child_reports_only_its_own_count);
	tcase_add_test(tests, threads_share_one_limit_and_lose_no_count);
}
