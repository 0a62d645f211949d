/* Programs built with -pg, on this machine. */
#include "promises.h"

#include <stdlib.h>
#include <string.h>

/* The first runs always, and the others with TAGPERF_TEST_ALL. */
static const struct toolchain toolchains[] = {
	{ .cc = "gcc", .cxx = "g++", .flags = "-O2" },
	{ .cc = "gcc", .cxx = "g++", .flags = "-O0 -fno-pie -no-pie -Wl,-z,lazy" },
	{ .cc = "clang", .cxx = "clang++", .flags = "-O2" },
#ifdef __x86_64__
	{ .cc = "gcc", .cxx = "g++", .flags = "-O2 -mfentry -fcf-protection" },
	{ .cc = "clang", .cxx = "clang++", .flags = "-O2 -mfentry" },
#endif
};

static const struct toolchain *native(int number)
{
	static struct toolchain chosen;

	chosen = toolchains[number];
	chosen.launcher = "env";
	chosen.setter = "";
	chosen.libraries = build_path(".libs");
	return &chosen;
}

START_TEST(arguments_and_results_are_kept)
{
	check_registers(native(_i));
}
END_TEST

START_TEST(control_flows_as_untraced)
{
	check_control_flow(native(_i));
}
END_TEST

START_TEST(exceptions_pass_through_traced_calls)
{
	check_exceptions(native(_i));
}
END_TEST

START_TEST(early_constructors_are_traced)
{
	build_program(native(0), "plugin.c -shared -fPIC -o libplugin.so");
	build_program(native(0), "control.c -Wl,--no-as-needed -L. -lplugin");
	ck_assert_int_eq(figure(trace("no_gprof"), "start_plugin", "calls"), 1);
}
END_TEST

#ifdef __x86_64__
START_TEST(call_without_a_frame_is_counted_as_lost)
{
	write_file("frameless.s", ".globl leaf\nleaf: push %rbp; xor %ebp, %ebp\n"
				  "call *mcount@GOTPCREL(%rip); pop %rbp; ret\n"
				  ".section .note.GNU-stack\n");
	build_program(native(0), "control.c frameless.s");

	json_t *report = trace("signals");

	ck_assert_int_eq(figure(report, "handle", "calls"), 2);
	ck_assert_int_eq(figure(report, "leaf", "calls"), 0);
	assert_matches(json_dumps(json_object_get(report, "notes"), 0), "\"loss\"[^}]*: 2\"");
}
END_TEST
#endif

START_TEST(other_machines_refuse_and_run_on)
{
	must_run(format_text("gcc -shared -fPIC -D_GNU_SOURCE -DTGPI_NO_PG -I'%s' -I'%s' '%s' "
			     "-o refusing.so",
			     source_path("src"), source_path("include"),
			     source_path("src/instrument/pg/start.c")));
	build_program(native(0), "control.c");
	assert_matches(must_run("LD_PRELOAD=./refusing.so ./program no_gprof 2>&1"),
		       "cannot trace the calls of -pg: .*-finstrument-functions");
}
END_TEST

START_TEST(counts_equal_those_of_uftrace)
{
	build_program(native(_i), "registers.c");

	json_t *report = trace("scalars");
	char *rows = must_run("uftrace record --no-event --no-libcall ./program scalars && "
			      "uftrace report -f call | awk 'NR > 2 { print $2 \"=\" $1 }'");

	ck_assert_uint_eq(count_occurrences(rows, "\n"),
			  json_array_size(json_object_get(report, "functions")));
	for (char *row; *(row = strsep(&rows, "\n"));) {
		const char *function = strsep(&row, "=");
		json_int_t calls = figure(report, function, "calls");

		ck_assert_msg(calls == strtoll(row, NULL, 10), "%s: %lld, not %s", function, calls,
			      row);
	}
}
END_TEST

void add_tests(TCase *tests)
{
	int count = getenv("TAGPERF_TEST_ALL") ? sizeof(toolchains) / sizeof(*toolchains) : 1;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
	skip_all("the programs cannot load libraries that need a sanitizer's runtime");
#elif !defined(__x86_64__) && !defined(__aarch64__)
	skip_all("-pg is not traced on this machine");
#endif
	tcase_add_loop_test(tests, arguments_and_results_are_kept, 0, count);
	tcase_add_loop_test(tests, control_flows_as_untraced, 0, count);
	tcase_add_loop_test(tests, exceptions_pass_through_traced_calls, 0, count);
	tcase_add_test(tests, early_constructors_are_traced);
#ifdef __x86_64__
	tcase_add_test(tests, call_without_a_frame_is_counted_as_lost);
#endif
	tcase_add_test(tests, other_machines_refuse_and_run_on);
	if (getenv("TAGPERF_TEST_ALL"))
		tcase_add_loop_test(tests, counts_equal_those_of_uftrace, 0, 2);
}
