#include "../support/own_counters.h"

#include <stdlib.h>
#include <string.h>

#define TIME " +[0-9.]+ (ns|us|ms|s)"

static void report_to_stdout(const char *level)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure(format_text("initcounters=%s::none", level)), 0);
}

static const char *below_the_heading(void)
{
	return strchr(captured_stdout(), '\n') + 1;
}

START_TEST(report_is_an_aligned_hierarchy)
{
	report_to_stdout("info");
	tgp_counter_register("class.bytes", TGP_UNIT_BYTES, NULL, NULL);
	PERF_COUNTER_ADD("class.bytes", 4096);
	PERF_COUNTER_ADD("class.link.errors", 12345678901);
	PERF_GAUGE_SET("heap", -5);
	PERF_GAUGE_SET("heap.old.free", 1);
	PERF_GAUGE_SET("heap.old.used", 2);
	PERF_STRING_SET("vm.name", "tiny\033[0m \xff\xc2\x9b \xc3\xa9");
	tgp_startup_done();
	assert_matches(captured_stdout(), "^At startup, after" TIME ":$");
	ck_assert_str_eq(below_the_heading(),
			 "Name                       Value\n"
			 "class\n"
			 "  class.bytes           4.00 KiB\n"
			 "  class.link.errors  12345678901\n"
			 "heap                          -5\n"
			 "  heap.old\n"
			 "    heap.old.free              1\n"
			 "    heap.old.used              2\n"
			 "vm.name              \"tiny\\x1b[0m \\xff\\xc2\\x9b \xc3\xa9\"\n");
}
END_TEST

static const struct {
	enum tgp_unit unit;
	int64_t value;
	const char *shown;
} amounts[] = {
	{ TGP_UNIT_NANOSECONDS, 0, "0 ns" },
	{ TGP_UNIT_NANOSECONDS, 999, "999 ns" },
	{ TGP_UNIT_NANOSECONDS, 1000, "1.00 us" },
	{ TGP_UNIT_NANOSECONDS, 9996, "10.0 us" },
	{ TGP_UNIT_NANOSECONDS, 999600, "1.00 ms" },
	{ TGP_UNIT_NANOSECONDS, -21349000, "-21.3 ms" },
	{ TGP_UNIT_NANOSECONDS, 86400000000000, "86400 s" },
	{ TGP_UNIT_BYTES, 1023, "1023 B" },
	{ TGP_UNIT_BYTES, 1075, "1.05 KiB" },
	{ TGP_UNIT_BYTES, INT64_MIN, "-8.00 EiB" },
	{ TGP_UNIT_EVENTS, INT64_MAX, "9223372036854775807" },
};

START_TEST(amounts_get_fitting_units)
{
	report_to_stdout("info");
	tgp_gauge_register("amount", amounts[_i].unit, NULL, NULL);
	PERF_GAUGE_SET("amount", amounts[_i].value);
	tgp_startup_done();
	assert_contains(below_the_heading(), format_text(" %s\n", amounts[_i].shown));
}
END_TEST

static void exit_with_main_open(void)
{
	PERF_COUNTER_SCOPE("main");
	for (int i = 0; i < 3; i++) {
		PERF_COUNTER_SCOPE_LABEL("load", "a.js");
	}
	exit(3);
}

START_TEST(exit_reports_open_scopes_with_no_call)
{
	ck_assert_int_eq(tgp_log_configure("initcounters::none"), 0);

	struct outcome child = run_function(exit_with_main_open);

	ck_assert_int_eq(child.status, 3);
	ck_assert_uint_eq(count_occurrences(child.out, "At exit, after "), 1);
	assert_matches(child.out, "^Name +Count +Total +Self +Average +Max$");
	assert_matches(child.out, "^load +3" TIME TIME TIME TIME "$");
	assert_matches(child.out, "^main +1" TIME TIME TIME TIME "  \\(1 still open\\)$");
	assert_lacks(child.out, "Call tree");
	tgp_log_configure("disable");
}
END_TEST

START_TEST(debug_level_adds_the_call_tree)
{
	ck_assert_int_eq(tgp_log_configure("initcounters=debug::level"), 0);
	assert_matches(run_function(exit_with_main_open).out,
		       "^\\[debug] .*Call tree\n"
		       "\\[debug] +1" TIME TIME TIME TIME "  main  \\(1 still open\\)\n"
		       "\\[debug] +3" TIME TIME TIME TIME "    load \\[a.js]$");
	tgp_log_configure("disable");
}
END_TEST

START_TEST(each_milestone_reports_and_is_kept)
{
	report_to_stdout("info");
	tgp_startup_done();
	tgp_startup_done();
	PERF_COUNTER_INC("a b");
	tgp_milestone("first\nrequest");
	ck_assert_uint_eq(count_occurrences(captured_stdout(), "At startup"), 1);
	assert_contains(captured_stdout(), "At first\\x0arequest, after");
	assert_contains(captured_stdout(), "Missing: names that were rejected: 1\n");

	const struct tgp_snapshot *snapshot = take_snapshot();

	ck_assert_uint_eq(snapshot->milestone_count, 2);
	ck_assert_str_eq(snapshot->milestones[0]->name, "startup");
	ck_assert_uint_lt(snapshot->milestones[0]->uptime_ns, snapshot->milestones[1]->uptime_ns);
	ck_assert_uint_le(snapshot->milestones[1]->uptime_ns, snapshot->uptime_ns);
}
END_TEST

START_TEST(milestones_beyond_the_limit_are_counted)
{
	cap_resources(64);
	for (int i = 0; i < 1030; i++)
		tgp_milestone("again");
	ck_assert_uint_eq(take_snapshot()->milestone_count, 1024);
	ck_assert_uint_eq(loss_now("dropped_milestones"), 6);
}
END_TEST

START_TEST(nothing_is_printed_unless_asked_for)
{
	struct outcome child = run_function(exit_with_main_open);

	ck_assert_str_eq(child.out, "");
	ck_assert_str_eq(child.err, "");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, report_is_an_aligned_hierarchy);
	tcase_add_loop_test(tests, amounts_get_fitting_units, 0, LENGTH(amounts));
	tcase_add_test(tests, exit_reports_open_scopes_with_no_call);
	tcase_add_test(tests, debug_level_adds_the_call_tree);
	tcase_add_test(tests, each_milestone_reports_and_is_kept);
	tcase_add_test(tests, milestones_beyond_the_limit_are_counted);
	tcase_add_test(tests, nothing_is_printed_unless_asked_for);
}
