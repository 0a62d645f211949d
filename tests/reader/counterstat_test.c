#include "../support/own_counters.h"
#include "../support/shorthands.h"

#include <fcntl.h>
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#define NOBODY 65534
#define counterstat(...) run(build_path("counterstat"), __VA_ARGS__)

static struct child target;

static const char *start_target(void (*body)(void))
{
	target = spawn_function(body);
	ck_assert_pstr_eq(child_read_line(&target), "paused");
	return format_text("%d", (int)target.pid);
}

static json_t *parse(const char *line)
{
	static json_t *latest;
	json_error_t error;

	json_decref(latest);
	latest = json_loads(line, JSON_REJECT_DUPLICATES, &error);
	ck_assert_msg(latest, "%s in %s", error.text, line);
	return latest;
}

static const char *state_in(const char *line)
{
	return json_string_value(json_object_get(parse(line), "state"));
}

static void publish_every_kind(void)
{
	tgp_counter_register("class.bytes", TGP_UNIT_BYTES, "Size of \"classes\"\n", NULL);
	PERF_COUNTER_ADD("class.bytes", 4096);
	PERF_GAUGE_SET("heap.used", -7);
	PERF_STRING_SET("vm.name", "\033]0;\\\xff\xc3\xa9");
	for (int i = 0; i < 3; i++) {
		PERF_COUNTER_SCOPE("class.link");
		spend_ms(1);
	}
	tgp_startup_done();
	pause_for_test();
	PERF_COUNTER_INC("after.pause");
}

START_TEST(json_has_the_documented_keys)
{
	struct outcome shown = counterstat("--json", start_target(publish_every_kind));
	const char *state, *kinds[4], *unit, *description, *name;
	json_int_t pid, bytes, used, count, total, self, max;

	ck_assert_int_eq(shown.status, 0);
	ck_assert_uint_eq(count_occurrences(shown.out, "\n"), 1);
	ck_assert_int_eq(
		json_unpack(parse(shown.out),
			    "{sI ss s{s{ss sI ss ss} s{ss sI} s{ss ss} s{ss sI sI sI sI}!}}", "pid",
			    &pid, "state", &state, "counters", "class.bytes", "kind", &kinds[0],
			    "value", &bytes, "unit", &unit, "description", &description,
			    "heap.used", "kind", &kinds[1], "value", &used, "vm.name", "kind",
			    &kinds[2], "value", &name, "class.link", "kind", &kinds[3], "count",
			    &count, "total_ns", &total, "self_ns", &self, "max_ns", &max),
		0);
	ck_assert_int_eq(pid, target.pid);
	ck_assert_str_eq(
		format_text("%s %s %s %s %s", state, kinds[0], kinds[1], kinds[2], kinds[3]),
		"running counter gauge string timer");
	ck_assert_int_eq(bytes, 4096);
	ck_assert_str_eq(unit, "bytes");
	ck_assert_str_eq(description, "Size of \"classes\"\n");
	ck_assert_int_eq(used, -7);
	ck_assert_str_eq(name, "\033]0;\\\xef\xbf\xbd\xc3\xa9");
	ck_assert_int_eq(count, 3);
	ck_assert(total >= 3000000 && self == total && max >= 1000000 && max < total);
	child_finish(&target);
}
END_TEST

static void publish_a_huge_count(void)
{
	PERF_COUNTER_ADD("huge", UINT64_MAX);
	pause_for_test();
}

START_TEST(json_keeps_all_64_bits)
{
	assert_contains(counterstat("--json", start_target(publish_a_huge_count)).out,
			"\"value\": 18446744073709551615}");
	child_finish(&target);
}
END_TEST

START_TEST(table_is_readable_and_inert)
{
	const char *pid = start_target(publish_every_kind);
	struct outcome shown = counterstat(pid);

	ck_assert_int_eq(shown.status, 0);
	assert_matches(shown.out,
		       format_text("^Process %s, running for .*; reached startup at", pid));
	assert_matches(shown.out, "^  class.bytes +4.00 KiB$");
	assert_matches(shown.out, "^  class.link +3( +[0-9.]+ m?s){4}$");
	assert_lacks(shown.out, "\033");
	assert_contains(counterstat("-v", pid).out, "# Size of \"classes\"\\x0a\n");
	child_finish(&target);
}
END_TEST

START_TEST(count_limits_the_samples)
{
	const char *pid = start_target(publish_every_kind);

	ck_assert_uint_eq(count_occurrences(counterstat("--json", pid, "1ms", "3").out, "\n"), 3);
	ck_assert_uint_eq(count_occurrences(counterstat("--table", pid, "2", "2").out, "Process "),
			  2);
	ck_assert_uint_eq(
		count_occurrences(counterstat("--table", pid, "100s", "1").out, "Process "), 1);
	child_finish(&target);
}
END_TEST

START_TEST(watching_ends_with_the_last_values)
{
	bool kill_it = _i;
	struct child watcher =
		spawn(build_path("counterstat"), "--json", start_target(publish_every_kind), "5ms");
	const char *last = child_read_line(&watcher);

	ck_assert_pstr_eq(state_in(last), "running");
	if (kill_it)
		kill(target.pid, SIGKILL);
	child_finish(&target);
	for (const char *line; (line = child_read_line(&watcher));)
		last = line;
	ck_assert_pstr_eq(state_in(last), kill_it ? "killed" : "exited");
	assert_contains(last, kill_it ? "class.bytes" : "after.pause");
	ck_assert_int_eq(child_finish(&watcher), 0);
}
END_TEST

START_TEST(missing_process_is_named)
{
	assert_fails(counterstat("2147483647"), 1, "2147483647: no such process");
}
END_TEST

START_TEST(process_without_counters_is_named)
{
	assert_fails(counterstat(start_target(pause_for_test)), 1, ": no counters");
	child_finish(&target);
}
END_TEST

static void publish_out_of_reach(void)
{
	prctl(PR_SET_DUMPABLE, 0);
	publish_a_huge_count();
}

/* The program is opened first, since that user may be unable to reach the build folder. */
static void read_as_nobody(void)
{
	int program = open(build_path("counterstat"), O_RDONLY);
	char *argv[] = { format_text("counterstat"), format_text("%d", (int)target.pid), NULL };

	if (getuid() != 0 || setuid(NOBODY) == 0)
		fexecve(program, argv, environ);
}

START_TEST(process_that_we_may_not_read_is_named)
{
	start_target(publish_out_of_reach);
	assert_fails(run_function(read_as_nobody), 1, ": permission denied");
	child_finish(&target);
}
END_TEST

static const char *const wrong_usages[][5] = {
	{ "name a target", "--csv" },
	{ "one way", "--csv", "--json", "1" },
	{ "-t and -h go with rows", "-th5", "--json", "1" },
	{ "with one dash", "--gc" },
	{ "not '0'", "0" },
	{ "not '4294967297'", "4294967297" },
	{ "not '0.5s'", "1", "0.5s" },
	{ "not '1m'", "1", "1m" },
	{ "not '0'", "1", "1s", "0" },
	{ "too many", "1", "1s", "1", "1" },
	{ "jsn", "--jsn", "1" },
};

START_TEST(wrong_usage_is_status_2)
{
	const char *const *row = wrong_usages[_i];

	assert_fails(counterstat(row[1], row[2], row[3], row[4]), 2, row[0]);
}
END_TEST

START_TEST(failed_output_is_a_failure)
{
	assert_fails(run("sh", "-c", "exec \"$0\" \"$1\" 1ms >/dev/full", build_path("counterstat"),
			 start_target(publish_every_kind)),
		     1, "No space left");
	child_finish(&target);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, json_has_the_documented_keys);
	tcase_add_test(tests, json_keeps_all_64_bits);
	tcase_add_test(tests, table_is_readable_and_inert);
	tcase_add_test(tests, count_limits_the_samples);
	tcase_add_loop_test(tests, watching_ends_with_the_last_values, 0, 2);
	tcase_add_test(tests, missing_process_is_named);
	tcase_add_test(tests, process_without_counters_is_named);
	tcase_add_test(tests, process_that_we_may_not_read_is_named);
	tcase_add_loop_test(tests, wrong_usage_is_status_2, 0, LENGTH(wrong_usages));
	tcase_add_test(tests, failed_output_is_a_failure);
}
