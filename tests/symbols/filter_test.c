/* tagperf record -F and -N, against the same filters at reading. */
#include "shell.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define TAGPERF build_path("tagperf")
#define MAX_NODES 4096

static const char *const builds[] = {
	"-O2 -finstrument-functions",
	"-O0 -finstrument-functions -fno-PIE -no-pie",
#if defined(__x86_64__) && !defined(SANITIZED)
	"-O2 -pg",
#endif
};

static void compile(const char *flags)
{
	const char *folder = source_path("tests/symbols/programs"), *libs = build_path(".libs");

	shell(format_text(COMPILER " -g %s -I'%s' '%s/filtered.c' -o program -L'%s' -ltagperf "
				   "-Wl,-rpath,'%s' -ldl -pthread",
			  flags, source_path("include"), folder, libs, libs));
}

static char *record(const char *filters, const char *task)
{
	return shell(
		format_text("set -f; '%s' record -q %s ./program %s 2>&1", TAGPERF, filters, task));
}

/* Return: a line for each path and its count, sorted. The loader's stages are no part of a path. */
static const char *calls(const char *filters)
{
	static const char *paths[MAX_NODES];
	const char *output =
		shell(format_text("set -f; '%s' tree --json --no-fold -p 0 %s", TAGPERF, filters));
	json_t *node, *tree = json_loads(output, 0, NULL);
	FILE *lines = fopen("lines", "w");
	size_t i;

	ck_assert(tree && lines);
	json_array_foreach(json_object_get(tree, "nodes"), i, node)
	{
		const char *name, *kind;
		int parent, count;

		ck_assert_uint_lt(i, MAX_NODES);
		ck_assert_int_eq(json_unpack(node, "{ss ss si si}", "name", &name, "kind", &kind,
					     "parent", &parent, "calls", &count),
				 0);
		paths[i] = "";
		if (strcmp(kind, "loader") == 0)
			continue;
		paths[i] = format_text("%s/%s", parent < 0 ? "" : paths[parent], name);
		fprintf(lines, "%s %d\n", paths[i], count);
	}
	json_decref(tree);
	fclose(lines);
	return shell(
		"awk '{ sum[$1] += $2 } END { for (path in sum) print path, sum[path] }' lines | "
		"LC_ALL=C sort");
}

/* @filters ends with NULL. */
static void assert_filters_agree(const char *task, const char *const *filters)
{
	record("-o whole.prof", task);

	const char *whole = calls("whole.prof");

	for (; *filters; filters++) {
		const char *read = calls(format_text("%s whole.prof", *filters));

		ck_assert_msg(*read && strcmp(read, whole) != 0, "%s tests nothing", *filters);
		ck_assert_str_eq(record(*filters, task), "");
		write_file("read", read);
		write_file("recorded", calls(""));

		struct outcome difference = run("diff", "read", "recorded");

		ck_assert_msg(difference.status == 0, "%s:\n%.2000s", *filters, difference.out);
	}
}

#define agree(task, ...) assert_filters_agree(task, (const char *[]){ __VA_ARGS__, NULL })

START_TEST(recording_keeps_the_calls_that_reading_would)
{
	compile(builds[_i]);
	agree("", "-F scoped", "-F descend", "-N descend", "-N grow", "-F gr* -F wid?",
	      "-F plain -N leaf", "-F leaf -N wide", "-F test.scope", "-N test.*",
	      "-F scoped -D 2");
	if (!strstr(builds[_i], "-pg"))
		agree("", "-F inlined", "-N inlined");
}
END_TEST

START_TEST(longjmp_leaves_no_filter_stuck)
{
	compile(builds[_i]);
	agree("jump", "-N doomed", "-F doomed", "-N jump", "-F survive -N doomed");
}
END_TEST

START_TEST(filters_follow_threads_forks_and_execs)
{
	compile(builds[_i]);
	agree("thread", "-F scoped -N wide");
	agree("fork", "-N split", "-F split", "-F wide");
	agree("exec", "-F grow");
}
END_TEST

START_TEST(module_at_anothers_address_is_judged_anew)
{
	compile(builds[_i]);
	shell(format_text("for name in first second; do " COMPILER " %s -shared -fPIC -DNAME=$name "
			  "-o $name.so '%s'; done",
			  strstr(builds[_i], "-pg") ? "-pg" : "-finstrument-functions",
			  source_path("tests/symbols/programs/plugin.c")));
	agree("load", "-F second", "-N first");
}
END_TEST

/* The copies that are inlined in the library have the address of the program's. */
START_TEST(function_of_another_module_keeps_its_name)
{
	write_file("shared.h", "inline void shared() {}\nvoid user();\n");
	write_file("library.cc", "void user() { shared(); shared(); }\n");
	write_file("program.cc", "int main() { shared(); user(); }\n");
	shell("cc='" COMPILER " -g0 -O2 -fno-exceptions -finstrument-functions -include shared.h'; "
	      "$cc -shared -fPIC -o library.so library.cc; $cc -o program program.cc ./library.so");
	ck_assert_str_eq(record("", ""), "");
	ck_assert_str_eq(calls(""),
			 "/main 1\n/main/shared() 1\n/main/user() 1\n/main/user()/shared() 2\n");
	agree("", "-F shared", "-N shared");
}
END_TEST

START_TEST(stripped_function_is_chosen_by_its_offset)
{
	compile(builds[0]);

	const char *filter = shell("printf -- '-F program+0x%x' 0x$(nm program | grep ' wide$' | "
				   "cut -d' ' -f1); strip program");

	record("", "");

	const char *read = calls(filter);

	ck_assert_uint_eq(count_occurrences(read, " 6\n"), 2);
	record(filter, "");
	ck_assert_str_eq(calls(""), read);
}
END_TEST

START_TEST(pattern_that_matches_nothing_is_reported)
{
	compile(builds[0]);

	const char *said = record("-F absent -N missing* -N doomed", "");

	assert_contains(said, "absent: -F matched no function or scope");
	assert_contains(said, "missing*: -N matched no function or scope");
	assert_lacks(said, "doomed");
	assert_lacks(said, "compile");
	assert_contains(shell(format_text("'%s' report 2>&1", TAGPERF)),
			"recorded with -F absent -N missing* -N doomed");
}
END_TEST

START_TEST(process_that_gets_no_answer_says_so_and_traces_all)
{
	compile(builds[0]);
	record("", "");

	const char *whole = calls("");
	const char *said = record("-F wide env TAGPERF_FILTER_SOCKET=gone", "");

	ck_assert_uint_eq(count_occurrences(said, "does not answer"), 1);
	ck_assert_str_eq(calls(""), whole);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, recording_keeps_the_calls_that_reading_would, 0, LENGTH(builds));
	tcase_add_loop_test(tests, longjmp_leaves_no_filter_stuck, 0, LENGTH(builds));
	tcase_add_loop_test(tests, filters_follow_threads_forks_and_execs, 0, LENGTH(builds));
	tcase_add_loop_test(tests, module_at_anothers_address_is_judged_anew, 0, LENGTH(builds));
	tcase_add_test(tests, function_of_another_module_keeps_its_name);
	tcase_add_test(tests, stripped_function_is_chosen_by_its_offset);
	tcase_add_test(tests, pattern_that_matches_nothing_is_reported);
#ifdef SANITIZED
	puts("Skipping what needs env(1), which has no sanitizer.");
	(void)process_that_gets_no_answer_says_so_and_traces_all;
#else
	tcase_add_test(tests, process_that_gets_no_answer_says_so_and_traces_all);
#endif
}
