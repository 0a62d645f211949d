#include "../support/own_counters.h"

#include <limits.h>
#include <stdlib.h>

#define counterstat(...) run(build_path("counterstat"), __VA_ARGS__)

static void publish(void)
{
	PERF_COUNTER_ADD("a.hits", 5);
	PERF_GAUGE_SET("a.level", -7);
	for (int i = 0; i < 3; i++) {
		PERF_COUNTER_SCOPE("b");
	}
	pause_for_test();
}

static struct child latest;

static char *start_with(void (*body)(void))
{
	latest = spawn_function(body);
	ck_assert_pstr_eq(child_read_line(&latest), "paused");
	return format_text("%d", (int)latest.pid);
}

static char *start(void)
{
	return start_with(publish);
}

static struct outcome show_formula(const char *formula, const char *format)
{
	setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
	write_file("v.yaml", format_text("views: [{name: x, columns: [{title: T, formula: '%s'}, "
					 "{title: T, formula: absent}]}]",
					 formula));
	return counterstat("--views", "v.yaml", "-x", format, start());
}

START_TEST(rows_give_units_and_rates)
{
	char *out = counterstat("-r", start(), "1ms", "2").out;

	assert_matches(out, "^ *a.hits\\(/s\\) +a.level +b\\(calls/s\\) +b\\(ms/s\\)$");
	assert_matches(out, "^ +0.0 +-7 +0.0 +0.000$");
}
END_TEST

START_TEST(several_targets_add_up_or_stand_side_by_side)
{
	char *first = start(), *pids = format_text("%s,%s", first, start());

	ck_assert_str_eq(counterstat("--sum", "-snap", "-s", "a", pids).out,
			 "a.hits=10\na.level=-14\n");
	assert_matches(counterstat(pids).out, "^a.hits +5 +5$");
	assert_matches(counterstat(pids, "1ms", "1").out, format_text("^ *%s +5 +-7 +3 ", first));
	assert_contains(counterstat("--sum", pids, "absent").out, "could not be read: 1");
}
END_TEST

START_TEST(names_are_selected_and_ranked)
{
	char *pid = start();

	ck_assert_str_eq(counterstat("-name", "a", pid).out, "a.hits a.level \n5 -7 \n");
	assert_lacks(counterstat("-n", "2", pid).out, "a.level");
	assert_contains(counterstat("-s", "a.hit", pid).err, "no counter matches");
	ck_assert_int_eq(counterstat("-list", "-s", "*.h*,b", "-o", "names", pid).status, 0);
	ck_assert_str_eq(read_file("names"), "a.hits\nb\n");
}
END_TEST

START_TEST(formulas_are_evaluated_or_refused_with_a_position)
{
	assert_contains(show_formula("1 + count(b) * (a.hits - default(no, 1))", "--json").out,
			"{\"T\":13,\"T_2\":null}");
	assert_matches(show_formula("0 / 0", "-t").out, "[0-9] +- +-$");
	assert_contains(show_formula("a.hits / 2", "--csv").out, ",2,\r\n");
	assert_contains(show_formula("1 + * 2", "-t").err, "in column 'T', at position 5");
}
END_TEST

START_TEST(a_target_named_twice_counts_once)
{
	char *pid = start();

	ck_assert_int_eq(counterstat("--save", "a b", pid).status, 0);
	ck_assert_str_eq(
		counterstat("--sum", "-snap", "-s", "a.hits", "a b", "./a b", "file:a%20b").out,
		"a.hits=5\n");
	ck_assert_str_eq(
		counterstat("--sum", "-snap", "-s", "a.hits", format_text("%s,0%s", pid, pid)).out,
		"a.hits=5\n");
}
END_TEST

static void publish_timers(void)
{
	for (int i = 0; i < 100; i++) {
		PERF_HISTOGRAM_SCOPE("often");
	}
	{
		PERF_HISTOGRAM_SCOPE("slow");
		spend_ms(50);
	}
	pause_for_test();
}

START_TEST(each_key_ranks_by_its_own_measure)
{
	static const char *const firsts[][2] = {
		{ "name", "often" }, { "value", "often" }, { "COUNT", "often" },
		{ "total", "slow" }, { "self", "slow" },   { "average", "slow" },
		{ "max", "slow" },   { "p50", "slow" },	   { "p90", "slow" },
		{ "p99", "slow" },
	};
	char *pid = start_with(publish_timers);

	for (size_t i = 0; i < LENGTH(firsts); i++)
		assert_matches(counterstat("--sort", firsts[i][0], pid).out,
			       format_text("^Name .*\n%s ", firsts[i][1]));
	ck_assert_int_eq(counterstat("--sort", "size", pid).status, 2);
}
END_TEST

START_TEST(sum_merges_histograms)
{
	char *first = start_with(publish_timers);
	char *pids = format_text("%s,%s", first, start_with(publish_timers));
	char *out = counterstat("--sum", "--prometheus", pids).out;

	assert_matches(out, "^perf_often_duration_seconds_count.* 200$");
	assert_matches(out, "^perf_slow_duration_seconds_bucket.*le=\"0.033554432\"} 0$");
	assert_matches(out, "^perf_slow_duration_seconds_bucket.*le=\"68.719476736\"} 2$");
	assert_matches(counterstat("--sum", pids).out, "^Totals, running for .*\n.* p99$");
}
END_TEST

// NOLINTNEXTLINE(misc-no-recursion): past the depth that is timed
static NOINLINE void recurse(int depth)
{
	PERF_COUNTER_SCOPE("deep");

	if (depth > 1)
		recurse(depth - 1);
}

static void publish_inexact_timers(void)
{
	uint64_t mark = tgp_scope_mark();

	(void)PERF_SCOPE_BEGIN("left");
	tgp_scope_unwind(mark);
	recurse(1024 + 6);
	pause_for_test();
}

START_TEST(every_layout_shows_abandoned_and_untimed_calls)
{
	char *pid = start_with(publish_inexact_timers);
	char *rows = counterstat(pid, "1", "1").out, *ranking = counterstat("-n9", pid).out;
	char *beside = counterstat(format_text("%s,%s", pid, start())).out;
	char *snap = counterstat("-snap", pid).out;

	assert_matches(rows, "deep\\(untimed\\) .* left\\(abandoned\\)\n +1030 +[0-9.]+ +6 .* 1$");
	assert_matches(ranking, "^deep .*\\(6 untimed\\)\nleft .*\\(1 abandoned\\)$");
	assert_matches(beside, "^deep \\(untimed\\) +6 +-$");
	assert_matches(beside, "^left \\(abandoned\\) +1 +-$");
	assert_contains(snap, "deep:untimed=6\n");
	assert_contains(snap, "left:abandoned=1\n");
}
END_TEST

START_TEST(table_gives_rates_and_snap_gives_kinds)
{
	char *pid = start();
	char *tables = counterstat("--table", "--rate", pid, "1", "2").out;
	char *snap = counterstat("-snap", "-v", pid).out;

	ck_assert_uint_eq(count_occurrences(tables, "Process "), 2);
	assert_matches(tables, "^a.hits +0.0/s .*\na.level +-7 ");
	assert_contains(snap, "a.hits=5 None Monotonic Supported\n");
	assert_contains(snap, "a.level=-7 None Variable Supported\n");
	assert_matches(snap, "^b:total_ns=[0-9]+ Ticks Monotonic Supported$");
}
END_TEST

START_TEST(users_own_views_are_found_and_give_rates)
{
	ck_assert_int_eq(run("mkdir", "-p", "config/tagperf").status, 0);
	setenv("XDG_CONFIG_HOME", realpath("config", (char[PATH_MAX]){ 0 }), 1);
	write_file("config/tagperf/views.yaml",
		   "views: [{name: mine, description: Hits, columns: ["
		   "{title: R, formula: rate(a.hits) * uptime}, {title: N, formula: a.hits}]}]");
	assert_matches(counterstat("-options").out, "^-gcutil\n(.*\n)*-mine$");
	assert_matches(counterstat("-options", "-v").out, "^-mine +Hits$");
	assert_matches(counterstat("-mine", start(), "1", "3").out, "^ +5 +5\n +0 +5\n +0 +5$");
}
END_TEST

START_TEST(copy_of_hsperfdata_is_not_called_a_sum)
{
	ck_assert_int_eq(counterstat("--hsperfdata", "-o", "copy", start()).status, 0);
	assert_matches(counterstat("copy").out, "^Process of unknown pid, saved ");
}
END_TEST

START_TEST(empty_directory_is_pointed_out)
{
	assert_contains(counterstat(".").err, "found no process's counters");
}
END_TEST

START_TEST(file_behind_standard_output_is_not_replaced)
{
	write_file("log", "earlier\n");
	run("sh", "-c", "\"$0\" -list -s b -o /dev/stdout \"$1\" >>log", build_path("counterstat"),
	    start());
	ck_assert_str_eq(read_file("log"), "earlier\nb\n");
}
END_TEST

START_TEST(long_series_of_a_view_stays_right)
{
	write_file("v.yaml", "views: [{name: x, columns: [{title: T, formula: a.hits}]}]");
	ck_assert_uint_eq(
		count_occurrences(counterstat("--views", "v.yaml", "-x", start(), "1", "50").out,
				  " 5\n"),
		50);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, empty_directory_is_pointed_out);
	tcase_add_test(tests, file_behind_standard_output_is_not_replaced);
	tcase_add_test(tests, long_series_of_a_view_stays_right);
	tcase_add_test(tests, each_key_ranks_by_its_own_measure);
	tcase_add_test(tests, sum_merges_histograms);
	tcase_add_test(tests, every_layout_shows_abandoned_and_untimed_calls);
	tcase_add_test(tests, table_gives_rates_and_snap_gives_kinds);
	tcase_add_test(tests, users_own_views_are_found_and_give_rates);
	tcase_add_test(tests, copy_of_hsperfdata_is_not_called_a_sum);
	tcase_add_test(tests, a_target_named_twice_counts_once);
	tcase_add_test(tests, rows_give_units_and_rates);
	tcase_add_test(tests, several_targets_add_up_or_stand_side_by_side);
	tcase_add_test(tests, names_are_selected_and_ranked);
	tcase_add_test(tests, formulas_are_evaluated_or_refused_with_a_position);
}
