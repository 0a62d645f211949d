/* Help, hints and refusals, and the grammar where open tags make it differ from the JVM's. */
#include "helpers.h"

TGP_LOG_DECLARE("gc", "Collections");
TGP_LOG_DECLARE("gc+age", "100% \"old\" objects \\ {a|b} caf\u00e9"
			  "\033[2J");
TGP_LOG_DECLARE("gc+heap", "");
TGP_LOG_DECLARE("safepoint", "Pauses");

void never_called(void);

void never_called(void)
{
	tgp_trace("class+load", "unseen");
}

START_TEST(help_lists_tag_sets_before_their_first_use)
{
	capture_streams();
	ck_assert_int_eq(tgp_tagset_register("script", "Made at run time", NULL), 0);
	ck_assert_int_eq(tgp_tagset_register("script", "Too late", NULL), 0);
	ck_assert_int_eq(tgp_log_configure("help"), 1);
	assert_contains(captured_stdout(), "Usage: -Xlog");
	assert_contains(captured_stdout(), "\n  age, class, gc, heap, initcounters, load, ");
	assert_matches(captured_stdout(), "^  class\\+load\n  gc +Collections\n  gc\\+age ");
	assert_contains(captured_stdout(), "100% \"old\" objects \\ {a|b} caf\u00e9\\x1b[2J\n");
	assert_matches(captured_stdout(), "^  gc\\+heap$");
	assert_matches(captured_stdout(), "^  script +Made at run time$");
	ck_assert_str_eq(captured_stderr(), "");
}
END_TEST

START_TEST(logging_tag_describes_the_configuration_after_start_up)
{
	char *argv[] = { format_text("program"), format_text("-Xlog:logging=debug::none"),
			 format_text("-Xlog:gc*=debug,heap+gc=off:b:time:filecount=2,filesize=1m"),
			 NULL };
	int argc = 3;

	capture_streams();
	ck_assert_int_eq(tgp_init(&argc, argv, 0), 0);
	assert_contains(captured_stdout(), "Described tag sets:\n gc: Collections\n");
	assert_contains(captured_stdout(), "Available tag sets: class+load, gc, gc+age, gc+heap, ");
	ck_assert_str_eq(strstr(captured_stdout(), "Log output configuration:"),
			 "Log output configuration:\n"
			 " #0: stdout all=warning,logging=debug none foldmultilines=false\n"
			 " #1: stderr all=off uptime,level,tags foldmultilines=false\n"
			 " #2: file=b all=off,gc*=debug,heap+gc=off time "
			 "foldmultilines=false,filecount=2,filesize=1024K\n");
}
END_TEST

static const char *const unmatched[][2] = {
	{ "age", "selection: age. Did you mean any of the following? age* gc+age\n" },
	{ "heap+age*", "selection: heap+age*. Did you mean any of the following? gc+" },
	{ "gc+safepoint", "following? gc* safepoint gc+" },
	{ "safepont", "selection: safepont. Unknown tag 'safepont'. Did you mean 'safepoint'?\n" },
	{ "gc+zzz=off", "selection: gc+zzz. Unknown tag 'zzz'.\n" },
	{ "asyncio", "Unknown tag 'asyncio'.\n" },
};

START_TEST(unmatched_selection_warns_with_a_hint)
{
	capture_streams();
	configure(unmatched[_i][0]);
	assert_contains(captured_stderr(), "[warning][logging] No tag set matches selection: ");
	assert_contains(captured_stderr(), unmatched[_i][1]);
	ck_assert_int_eq(tgp_log_check_selections(), 0);
}
END_TEST

START_TEST(deferred_check_waits_for_late_tag_sets)
{
	capture_streams();
	ck_assert_int_eq(init_with("-Xlog:plugin*,missing,gc", TGP_DEFER_CHECK | TGP_STRICT), 0);
	ck_assert_str_eq(captured_stderr(), "");
	tagset("plugin+load");
	ck_assert_int_eq(tgp_log_check_selections(), 1);
	ck_assert_int_eq(tgp_log_check_selections(), 0);
	ck_assert_uint_eq(count_occurrences(captured_stderr(), "No tag set matches"), 1);
	assert_contains(captured_stderr(), "selection: missing.");
}
END_TEST

START_TEST(strict_lasts_beyond_start_up)
{
	capture_streams();
	ck_assert_int_eq(init_with("-Xlog:class+load", TGP_STRICT), 0);
	ck_assert_int_eq(tgp_log_configure("clas"), -EINVAL);
	assert_contains(captured_stderr(),
			"Invalid tag 'clas' in log selection. Did you mean 'class'?\n");
}
END_TEST

static const char *const refused[][2] = {
	{ "gc=warn", "Invalid level 'warn' in log selection. Did you mean 'warning'?" },
	{ "ALL", "Invalid tag 'ALL'" },
	{ "g\033[2Jc\n", "Invalid tag 'g\\x1b[2Jc\\x0a'" },
	{ "gc:out:pid,%n", "Invalid decorator '%n'." },
	{ "gc:#99999999999999999999", "Invalid output index '#99999999999999999999'" },
	{ "gc:out::filecount", "Invalid option 'filecount' for log output (file=out)." },
	{ "gc:out::filesize=", "filesize must be in range" },
	{ "gc:out::filesize=0x", "filesize must be in range" },
	{ "gc:out::filesize=1mb", "filesize must be in range" },
	{ "async:fast", "Invalid async mode 'fast'" },
	{ NULL, "the text is NULL" },
};

START_TEST(refusal_reaches_stderr_even_when_disabled_and_changes_nothing)
{
	capture_streams();
	configure("disable");
	ck_assert_int_eq(tgp_log_configure(refused[_i][0]), -EINVAL);
	assert_contains(captured_stderr(), refused[_i][1]);
	assert_lacks(captured_stderr(), "\033");
	ck_assert_str_eq(captured_stdout(), "");
	ck_assert(!tgp_tagset_enabled(tagset("gc"), TGP_LEVEL_ERROR));
	assert_no_file("out");
}
END_TEST

START_TEST(overlong_words_are_refused_briefly)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure(repeated("a", 100000)), -EINVAL);
	ck_assert_int_eq(tgp_log_configure(format_text("gc:%s", repeated("a", 100000))),
			 -ENAMETOOLONG);
	ck_assert_int_eq(tgp_log_configure(format_text("gc:%s", repeated("a", 4090))),
			 -ENAMETOOLONG);
	ck_assert_uint_lt(strlen(captured_stderr()), 4000);
}
END_TEST

START_TEST(xloggc_is_an_old_spelling)
{
	capture_streams();
	ck_assert_int_eq(init_with("-Xloggc:a:b.log", 0), 0);
	tgp_info("gc", "pause");
	assert_contains(captured_stderr(), "-Xloggc is deprecated");
	assert_contains(read_file("a:b.log"), "[info][gc] pause\n");
}
END_TEST

START_TEST(file_is_closed_once_no_tag_set_could_reach_it)
{
	capture_streams();
	configure("future+x,gc+heap*:out");
	configure("gc*=off,future=off:#2");
	configure("future*=off:#2");
	ck_assert_int_eq(tgp_log_configure("gc:#2"), -EINVAL);
}
END_TEST

START_TEST(outputs_beyond_the_limit_are_refused)
{
	cap_resources(64);
	capture_streams();
	for (int i = 2; i < 64; i++)
		configure(format_text("gc:out%d:none", i));
	ck_assert_int_eq(tgp_log_configure("gc:extra"), -ENOSPC);
	assert_contains(captured_stderr(), "more than 64 log outputs");
	configure("all=off:out7");
	configure("safepoint:extra:none");
	tgp_info("gc", "x");
	assert_file("out63", "x\n");
	assert_file("out7", "");
	assert_file("extra", "");
}
END_TEST

START_TEST(selections_beyond_the_limit_are_refused)
{
	char text[32];
	int count = 0, rc;

	cap_resources(64);
	capture_streams();
	configure("disable");
	do {
		snprintf(text, sizeof(text), "t%d", count);
		rc = tgp_log_configure(text);
	} while (rc == 0 && ++count <= 65536);
	ck_assert_int_eq(rc, -ENOSPC);
	ck_assert_int_eq(count, 65536);
	configure("t5=debug");
	ck_assert(tgp_tagset_enabled(tagset("t5"), TGP_LEVEL_DEBUG));
}
END_TEST

START_TEST(repeated_selections_replace_each_other)
{
	int failures = 0;

	for (int i = 0; i < 40000; i++)
		failures += tgp_log_configure("gc*=debug,age+gc=off,gc+age=trace") != 0;
	ck_assert_int_eq(failures, 0);
	configure("logging:out");
	assert_contains(read_file("out"), " #0: stdout all=warning,gc*=debug,gc+age=trace uptime");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, help_lists_tag_sets_before_their_first_use);
	tcase_add_test(tests, logging_tag_describes_the_configuration_after_start_up);
	tcase_add_loop_test(tests, unmatched_selection_warns_with_a_hint, 0, LENGTH(unmatched));
	tcase_add_test(tests, deferred_check_waits_for_late_tag_sets);
	tcase_add_test(tests, strict_lasts_beyond_start_up);
	tcase_add_loop_test(tests, refusal_reaches_stderr_even_when_disabled_and_changes_nothing, 0,
			    LENGTH(refused));
	tcase_add_test(tests, overlong_words_are_refused_briefly);
	tcase_add_test(tests, xloggc_is_an_old_spelling);
	tcase_add_test(tests, file_is_closed_once_no_tag_set_could_reach_it);
	tcase_add_test(tests, outputs_beyond_the_limit_are_refused);
	tcase_add_test(tests, selections_beyond_the_limit_are_refused);
	tcase_add_test(tests, repeated_selections_replace_each_other);
}
