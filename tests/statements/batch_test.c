/* Lines that are written together. */
#include "../log/helpers.h"
#include <pthread.h>

#define MIB (1 << 20)
#define THREADS 4
#define BATCHES 300
#define LINES 10

static void log_mixed_levels(void)
{
	TGP_LOG_BATCH(batch, "gc");

	tgp_batch_log(batch, TGP_LEVEL_DEBUG, "d");
	tgp_batch_log(batch, TGP_LEVEL_INFO, "i%d\ni%d", 1, 2);
	tgp_batch_log(batch, TGP_LEVEL_TRACE, "t");
	tgp_batch_log(batch, TGP_LEVEL_WARNING, "w");
	tgp_batch_log(batch, TGP_LEVEL_DEBUG, "%s", "");
}

START_TEST(each_output_gets_the_lines_that_it_takes_at_their_own_levels)
{
	configure("disable");
	configure("gc=trace:trace:none");
	configure("gc=debug:debug:level:foldmultilines=true");
	configure("gc=info:info:level");
	configure("gc=error:error");
	log_mixed_levels();
	assert_file("trace", "d\ni1\ni2\nt\nw\n\n");
	assert_file("debug", "[debug] d\n[info ] i1\n[info ] i2\n[warning] w\n[debug  ] \n");
	assert_file("info", "[info] i1\n[info] i2\n[warning] w\n");
	assert_file("error", "");
}
END_TEST

START_TEST(json_gives_each_line_its_own_level)
{
	configure("disable");
	configure("gc:out:level:format=json");
	log_mixed_levels();
	assert_matches(read_file("out"), "\"info\".*\"i2\".*\n.*\"warning\".*\"w\"");
}
END_TEST

START_TEST(only_the_warnings_of_a_batch_are_logged_by_default)
{
	struct outcome outcome = run_function(log_mixed_levels);

	ck_assert_str_eq(outcome.out, "");
	assert_matches(outcome.err, "\\[warning]\\[gc] w$");
	ck_assert_uint_eq(count_occurrences(outcome.err, "\n"), 1);
}
END_TEST

START_TEST(muted_line_of_a_batch_skips_its_arguments)
{
	int evaluated = 0;

	configure("gc:out:none");
	{
		TGP_LOG_BATCH(batch, "gc");
		TGP_TAGSET_BATCH(by_handle, tagset("gc"));
		TGP_TAGSET_BATCH(no_handle, NULL);

		tgp_batch_log(batch, TGP_LEVEL_DEBUG, "%d", ++evaluated);
		tgp_batch_log(batch, TGP_LEVEL_OFF, "%d", ++evaluated);
		tgp_batch_log(by_handle, TGP_LEVEL_DEBUG, "%d", ++evaluated);
		tgp_batch_log(no_handle, TGP_LEVEL_ERROR, "%d", ++evaluated);
		tgp_batch_log(NULL, TGP_LEVEL_ERROR, "%d", ++evaluated);
		tgp_batch_log(by_handle, TGP_LEVEL_INFO, "%d", ++evaluated);
	}
	assert_file("out", "1\n");
}
END_TEST

static void return_early(bool early)
{
	TGP_LOG_BATCH(batch, "gc");

	tgp_batch_log(batch, TGP_LEVEL_INFO, "%m");
	tgp_info("gc", "a plain statement");
	if (early)
		return;
	tgp_batch_log(batch, TGP_LEVEL_INFO, "late");
}

START_TEST(batch_is_written_when_its_block_is_left_and_keeps_errno)
{
	configure("gc:out:none");
	errno = EDOM;
	return_early(true);

	int error = errno;

	ck_assert_int_eq(error, EDOM);
	assert_file("out", format_text("a plain statement\n%s\n", strerror(EDOM)));
}
END_TEST

START_TEST(full_batch_tells_each_output_what_it_left_out)
{
	const char *kib = repeated("x", 1023);

	cap_resources(64);
	configure("gc=debug:debug:none");
	configure("gc=info:info:none");
	{
		TGP_LOG_BATCH(batch, "gc");

		for (int i = 0; i < 1024 + 3; i++)
			tgp_batch_log(batch, TGP_LEVEL_DEBUG, "%s", kib);
		tgp_batch_log(batch, TGP_LEVEL_INFO, "late");
	}
	assert_file("info", "[batch truncated: 1 info message left out]\n");
	ck_assert_str_eq(read_file("debug") + MIB,
			 "[batch truncated: 1 info message left out]\n"
			 "[batch truncated: 3 debug messages left out]\n");
	ck_assert_uint_eq(lost_lines(), 4);
}
END_TEST

START_TEST(long_line_of_a_batch_is_cut_like_a_message)
{
	configure("gc:out:none");
	{
		TGP_LOG_BATCH(batch, "gc");

		tgp_batch_log(batch, TGP_LEVEL_INFO, "1");
		tgp_batch_log(batch, TGP_LEVEL_INFO, "%s", repeated("x", MIB + 1));
	}
	ck_assert_str_eq(read_file("out") + 1 + MIB, "x [truncated from 1048577 bytes]\n");
}
END_TEST

static void *log_batches(void *letter)
{
	for (int i = 0; i < BATCHES; i++) {
		TGP_LOG_BATCH(batch, "gc");

		for (int line = 0; line < LINES; line++)
			tgp_batch_log(batch, line % 2 ? TGP_LEVEL_DEBUG : TGP_LEVEL_INFO, "%c",
				      *(char *)letter);
	}
	return NULL;
}

static void assert_runs_of(size_t lines, const char *path)
{
	const char *text = read_file(path);

	ck_assert_uint_eq(strlen(text), 2 * lines * BATCHES * THREADS);
	for (size_t line = 0; line < lines * BATCHES * THREADS; line++)
		if (text[2 * line] != text[2 * (line - line % lines)])
			ck_abort_msg("line %zu of %s is another thread's", line, path);
}

START_TEST(batches_of_several_threads_do_not_interleave)
{
	static char letters[] = "abcd";
	pthread_t threads[THREADS];

	configure("gc=debug:debug:none");
	configure("gc=info:info:none");
	for (int i = 0; i < THREADS; i++)
		ck_assert_int_eq(pthread_create(&threads[i], NULL, log_batches, &letters[i]), 0);
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	assert_runs_of(LINES, "debug");
	assert_runs_of(LINES / 2, "info");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, each_output_gets_the_lines_that_it_takes_at_their_own_levels);
	tcase_add_test(tests, json_gives_each_line_its_own_level);
	tcase_add_test(tests, only_the_warnings_of_a_batch_are_logged_by_default);
	tcase_add_test(tests, muted_line_of_a_batch_skips_its_arguments);
	tcase_add_test(tests, batch_is_written_when_its_block_is_left_and_keeps_errno);
	tcase_add_test(tests, full_batch_tells_each_output_what_it_left_out);
	tcase_add_test(tests, long_line_of_a_batch_is_cut_like_a_message);
	tcase_add_test(tests, batches_of_several_threads_do_not_interleave);
}
