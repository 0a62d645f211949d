#include "../support/own_counters.h"

#include <stdlib.h>
#include <unistd.h>

#define offers(...) \
	(setenv("PATH", format_text("%s:%s", build_path(""), getenv("PATH")), 1), \
	 run("bash", source_path("tests/top/complete.sh"), source_path("completion"), __VA_ARGS__) \
		 .out)

static void publish(void)
{
	PERF_COUNTER_INC("completed.disk.hits");
	PERF_COUNTER_INC("completed.total");
	pause_for_test();
}

static const char *start_target(void)
{
	static struct child target;

	target = spawn_function(publish);
	ck_assert_pstr_eq(child_read_line(&target), "paused");
	return format_text("%d", (int)target.pid);
}

START_TEST(options_views_and_keys_are_offered)
{
	ck_assert_str_eq(offers("counterstat", "--prom"), "--prometheus\n");
	ck_assert_str_eq(offers("counterstat", "-sn"), "-snap\n");
	ck_assert_str_eq(offers("counterstat", "--sort", "av"), "average\n");
	ck_assert_str_eq(offers("counterstat", "-gcu"), "-gcutil\n");
	ck_assert_str_eq(offers("counterstat", "--view", "gcu"), "gcutil\n");
}
END_TEST

START_TEST(pids_are_offered_also_after_a_comma)
{
	const char *pid = start_target();

	assert_matches(offers("counterstat", ""), format_text("^%s$", pid));
	assert_matches(offers("counterstat", "1,"), format_text("^1,%s$", pid));
}
END_TEST

START_TEST(names_are_offered_a_segment_at_a_time)
{
	const char *pid = start_target();

	ck_assert_str_eq(offers("counterstat", pid, "-s", "compl"), "completed.\n");
	ck_assert_str_eq(offers("counterstat", pid, "--select", "a,completed."),
			 "a,completed.disk.\na,completed.total\n");
	ck_assert_str_eq(offers("counterstat", "-s", "completed.t"), "completed.total\n");
}
END_TEST

START_TEST(files_and_commands_are_offered)
{
	write_file("run.profile", "");
	assert_matches(offers("counterstat", "run."), "^run.profile$");
	assert_matches(offers("counterstat", "--", "unam"), "^uname$");
}
END_TEST

START_TEST(words_stay_text)
{
	offers("counterstat", "$(touch ran)", "--views", "`touch ran`", "-s", "$(touch ran)");
	offers("counterstat", "--views", "$(touch ran)", "-");
	offers("tagperf", "$(touch ran)", "--");
	ck_assert_int_eq(access("ran", F_OK), -1);
}
END_TEST

START_TEST(tagperf_offers_its_commands_and_their_options)
{
	ck_assert_str_eq(offers("tagperf", "ser"), "serve\n");
	ck_assert_str_eq(offers("tagperf", "serve", "--lis"), "--listen\n");
	ck_assert_str_eq(offers("tagperf", "export", "--format", "pp"), "pprof\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, options_views_and_keys_are_offered);
	tcase_add_test(tests, pids_are_offered_also_after_a_comma);
	tcase_add_test(tests, names_are_offered_a_segment_at_a_time);
	tcase_add_test(tests, files_and_commands_are_offered);
	tcase_add_test(tests, words_stay_text);
	tcase_add_test(tests, tagperf_offers_its_commands_and_their_options);
}
