#include "../support/own_counters.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int argc;
static char *argv[16];

/* @line is split at blanks. */
static int init_with(const char *line, unsigned int flags)
{
	char *rest = format_text("program %s", line);

	for (argc = 0; (argv[argc] = strsep(&rest, " "));)
		argc++;
	capture_streams();
	return tgp_init(&argc, argv, flags);
}

static char *arguments_left(void)
{
	char *text = argv[0];

	for (int i = 1; i < argc; i++)
		text = format_text("%s %s", text, argv[i]);
	ck_assert_ptr_null(argv[argc]);
	return text;
}

START_TEST(options_leave_argv_up_to_the_double_dash)
{
	ck_assert_int_eq(init_with("a -Xlog:gc -Xmx1g -Xperf:depth=9 b -- -Xlog:gc=trace", 0), 0);
	ck_assert_str_eq(arguments_left(), "program a -Xmx1g b -- -Xlog:gc=trace");
	ck_assert(tgp_log_enabled(TGP_LEVEL_INFO, "gc"));
	ck_assert(!tgp_log_enabled(TGP_LEVEL_TRACE, "gc"));
}
END_TEST

START_TEST(init_needs_no_arguments)
{
	ck_assert_int_eq(tgp_init(NULL, NULL, 0), 0);
	ck_assert_int_eq(tgp_sharing_status(), 0);
	ck_assert_int_eq(init_with("", 0x100), -EINVAL);
}
END_TEST

static const char *const bad_options[][2] = {
	{ "-Xperf", "a colon" },
	{ "-Xperf:", "the settings are" },
	{ "-Xperf:of", "the settings are" },
	{ "-Xperf:off,", "the settings are" },
	{ "-Xperf:depth", "the settings are" },
	{ "-Xperf:depth=", "depth must be" },
	{ "-Xperf:depth=0", "depth must be" },
	{ "-Xperf:depth=-1", "depth must be" },
	{ "-Xperf:depth=10k", "depth must be" },
	{ "-Xperf:off,depth=32769", "depth must be" },
	{ "-Xperf:depth=4294967297", "depth must be" },
	{ "-Xlog:gc=loud", "Invalid level 'loud'" },
};

START_TEST(bad_option_names_its_cause_and_changes_nothing)
{
	ck_assert_int_eq(init_with(bad_options[_i][0], 0), -EINVAL);
	assert_contains(captured_stderr(), bad_options[_i][0]);
	assert_contains(captured_stderr(), bad_options[_i][1]);
	ck_assert_str_eq(captured_stdout(), "");
	ck_assert_int_eq(argc, 2);
	ck_assert_int_eq(tgp_sharing_status(), 0);
}
END_TEST

START_TEST(help_ends_the_options)
{
	ck_assert_int_eq(init_with("-Xperf:help -Xperf:nonsense", 0), 1);
	assert_contains(captured_stdout(), "depth=N");
	ck_assert_str_eq(captured_stderr(), "");
}
END_TEST

START_TEST(off_counts_nothing_but_still_logs_startup_times)
{
	ck_assert_int_eq(init_with("-Xperf:off -Xlog:startuptime,initcounters", 0), 0);
	{
		PERF_STARTUP_SCOPE_LABEL("Genesis", "first");
		PERF_COUNTER_INC("counter");
		PERF_GAUGE_SET("gauge", 1);
		PERF_STRING_SET("string", "text");
	}
	tgp_startup_done();
	ck_assert_uint_eq(take_snapshot()->entry_count, 0);
	ck_assert_int_eq(tgp_sharing_status(), -ENOTSUP);
	assert_matches(captured_stdout(), "Genesis first, [0-9.]+ secs");
	assert_contains(captured_stdout(), "Counters are off");
}
END_TEST

static struct outcome run_host(const char *variable, const char *argument)
{
	setenv("TAGPERF_OPTIONS", variable, 1);
	return run(build_path("tests/runtime/host"), argument);
}

START_TEST(variable_reaches_constructors_and_needs_no_init)
{
	struct outcome host = run_host(" -Xlog:gc\t-Xlog:initcounters:\"my log.txt\"\r\n", NULL);

	ck_assert_int_eq(host.status, 0);
	ck_assert_str_eq(host.err, "");
	assert_contains(host.out, "in a constructor");
	assert_contains(host.out, "in a destructor");
	assert_matches(read_file("my log.txt"), "] steps +3$");
}
END_TEST

START_TEST(argv_comes_after_the_variable)
{
	struct outcome host = run_host("-Xlog:gc", "-Xlog:gc=off");

	assert_contains(host.out, "in a constructor");
	assert_lacks(host.out, "in main");
}
END_TEST

START_TEST(bad_options_in_the_variable_are_skipped)
{
	struct outcome host = run_host("-Xlog:gc=loud -Xperf:x verbose -Xlog:gc,gcheap", "go");

	ck_assert_int_eq(host.status, 0);
	assert_contains(host.out, "in main");
	assert_contains(host.err, "'loud'");
	assert_contains(host.err, "'-Xperf:x' in TAGPERF_OPTIONS");
	assert_contains(host.err, "'verbose' in TAGPERF_OPTIONS");
	assert_contains(host.err, "gcheap");
}
END_TEST

START_TEST(unknown_tag_in_the_variable_is_named_without_init_too)
{
	assert_contains(run_host("-Xlog:startuptim", NULL).err, "startuptime");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, options_leave_argv_up_to_the_double_dash);
	tcase_add_test(tests, init_needs_no_arguments);
	tcase_add_loop_test(tests, bad_option_names_its_cause_and_changes_nothing, 0,
			    LENGTH(bad_options));
	tcase_add_test(tests, help_ends_the_options);
	tcase_add_test(tests, off_counts_nothing_but_still_logs_startup_times);
	tcase_add_test(tests, variable_reaches_constructors_and_needs_no_init);
	tcase_add_test(tests, argv_comes_after_the_variable);
	tcase_add_test(tests, bad_options_in_the_variable_are_skipped);
	tcase_add_test(tests, unknown_tag_in_the_variable_is_named_without_init_too);
}
