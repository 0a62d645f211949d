#include "../support/harness.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define JSRUN build_path("examples/jsrun")
#define SECONDS ", [0-9]+\\.[0-9]{7} secs$"

static struct outcome run_script(const char *text)
{
	write_file("script.js", text);
	return run(JSRUN, "script.js");
}

static const char *lodash(void)
{
	const char *path = getenv("LODASH");

	ck_assert_msg(path && *path, "set LODASH to the path of lodash.js, or run configure again");
	return path;
}

/* Start work() repeating, and wait for the script to print "called". */
static struct child start_repeating(const char *text)
{
	write_file("script.js", text);

	struct child child = spawn(JSRUN, "--repeat", "work", "script.js");

	assert_contains(child_read_line(&child), "Calling work()");
	ck_assert_str_eq(child_read_line(&child), "called");
	return child;
}

static json_int_t read_live(const struct child *child, const char *name, const char *key)
{
	struct outcome sample =
		run(build_path("counterstat"), "--json", format_text("%d", child->pid));
	json_t *root = json_loads(sample.out, 0, NULL);
	json_int_t value;

	ck_assert_msg(json_unpack(root, "{s:{s:{s:I}}}", "counters", name, key, &value) == 0,
		      "no %s of %s in: %.2000s%s", key, name, sample.out, sample.err);
	json_decref(root);
	return value;
}

START_TEST(scripts_share_one_engine_and_only_they_print)
{
	write_file("first.js", "var answer = 6 * 7;");
	write_file("second.js", "print('answer:', answer); print();");

	struct outcome result = run(JSRUN, "first.js", "second.js");

	ck_assert_int_eq(result.status, 0);
	ck_assert_str_eq(result.out, "answer: 42\n\n");
	ck_assert_str_eq(result.err, "");
}
END_TEST

START_TEST(scripts_run_as_editors_save_them)
{
	ck_assert_str_eq(run_script("\xef\xbb\xbfprint(1);\r\n\r\nprint(2);\r\n").out, "1\n2\n");
	ck_assert_str_eq(run_script("#!/usr/bin/jsrun\nprint(3)").out, "3\n");
	ck_assert_int_eq(run_script("").status, 0);
}
END_TEST

START_TEST(startup_log_times_each_step_of_loading_lodash)
{
	write_file("once.js", "work();");

	struct outcome result = run(JSRUN, "-Xlog:startuptime", lodash(),
				    source_path("examples/orders.js"), "once.js");

	ck_assert_int_eq(result.status, 0);
	assert_matches(result.out, "\\[startuptime\\] js\\.heap\\.create" SECONDS);
	assert_matches(result.out, "js\\.read.*lodash\\.js.*" SECONDS);
	assert_matches(result.out, "js\\.compile.*lodash\\.js.*" SECONDS);
	assert_matches(result.out, "js\\.run.*orders\\.js.*" SECONDS);
	assert_matches(result.out, "^Loaded lodash [0-9.]+ and 200 orders\\.$");
}
END_TEST

START_TEST(live_bytes_return_to_zero_at_exit)
{
	write_file("script.js", "var a = []; for (var i = 0; i < 5000; i++) a.push('n' + i);");

	struct outcome result = run(JSRUN, "-Xlog:initcounters", "script.js");

	assert_matches(result.out, "live +[1-9][0-9.]* KiB");
	assert_matches(result.out, "live +0 B");
}
END_TEST

START_TEST(counterstat_sees_the_counters_move)
{
	struct child child = start_repeating(
		"var calls = 0; function work() { if (++calls == 1) print('called'); return {}; }");
	json_int_t calls = read_live(&child, "js.call", "count");
	json_int_t allocations = read_live(&child, "js.heap.allocations", "value");

	ck_assert_int_eq(read_live(&child, "js.compile", "count"), 1);
	ck_assert_int_eq(read_live(&child, "js.source", "value"), strlen(read_file("script.js")));
	while (read_live(&child, "js.call", "count") < calls + 2 ||
	       read_live(&child, "js.heap.allocations", "value") == allocations)
		;
	ck_assert_int_eq(child_finish(&child), 0);
}
END_TEST

START_TEST(native_calls_that_throw_are_counted_as_abandoned)
{
	struct child child = start_repeating("for (var i = 0; i < 10; i++)"
					     "  try { assert(i >= 3); } catch (error) {}"
					     "function work() { if (i++ == 10) print('called'); }");

	ck_assert_int_eq(read_live(&child, "js.native.assert", "count"), 10);
	ck_assert_int_eq(read_live(&child, "js.native.assert", "abandoned"), 3);
	ck_assert_int_eq(child_finish(&child), 0);
}
END_TEST

START_TEST(unreadable_script_fails_with_the_cause)
{
	struct outcome missing = run(JSRUN, "missing.js"), folder = run(JSRUN, ".");

	ck_assert_int_eq(missing.status, 1);
	assert_contains(missing.err, "missing.js: No such file or directory");
	ck_assert_int_eq(folder.status, 1);
	assert_contains(folder.err, ".: Is a directory");
}
END_TEST

START_TEST(script_errors_fail_with_their_place)
{
	struct outcome syntax = run_script("print(1);\nvar = ;");
	struct outcome thrown = run_script("\n\nassert(false, '100% wrong');");

	ck_assert_int_eq(syntax.status, 1);
	ck_assert_str_eq(syntax.out, "");
	assert_matches(syntax.err, "script\\.js: SyntaxError.*line 2");
	ck_assert_int_eq(thrown.status, 1);
	assert_contains(thrown.err, "100% wrong");
	assert_contains(thrown.err, "script.js:3");
}
END_TEST

START_TEST(repeating_an_unknown_function_fails)
{
	write_file("script.js", "var work = 1;");

	struct outcome result = run(JSRUN, "--repeat", "work", "script.js");

	ck_assert_int_eq(result.status, 1);
	assert_contains(result.err, "no function named work");
}
END_TEST

START_TEST(wrong_usage_exits_with_2)
{
	ck_assert_int_eq(run(JSRUN).status, 2);
	ck_assert_int_eq(run(JSRUN, "--unknown", "script.js").status, 2);
	ck_assert_int_eq(run(JSRUN, "-Xlog:js=loud", "script.js").status, 2);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, scripts_share_one_engine_and_only_they_print);
	tcase_add_test(tests, scripts_run_as_editors_save_them);
	tcase_add_test(tests, startup_log_times_each_step_of_loading_lodash);
	tcase_add_test(tests, live_bytes_return_to_zero_at_exit);
	tcase_add_test(tests, counterstat_sees_the_counters_move);
	tcase_add_test(tests, native_calls_that_throw_are_counted_as_abandoned);
	tcase_add_test(tests, unreadable_script_fails_with_the_cause);
	tcase_add_test(tests, script_errors_fail_with_their_place);
	tcase_add_test(tests, repeating_an_unknown_function_fails);
	tcase_add_test(tests, wrong_usage_exits_with_2);
}
