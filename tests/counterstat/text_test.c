#include "../support/own_counters.h"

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

static char *start(void)
{
	latest = spawn_function(publish);
	ck_assert_pstr_eq(child_read_line(&latest), "paused");
	return format_text("%d", (int)latest.pid);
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

void add_tests(TCase *tests)
{
	tcase_add_test(tests, a_target_named_twice_counts_once);
	tcase_add_test(tests, rows_give_units_and_rates);
	tcase_add_test(tests, several_targets_add_up_or_stand_side_by_side);
	tcase_add_test(tests, names_are_selected_and_ranked);
	tcase_add_test(tests, formulas_are_evaluated_or_refused_with_a_position);
}
