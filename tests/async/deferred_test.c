/* A statement's arguments are captured when it runs, and formatted later. */
#include "../support/own_counters.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static bool background_is_held;

static void wait_at_gate(const struct tgp_log_record *record, void *context)
{
	(void)record, (void)context;
	__atomic_store_n(&background_is_held, true, __ATOMIC_RELEASE);
	pthread_mutex_lock(&gate);
	pthread_mutex_unlock(&gate);
}

/* Nothing is formatted until written() opens the gate. */
static void hold_the_background_thread(void)
{
	ck_assert_int_eq(tgp_log_callback_register("gate", wait_at_gate, NULL), 0);
	ck_assert_int_eq(tgp_log_configure("gate:callback=gate::async=stall"), 0);
	ck_assert_int_eq(tgp_log_configure("gc:a.log:none:async=stall"), 0);
	/* After a round, statements take the fast path. */
	ck_assert_int_eq(tgp_log_flush(), 0);
	pthread_mutex_lock(&gate);
	tgp_info("gate", "wait");
	while (!__atomic_load_n(&background_is_held, __ATOMIC_ACQUIRE))
		sched_yield();
}

static char *written(void)
{
	ck_assert_str_eq(read_file("a.log"), "");
	pthread_mutex_unlock(&gate);
	ck_assert_int_eq(tgp_log_flush(), 0);
	return read_file("a.log");
}

/* A site's first line can take another path than the rest, so each one runs twice. */
#define TWICE for (int round = 0; round < 2; round++)

START_TEST(every_kind_of_argument_is_kept)
{
	hold_the_background_thread();
	TWICE tgp_info("gc", "%d %u %lld %zx %c %5.2f %-4s| %*d %hhd %% %g", -1, 4000000000u,
		       -5000000000LL, (size_t)255, 'x', 3.14159, "ab", 4, 7, (char)-3, 1e100);
	ck_assert_uint_eq(
		count_occurrences(written(),
				  "-1 4000000000 -5000000000 ff x  3.14 ab  |    7 -3 % 1e+100\n"),
		2);
}
END_TEST

START_TEST(any_number_of_arguments_is_kept)
{
	static const char lines[] = "none\n1\na 2\n1 b 3.5\na b c d\n1 2 3 4 e\na 2 3 4 5 6 7 h\n"
				    "1 2 3 4 5 6 7 8 i\n";

	hold_the_background_thread();
	TWICE
	{
		tgp_info("gc", "none");
		tgp_info("gc", "%d", 1);
		tgp_info("gc", "%s %d", "a", 2);
		tgp_info("gc", "%d %s %g", 1, "b", 3.5);
		tgp_info("gc", "%s %s %s %s", "a", "b", "c", "d");
		tgp_info("gc", "%d %d %d %d %s", 1, 2, 3, 4, "e");
		tgp_info("gc", "%s %d %d %d %d %d %d %s", "a", 2, 3, 4, 5, 6, 7, "h");
		tgp_info("gc", "%d %d %d %d %d %d %d %d %s", 1, 2, 3, 4, 5, 6, 7, 8, "i");
	}
	ck_assert_str_eq(written(), format_text("%s%s", lines, lines));
}
END_TEST

START_TEST(one_site_logs_at_each_of_its_levels)
{
	static const int levels[] = { TGP_LEVEL_INFO, TGP_LEVEL_ERROR,	    TGP_LEVEL_DEBUG,
				      TGP_LEVEL_OFF,  TGP_LEVEL_INFO + 256, TGP_LEVEL_INFO - 256,
				      TGP_LEVEL_INFO };

	ck_assert_int_eq(tgp_log_configure("os=error:errors.log:none:async=stall"), 0);
	ck_assert_int_eq(tgp_log_configure("os:all.log:level:async=stall"), 0);
	capture_streams();
	for (size_t i = 0; i < LENGTH(levels); i++) {
		tgp_log(levels[i], "os", "%zu", i);
		tgp_log_flush();
	}
	ck_assert_str_eq(read_file("errors.log"), "1\n");
	ck_assert_str_eq(read_file("all.log"), "[info] 0\n[error] 1\n[info ] 6\n");
}
END_TEST

START_TEST(strings_are_copied)
{
	char text[200], *expected = format_text("%s", "");

	hold_the_background_thread();
	for (size_t length = 0; length < 40; length++) {
		memset(text, (int)('A' + length), length);
		text[length] = '\0';
		tgp_info("gc", "<%s> <%s> %zu", text, text + length / 2, length);
		expected =
			format_text("%s<%s> <%s> %zu\n", expected, text, text + length / 2, length);
		memset(text, '!', sizeof(text));
	}
	ck_assert_str_eq(written(), expected);
}
END_TEST

/* Return: the last @length bytes before a page that cannot be read. */
static char *at_the_edge(const char *bytes, size_t length)
{
	size_t page = (size_t)getpagesize();
	char *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	ck_assert_int_eq(mprotect(pages + page, page, PROT_NONE), 0);
	return memcpy(pages + page - length, bytes, length);
}

START_TEST(nothing_is_read_that_printf_would_not_read)
{
	char *unterminated = at_the_edge("abc", 3), *terminated = at_the_edge("xy", 3);
	char *unreadable = unterminated + 3;
	const char *volatile null = NULL;

	hold_the_background_thread();
	TWICE tgp_info("gc", "%.*s %.3s %.0s%s %.*s %p %s", 3, unterminated, unterminated,
		       unreadable, terminated, -1, terminated, unreadable, null);
	ck_assert_uint_eq(
		count_occurrences(written(), format_text("abc abc xy xy %p (null)\n", unreadable)),
		2);
}
END_TEST

START_TEST(errno_is_the_callers)
{
	int kept = 0;

	hold_the_background_thread();
	TWICE
	{
		errno = EXDEV;
		tgp_info("gc", "%m");
		kept += errno == EXDEV;
		errno = 0;
	}
	ck_assert_int_eq(kept, 2);
	ck_assert_uint_eq(count_occurrences(written(), strerror(EXDEV)), 2);
}
END_TEST

START_TEST(rare_formats_are_formatted_by_the_caller)
{
	hold_the_background_thread();
	TWICE tgp_info("gc", "%2$s %1$d", 1, "two");
	TWICE tgp_info("gc", "%Lg %ls", 1.5L, L"wide");
	ck_assert_str_eq(written(), "two 1\ntwo 1\n1.5 wide\n1.5 wide\n");
}
END_TEST

START_TEST(long_messages_keep_their_place_and_limit)
{
	static const int lengths[] = { 3000, 100000, 500000, 1 << 20 };
	char *expected = format_text("%s", "");

	hold_the_background_thread();
	for (size_t i = 0; i < LENGTH(lengths); i++) {
		char *text = format_text("%*d", lengths[i], 1);

		tgp_info("gc", "%s", text);
		tgp_info("gc", "%zu", i);
		expected = format_text("%s%s\n%zu\n", expected, text, i);
	}
	TWICE tgp_info("gc", "%2000000d", 1);

	char *all = written();

	ck_assert(strncmp(all, expected, strlen(expected)) == 0);
	ck_assert_uint_eq(count_occurrences(all, "[truncated from 2000000 bytes]\n"), 2);
}
END_TEST

START_TEST(batches_and_handles_are_queued_in_order)
{
	struct tgp_tagset *tagset = NULL;

	capture_streams();
	hold_the_background_thread();
	tgp_tagset_register("gc", NULL, &tagset);
	tgp_tagset_log(tagset, TGP_LEVEL_INFO, "by handle");
	{
		TGP_LOG_BATCH(batch, "gc");
		tgp_batch_log(batch, TGP_LEVEL_INFO, "one");
		tgp_batch_log(batch, TGP_LEVEL_DEBUG, "muted");
		tgp_batch_log(batch, TGP_LEVEL_WARNING, "two");
	}
	tgp_info("gc", "last");
	ck_assert_str_eq(written(), "by handle\none\ntwo\nlast\n");
}
END_TEST

static int mute_at_two(int number)
{
	if (number == 2)
		ck_assert_int_eq(tgp_log_configure("gc=off:a.log:none"), 0);
	return number;
}

START_TEST(statement_that_is_muted_as_it_runs_goes_nowhere)
{
	ck_assert_int_eq(tgp_log_configure("gc,os:a.log:none:async=stall"), 0);
	for (int i = 0; i < 4; i++) {
		tgp_info("gc", "%d", mute_at_two(i));
		ck_assert_int_eq(tgp_log_flush(), 0);
	}
	tgp_info("os", "last");
	ck_assert_int_eq(tgp_log_flush(), 0);
	ck_assert_str_eq(read_file("a.log"), "0\n1\nlast\n");
}
END_TEST

START_TEST(line_has_the_callers_thread_time_and_place)
{
	const uint64_t tolerance_ns = 100000;

	ck_assert_int_eq(tgp_log_configure("os:b.log:timenanos,tid:async=drop,filecount=0"), 0);
	ck_assert_int_eq(tgp_log_configure("os:c.log::async=drop,format=json"), 0);
	TWICE
	{
		ck_assert_int_eq(truncate("b.log", 0), 0);

		uint64_t before_ns = monotonic_ns();

		tgp_info("os", "now");

		uint64_t after_ns = monotonic_ns();

		tgp_log_flush();

		uint64_t logged_ns = strtoull(read_file("b.log") + 1, NULL, 10);

		ck_assert_uint_ge(logged_ns + tolerance_ns, before_ns);
		ck_assert_uint_le(logged_ns, after_ns + tolerance_ns);
		assert_contains(read_file("b.log"), format_text("ns][%d] now", (int)gettid()));
	}
	ck_assert_uint_eq(count_occurrences(read_file("c.log"), "deferred_test.c"), 2);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, every_kind_of_argument_is_kept);
	tcase_add_test(tests, any_number_of_arguments_is_kept);
	tcase_add_test(tests, one_site_logs_at_each_of_its_levels);
	tcase_add_test(tests, strings_are_copied);
	tcase_add_test(tests, nothing_is_read_that_printf_would_not_read);
	tcase_add_test(tests, errno_is_the_callers);
	tcase_add_test(tests, rare_formats_are_formatted_by_the_caller);
	tcase_add_test(tests, long_messages_keep_their_place_and_limit);
	tcase_add_test(tests, batches_and_handles_are_queued_in_order);
	tcase_add_test(tests, statement_that_is_muted_as_it_runs_goes_nowhere);
	tcase_add_test(tests, line_has_the_callers_thread_time_and_place);
}
