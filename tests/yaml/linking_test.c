/* libtagperf-yaml as users link it: from an installed copy, through pkg-config. */
#include "../support/own_counters.h"
#include "../support/shorthands.h"

#include <stdlib.h>

#define STRICT " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror "
#define SHARED "$(pkg-config --cflags --libs tagperf-yaml)"
#define STATIC "-static -Wl,--gc-sections $(pkg-config --static --cflags --libs tagperf-yaml)"

static const char *const links[] = {
	("-Wl,--as-needed " SHARED),
	"-O2 -flto -Wl,--as-needed $(pkg-config --cflags --libs tagperf tagperf-yaml)",
	STATIC,
};

static void build(const char *compiler, const char *program, const char *flags)
{
	const char *root = build_path("tests/usage/installed");

	setenv("PKG_CONFIG_SYSROOT_DIR", root, 1);
	setenv("PKG_CONFIG_LIBDIR", format_text("%s%s", root, PKGCONFIG_DIR), 1);
	setenv("LD_LIBRARY_PATH", format_text("%s%s", root, LIB_DIR), 1);
	setenv("PROGRAM", source_path(format_text("tests/yaml/programs/%s", program)), 1);
	write_file("a.yaml", "outputs: [{selections: gc, decorators: none}]\n");

	struct outcome outcome =
		run("sh", "-c", format_text("%s" STRICT "\"$PROGRAM\" %s", compiler, flags));

	ck_assert_msg(outcome.status == 0, "%.3000s", outcome.err);
}

START_TEST(library_stays_linked_though_nothing_calls_it)
{
	build("gcc", "no_calls.c", links[_i]);
	assert_prints(run("./a.out", "-Xlog:@a.yaml"), "collected\n");
	assert_prints(run("env", "TAGPERF_OPTIONS=-Xlog:@a.yaml", "./a.out"), "collected\n");

	write_file("bad.yaml", "disable: flase\n");

	struct outcome refused = run("./a.out", "-Xlog:@bad.yaml");

	ck_assert_int_eq(refused.status, 1);
	assert_contains(refused.err, "bad.yaml: disable: 'flase'");
}
END_TEST

START_TEST(program_without_the_library_says_so)
{
	build("gcc", "no_calls.c", "$(pkg-config --cflags --libs tagperf)");

	struct outcome outcome = run("./a.out", "-Xlog:@a.yaml");

	ck_assert_int_eq(outcome.status, 1);
	assert_contains(outcome.err, "tagperf-yaml");
}
END_TEST

static const char *const compilers[] = { "gcc -std=c11", "g++ -std=c++17 -x c++" };

START_TEST(calls_work_and_compile_out)
{
	build(compilers[_i], "calls.c", SHARED);
	assert_prints(run("./a.out"), "collected\n");
	build(compilers[_i], "calls.c", "-DTGP_DISABLE $(pkg-config --cflags tagperf-yaml)");
	assert_prints(run("./a.out"), "");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, library_stays_linked_though_nothing_calls_it, 0, LENGTH(links));
	tcase_add_test(tests, program_without_the_library_says_so);
	tcase_add_loop_test(tests, calls_work_and_compile_out, 0, LENGTH(compilers));
}
