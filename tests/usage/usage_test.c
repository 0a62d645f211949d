/* Programs built as users build them: against an installed copy, through pkg-config. */
#include "../support/own_counters.h"
#include "installed.h"

#include <stdlib.h>
#include <string.h>

#define STRICT \
	"-Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wconversion -Wundef -Wvla -Wcast-qual -Werror"
#define HEADERS "$(pkg-config --cflags tagperf)"
#define SHARED "$(pkg-config --cflags --libs tagperf)"
#define STATIC "-static $(pkg-config --static --cflags --libs tagperf tagperf-reader)"

/* Even ones compile C, odd ones C++. clang's two run with TAGPERF_TEST_ALL. */
static const char *const compilers[] = {
	"gcc -std=c11",
	"g++ -std=c++17 -x c++",
	"clang -std=c11",
	"clang++ -std=c++17 -x c++",
};

static void build(int compiler, const char *program, const char *flags)
{
	output_of(format_text("%s " STRICT " -pthread \"$PROGRAMS/%s\" %s", compilers[compiler],
			      program, flags));
}

static void assert_everything_works(void)
{
	char *out = output_of("./a.out -Xlog:startuptime,initcounters,gc*,made x");

	assert_matches(out, "\\[startuptime *] Genesis, [0-9]\\.[0-9]{7} secs$");
	assert_matches(out, "\\[gc,heap *] freed 4096$");
	assert_matches(out, "] everything.use_macros +2 ");
	assert_matches(out, "] in.an_argument +2 ");
	assert_contains(out, "values 2 7\n2 arguments\n");
	assert_lacks(out, "abandoned");
	ck_assert_uint_eq(count_occurrences(out, "] At "), 3);
	for (int is_async = 0; is_async < 2; is_async++) {
		out = output_of(format_text("./a.out -Xlog:gc:gc.log:none:async=%s && cat gc.log",
					    is_async ? "stall" : "off"));
		ck_assert_uint_eq(
			count_occurrences(
				out,
				"odd: 5 text text -2 0.5 1 (nil) 1\nodd: 1.5 1\nodd: 0123456789 2.5\n"),
			2);
	}
}

START_TEST(everything_works_with_the_shared_library)
{
	build(_i, "everything.c", "-O0 " SHARED);
	assert_everything_works();
	build(_i, "everything.c", "-O2 -flto " SHARED);
	assert_everything_works();
}
END_TEST

START_TEST(everything_works_in_a_static_program)
{
	build(_i, "everything.c", "-O2 -Wl,--gc-sections " STATIC);
	assert_everything_works();
}
END_TEST

START_TEST(static_program_can_be_traced)
{
	write_file("app.cc", "#include <setjmp.h>\n"
			     "static jmp_buf place;\n"
			     "extern \"C\" void leaf(int way) {\n"
			     "	if (way) throw way;\n"
			     "	longjmp(place, 1);\n"
			     "}\n"
			     "int main() {\n"
			     "	if (!setjmp(place)) leaf(0);\n"
			     "	try { leaf(1); } catch (int) {}\n"
			     "}\n");
	output_of("g++ -static -finstrument-functions app.cc "
		  "$(pkg-config --static --libs tagperf-instrument)");
	assert_matches(output_of("TAGPERF_OPTIONS=-Xperf:save=saved ./a.out && "
				 "\"$BIN/tagperf\" report saved 2>&1"),
		       "s +2 .* leaf( |$)");
}
END_TEST

START_TEST(static_program_needs_no_init)
{
	build(0, "../../runtime/host.c", STATIC);

	char *out = output_of("TAGPERF_OPTIONS=-Xlog:gc,initcounters ./a.out");

	assert_contains(out, "in a constructor");
	assert_matches(out, "] steps +3$");
}
END_TEST

START_TEST(disabled_build_needs_no_library)
{
	build(_i, "everything.c", "-O0 -DTGP_DISABLE " HEADERS);
	ck_assert_str_eq(output_of("./a.out -Xlog x -- -Xlog"), "values 0 0\n4 arguments\n");
	build(_i, "everything.c", "-O2 -DTGP_DISABLE " HEADERS);
	assert_lacks(output_of("nm -C a.out | cut -d'(' -f1"), "tgp_");
	assert_lacks(output_of("strings a.out"), "class.bytes");
}
END_TEST

START_TEST(max_level_drops_verbose_statements)
{
	build(_i, "everything.c", "-O2 -DTGP_MAX_LEVEL=TGP_LEVEL_INFO " SHARED);

	char *out = output_of("./a.out '-Xlog:gc*=trace'");

	assert_contains(out, "Sweep label");
	assert_lacks(out, "Mark");
	assert_lacks(output_of("strings a.out"), "a debug statement");
}
END_TEST

START_TEST(cxx_features_work)
{
	build(2 * _i + 1, "language.cc",
	      "-O2 -Wold-style-cast -Wzero-as-null-pointer-constant " SHARED);

	char *out = output_of("TAGPERF_OPTIONS=-Xlog:all::none ./a.out");

	assert_contains(out, "compile a-name-that-is-too-long-for-the-small-buffer.js, ");
	assert_contains(out, "4 bytes\n8 bytes\n");
	assert_matches(out, "^  language.Table +1 ");
	assert_matches(out, "^  language.operator__ +2 ");
	assert_matches(out, "^thrown +1 ");
	assert_matches(out, "^destroyed +1$");
	assert_lacks(out, "abandoned");
}
END_TEST

START_TEST(plugin_can_be_unloaded)
{
	bool host_links_tagperf = _i;

	build(0, "plugin.c", "-shared -fPIC -o plugin.so " SHARED);
	build(0, "loader.c",
	      host_links_tagperf ? "-D_GNU_SOURCE -ldl " SHARED
				 : "-D_GNU_SOURCE -DTGP_DISABLE -ldl " HEADERS);

	char *out = output_of("TAGPERF_OPTIONS=-Xlog:plugin,initcounters=debug ./a.out");

	ck_assert_uint_eq(count_occurrences(out, "at work"), host_links_tagperf ? 1 : 3);
	assert_matches(out, "plugin.calls +3$");
	if (!host_links_tagperf) /* or the tag set is off by the exit */
		assert_matches(out, "plugin.c:[0-9]+: \\[2 messages held back]$");
	assert_contains(out, "\"another literal\"");
	assert_contains(out, "plugin.work [a literal of the plugin]");
}
END_TEST

START_TEST(plugin_can_be_unloaded_with_lines_queued)
{
	write_file("flood.c", "#include <tagperf.h>\n"
			      "void plugin_work(void) { for (int i = 0; i < 5000; i++) "
			      "tgp_info(\"plugin\", \"%s %d\", \"a literal\", i); }\n");
	output_of("gcc -shared -fPIC -o plugin.so flood.c " SHARED);
	build(0, "loader.c", "-D_GNU_SOURCE -DTGP_DISABLE -ldl " HEADERS);

	char *out = output_of("TAGPERF_OPTIONS=-Xlog:plugin:::async=stall,format=json ./a.out");

	ck_assert_uint_eq(count_occurrences(out, "a literal"), 15000);
	ck_assert_uint_eq(count_occurrences(out, "flood.c"), 15000);
}
END_TEST

START_TEST(older_fork_handlers_do_not_count_into_the_parent)
{
	build(0, "plugin.c", "-shared -fPIC -o plugin.so " SHARED);
	build(0, "early_forker.c", "-D_GNU_SOURCE -ldl");

	char *child = output_of("TAGPERF_OPTIONS=-Xlog:initcounters ./a.out");
	char *parent = strstr(strstr(child, "At exit") + 1, "At exit");

	assert_matches(parent, "plugin.calls +3$");
	assert_matches(parent, "plugin.work +3 ");
	*parent = '\0';
	assert_matches(child, "plugin.calls +0$");
	assert_contains(child, "Missing: updates");
}
END_TEST

START_TEST(host_may_instrument_its_malloc)
{
	build(0, "allocator.c", "-O2 " SHARED);

	char *out = output_of("TAGPERF_OPTIONS=-Xlog:malloc,initcounters::time ./a.out");

	ck_assert_uint_eq(count_occurrences(out, "12345 bytes"), 5);
	assert_matches(out, "malloc.bytes +[0-9]{5}");
}
END_TEST

START_TEST(reader_links_beside_the_core)
{
	build(0, "watcher.c", _i ? STATIC : "$(pkg-config --cflags --libs tagperf tagperf-reader)");
	ck_assert_str_eq(output_of("./a.out"), "seen 42\n");
}
END_TEST

START_TEST(tight_address_limit_does_no_harm)
{
	build(0, "watcher.c", STATIC);
	ck_assert_str_eq(output_of("ulimit -v 8192 && ./a.out"), "seen 42\n");
}
END_TEST

static const char *const misuses[] = {
	"tgp_info(\"gc\", \"%s\", 1);",
	"tgp_trace(\"gc\", \"%d %d\", 1);",
	"tgp_info(\"gc\", text);",
	"tgp_info(text, \"x\");",
	"tgp_tagset_log(0, TGP_LEVEL_INFO, \"%d\", text);",
	"TGP_LOG_BATCH(b, \"gc\"); tgp_batch_log(b, TGP_LEVEL_INFO, \"%d\", text);",
	"TGP_LOG_LINE(l, TGP_LEVEL_INFO, \"gc\"); tgp_line_printf(l, \"%d\", text);",
	"tgp_log_hexdump(TGP_LEVEL_INFO, \"gc\", text, 1, \"%d\", text);",
	"tgp_log_once(TGP_LEVEL_INFO, \"gc\", \"%d\", text);",
	"tgp_log_limited(TGP_LEVEL_INFO, \"gc\", 1, 1, \"%d\", text);",
	"PERF_COUNTER_INC(text);",
	"PERF_COUNTER_SCOPE(text);",
	"PERF_STRING_SET(\"a\", 1.5);",
};

/* As a system header, which is where compilers are most apt to drop warnings. */
static bool compiles(int compiler, const char *flags, const char *statements)
{
	write_file("case.c", format_text("#include <tagperf.h>\n"
					 "void f(const char *text) { %s }\n",
					 statements));
	return shell(format_text("%s -Wall -Werror -fsyntax-only %s case.c "
				 "$(pkg-config --cflags tagperf | sed 's/^-I/-isystem /')",
				 compilers[compiler], flags))
		       .status == 0;
}

START_TEST(misuse_does_not_compile)
{
	static const char *const builds[] = { "", "-DTGP_DISABLE", "-DTGP_MAX_LEVEL=0" };

	for (size_t b = 0; b < LENGTH(builds); b++) {
		ck_assert(compiles(_i, builds[b], "tgp_info(\"gc\", \"%s\", text);"));
		for (size_t m = 0; m < LENGTH(misuses); m++)
			ck_assert_msg(!compiles(_i, builds[b], misuses[m]), "%s %s", builds[b],
				      misuses[m]);
	}
}
END_TEST

START_TEST(jump_into_a_scope_does_not_compile)
{
	ck_assert(compiles(_i, "", "goto out; { PERF_COUNTER_SCOPE(); } out:;"));
	ck_assert(!compiles(_i, "", "goto out; PERF_COUNTER_SCOPE(); out:;"));
	ck_assert(!compiles(_i, "", "goto out; PERF_STARTUP_SCOPE(\"a\"); out:;"));
	ck_assert(!compiles(_i, "", "goto out; TGP_LOG_BATCH(b, \"gc\"); out:;"));
}
END_TEST

START_TEST(core_needs_only_libc_and_exports_only_its_interface)
{
	ck_assert_str_eq(output_of("readelf -d \"$LD_LIBRARY_PATH/libtagperf.so\" | "
				   "awk '/NEEDED/ && !/ld-linux/ { print $NF }'"),
			 "[libc.so.6]\n");
	assert_lacks(output_of("nm -D \"$LD_LIBRARY_PATH\"/*.so | grep -v @TAGPERF_PRIVATE"),
		     "tgpi_");
	assert_contains(output_of("\"$BIN/counterstat\" --version"), PACKAGE_VERSION);
}
END_TEST

START_TEST(every_public_function_and_macro_has_a_page)
{
	char *names = output_of(
		"cd \"$(pkg-config --cflags-only-I tagperf | sed 's/^-I//; s/ *$//')\" && "
		"cat tagperf.h tagperf/*.h | "
		"grep -oE '\\b(tgp|TGP|PERF)_\\w*[[:alnum:]]\\(' | tr -d '(' | sort -u");

	assert_contains(names, "PERF_COUNTER_SCOPE\n");
	for (char *name; *(name = strsep(&names, "\n"));)
		output_of(format_text("ls \"$MAN/man3/%s.3\"", name));
}
END_TEST

void add_tests(TCase *tests)
{
	int compiler_count = getenv("TAGPERF_TEST_ALL") ? 4 : 2;

	tcase_add_loop_test(tests, everything_works_with_the_shared_library, 0, compiler_count);
	tcase_add_loop_test(tests, everything_works_in_a_static_program, 0, compiler_count);
	tcase_add_test(tests, static_program_needs_no_init);
	tcase_add_test(tests, static_program_can_be_traced);
	tcase_add_loop_test(tests, disabled_build_needs_no_library, 0, compiler_count);
	tcase_add_loop_test(tests, max_level_drops_verbose_statements, 0, compiler_count);
	tcase_add_loop_test(tests, cxx_features_work, 0, compiler_count / 2);
	tcase_add_loop_test(tests, plugin_can_be_unloaded, 0, 2);
	tcase_add_test(tests, plugin_can_be_unloaded_with_lines_queued);
	tcase_add_test(tests, older_fork_handlers_do_not_count_into_the_parent);
	tcase_add_test(tests, host_may_instrument_its_malloc);
	tcase_add_loop_test(tests, reader_links_beside_the_core, 0, 2);
	tcase_add_test(tests, tight_address_limit_does_no_harm);
	tcase_add_loop_test(tests, misuse_does_not_compile, 0, compiler_count);
	tcase_add_loop_test(tests, jump_into_a_scope_does_not_compile, 0, compiler_count);
	tcase_add_test(tests, core_needs_only_libc_and_exports_only_its_interface);
	tcase_add_test(tests, every_public_function_and_macro_has_a_page);
}
