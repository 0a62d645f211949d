/* Users' projects, built with the installed autoconf macro and CMake package. */
#include "installed.h"

#include <stdlib.h>

#define ENTER_HOOK "__cyg_profile_func_enter"

static void write_program(void)
{
	write_file("app.c", "#include <tagperf.h>\n"
			    "int main(int argc, char **argv)\n"
			    "{\n"
			    "	if (tgp_init(&argc, argv, 0))\n"
			    "		return 1;\n"
			    "	tgp_info(\"app\", \"at work\");\n"
			    "}\n");
}

static void assert_hooks(const char *program, const char *hook)
{
	char *symbols = output_of(format_text("nm -u %s", program));

	if (hook)
		assert_contains(symbols, hook);
	ck_assert_uint_eq(count_occurrences(symbols, ENTER_HOOK) +
				  count_occurrences(symbols, "mcount"),
			  hook != NULL);
}

static void assert_refused(const char *command, const char *reason)
{
	struct outcome outcome = shell(command);

	ck_assert_int_ne(outcome.status, 0);
	assert_contains(outcome.err, reason);
}

static void write_autoconf_project(void)
{
	write_program();
	write_file("configure.ac", "AC_INIT([app], [1])\nAC_PROG_CC\nTAGPERF_TRACING\n"
				   "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
	write_file("Makefile.in", "app:\n\t@CC@ @TAGPERF_TRACE_CFLAGS@ -o app app.c "
				  "`pkg-config --cflags --libs tagperf`\n");
	output_of("aclocal -Wall -I \"$ROOT" ACLOCAL_DIR "\" && autoconf -Wall");
}

static void assert_switch_gives(const char *arguments, const char *hook)
{
	output_of(format_text("./configure %s && MAKEFLAGS= make -B", arguments));
	assert_hooks("app", hook);
	assert_contains(output_of("./app -Xlog:app"), "at work");
}

START_TEST(autoconf_switches_choose_the_hooks)
{
	write_autoconf_project();
	assert_switch_gives("", NULL);
	assert_switch_gives("--enable-finstrument --disable-pg", ENTER_HOOK);
	assert_switch_gives("--enable-pg", "mcount");
	if (getenv("TAGPERF_TEST_ALL"))
		assert_switch_gives("--enable-finstrument=after-inlining CC=clang", ENTER_HOOK);
}
END_TEST

START_TEST(autoconf_refuses_what_cannot_be_built)
{
	write_autoconf_project();
	assert_refused("./configure --enable-pg --enable-finstrument", "not both");
	assert_refused("./configure --enable-pg=maybe", "not 'maybe'");
	assert_refused("./configure --enable-finstrument=all", "not 'all'");
	assert_refused("./configure --enable-finstrument=after-inlining CC=gcc",
		       "refuses -finstrument-functions-after-inlining");
}
END_TEST

START_TEST(own_configure_refuses_to_trace_the_tracer)
{
	static const char *const settings[] = { "CFLAGS=-O2 -finstrument-functions", "CC=gcc -pg" };
	struct outcome outcome = run(source_path("configure"), settings[_i]);

	ck_assert_int_ne(outcome.status, 0);
	assert_contains(outcome.err, "would trace tagperf itself");
}
END_TEST

/* The package is used from a copy, far from where it was configured to be. */
static void write_cmake_project(const char *language, const char *lines)
{
	write_program();
	write_file("CMakeLists.txt",
		   format_text("cmake_minimum_required(VERSION 3.13)\nproject(app %s)\n%s",
			       language, lines));
	output_of("cp -a \"$ROOT\" 'moved tree'");
}

#define CMAKE "unset MAKEFLAGS; cmake -S . -B out \"-Dtagperf_DIR=$PWD/moved tree" CMAKE_DIR "\" "
#define WITHOUT_PATH "env -u LD_LIBRARY_PATH "

START_TEST(cmake_targets_link_and_run)
{
	write_cmake_project("C",
			    "find_package(tagperf 0.1 REQUIRED COMPONENTS reader yaml)\n"
			    "find_package(tagperf REQUIRED)\n"
			    "add_executable(app app.c)\n"
			    "target_link_libraries(app tagperf::yaml)\n"
			    "target_link_options(app PRIVATE LINKER:--as-needed)\n"
			    "add_executable(watcher $ENV{PROGRAMS}/watcher.c)\n"
			    "target_link_libraries(watcher tagperf::tagperf tagperf::reader)\n");
	write_file("app.yaml", "version: 1\noutputs:\n  - target: stdout\n    selections: app\n");
	output_of(CMAKE "&& cmake --build out");
	assert_contains(output_of(WITHOUT_PATH "out/app -Xlog:@app.yaml"), "at work");
	ck_assert_str_eq(output_of(WITHOUT_PATH "out/watcher"), "seen 42\n");
}
END_TEST

START_TEST(cmake_traces_only_the_targets_named)
{
	write_cmake_project("C", "find_package(tagperf REQUIRED)\n"
				 "foreach(hooks OFF finstrument PG)\n"
				 "  add_executable(${hooks} app.c)\n"
				 "  target_link_libraries(${hooks} tagperf::tagperf)\n"
				 "  tagperf_trace(${hooks} ${hooks})\n"
				 "endforeach()\n");
	output_of(CMAKE "&& cmake --build out");
	assert_hooks("out/OFF", NULL);
	assert_hooks("out/finstrument", ENTER_HOOK);
	assert_hooks("out/PG", "mcount");
}
END_TEST

START_TEST(cmake_refuses_what_is_not_there)
{
	write_cmake_project("NONE", "find_package(tagperf ${WANTED} REQUIRED ${PARTS})\n"
				    "tagperf_trace(app \"${HOOKS}\")\n");
	output_of(CMAKE "'-DWANTED=" PACKAGE_VERSION ";EXACT'");
	output_of(CMAKE "-DWANTED=0.0.1..." PACKAGE_VERSION);
	assert_refused(CMAKE "'-DWANTED=0.0.1...<" PACKAGE_VERSION "'", "version range");
	assert_refused(CMAKE "-DWANTED=999", "version: " PACKAGE_VERSION);
	assert_refused(CMAKE "-DWANTED= -DPARTS=writer", "no library tagperf::writer");
	assert_refused(CMAKE "-DPARTS= -DHOOKS=gprof", "not 'gprof'");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, autoconf_switches_choose_the_hooks);
	tcase_add_test(tests, autoconf_refuses_what_cannot_be_built);
	tcase_add_loop_test(tests, own_configure_refuses_to_trace_the_tracer, 0, 2);
	if (!getenv("TAGPERF_TEST_ALL"))
		return;
	tcase_add_test(tests, cmake_targets_link_and_run);
	tcase_add_test(tests, cmake_traces_only_the_targets_named);
	tcase_add_test(tests, cmake_refuses_what_is_not_there);
}
