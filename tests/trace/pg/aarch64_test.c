/* The library and -pg programs, built for AArch64 and run by qemu. The native tool reads them. */
#include "promises.h"

#include <stdlib.h>

#define HOST "aarch64-linux-gnu"
#define QEMU "qemu-aarch64 -L /usr/" HOST " -cpu "

/* Return: their folder. A build that scripts/ports has made only needs bringing up to date. */
static const char *build_libraries(void)
{
	const char *folder = getenv("TAGPERF_TEST_AARCH64_BUILD");

	if (!folder) {
		folder = ".";
		must_run(format_text("unset CC CXX; CONFIG_SHELL=$(command -v dash) "
				     "'%s' -q --host=" HOST " --enable-werror --disable-static "
				     "--disable-dependency-tracking --disable-yaml CFLAGS=-O1",
				     source_path("configure")));
	}
	must_run(format_text("MAKEFLAGS= make -j2 -C '%s' libtagperf-instrument.la", folder));
	return format_text("%s/.libs", folder);
}

static void check_signed_returns_are_lost(struct toolchain toolchain)
{
	toolchain.flags = "-O2 -mbranch-protection=standard";
	build_program(&toolchain, "control.c");

	json_t *report = trace("times");

	ck_assert_int_eq(figure(report, "times", "calls"), 0);
	assert_matches(json_dumps(json_object_get(report, "notes"), 0), "\"loss\"[^}]*: 5\"");
}

/* One test, since building the libraries takes most of the time. */
START_TEST(tracing_works_on_aarch64)
{
	struct toolchain toolchain = { .cc = HOST "-gcc",
				       .cxx = HOST "-g++",
				       .flags = "-O2",
				       .launcher = QEMU "cortex-a72",
				       .setter = "-E",
				       .libraries = build_libraries() };

	check_registers(&toolchain);
	check_control_flow(&toolchain);
	check_exceptions(&toolchain);

	/* This processor has SVE, and can sign return addresses. */
	toolchain.launcher = QEMU "max,pauth-impdef=on";
	check_signed_returns_are_lost(toolchain);
	toolchain.flags = "-O2 -march=armv8.2-a+sve";
	check_registers(&toolchain);
	ck_assert_int_eq(figure(trace("vectors"), "scalable_sum", "calls"), 1000);

	toolchain.cc = "clang --target=" HOST;
	toolchain.flags = "-O2";
	check_registers(&toolchain);
}
END_TEST

void add_tests(TCase *tests)
{
	if (!getenv("TAGPERF_TEST_ALL"))
		skip_all("it needs TAGPERF_TEST_ALL, a cross-compiler and qemu");
	tcase_set_timeout(tests, 600);
	tcase_add_test(tests, tracing_works_on_aarch64);
}
