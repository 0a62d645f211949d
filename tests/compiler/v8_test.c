#include "loaded.h"

#include "base/compiler.h"
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <tagperf.h>

#define ROOT "--- FUNCTION SOURCE (C:/a.js:top) id{0,-1} start{10} ---\n"
#define END "\n--- END ---\n"
#define CALLEE "--- FUNCTION SOURCE (node:b:x:y) [z) id{0,0} start{50} ---\n() {}" END

static const char dump[] = "INLINE (the program's own)\nunfinished" ROOT
			   "() {\n\\xe9\\u20ac\\ud83d\\ude00\\ud800\\x5cx41 f() }" END
			   "more\n" CALLEE "INLINE (x:y) [z) id{0,0} AS 0 AT <-1:25>\n" CALLEE
			   "INLINE (x:y) [z) id{0,0} AS 1 AT <0:51>\n"
			   "--- END ---\n"
			   "--- FUNCTION SOURCE () id{1,-1} start{0} ---\n" END
			   "unfinishedINLINE (two\nlines) id{1,0} AS 0 AT <?>\n";

static const char loaded[] = "source 'C:/a.js' 'top' 10 0:0 u1 <() {\né€😀\uFFFD\\x41 f() }>\n"
			     "source 'node:b' 'x:y) [z' 50 0:0 u1 <() {}>\n"
			     "source '' '' 0 0:0 u1 <>\n"
			     "compilation 0 'top' '' s0\n"
			     " 0 in -1: top>x:y) [z @25 s1 ''\n"
			     " 1 in 0: x:y) [z>x:y) [z @51 s1 ''\n"
			     "compilation 1 '' '' s2\n"
			     " 0 in -1?: >two\nlines @-1 s-1 ''\n";

START_TEST(dump_is_found_among_other_output)
{
	ck_assert_str_eq(describe_events(import_text(dump)), loaded);
}
END_TEST

START_TEST(another_function_under_one_id_is_another_compilation)
{
	const char *first = ROOT "\\xe9()" END;
	const char *text = format_text(
		"%s%sINLINE (f) id{0,0} AS 0 AT <-1:11>\n"
		"--- FUNCTION SOURCE (b.cc:n::g) id{0,-1} start{0} ---\n\\xc3\\xa9()" END
		"INLINE (h) id{0,0} AS 0 AT <-1:3>\n",
		first, first);

	ck_assert_str_eq(describe_events(import_text(text)),
			 "source 'C:/a.js' 'top' 10 0:0 u1 <é()>\n"
			 "source 'b.cc' 'n::g' 0 0:0 u0 <é()>\n"
			 "compilation 0 'top' '' s0\n"
			 " 0 in -1: top>f @11 s-1 ''\n"
			 "compilation 0 'n::g' '' s1\n"
			 " 0 in -1: n::g>h @3 s-1 ''\n");
}
END_TEST

static size_t to_utf16(char *text, char *out, size_t size)
{
	iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
	size_t left = strlen(text), room = size;

	ck_assert_uint_eq(iconv(converter, &text, &left, &out, &room), 0);
	iconv_close(converter);
	return size - room;
}

START_TEST(windows_file_reads_as_a_clean_one)
{
	char text[1024] = "\uFEFF", *end = text + strlen(text), wide[2048];
	FILE *out = fopen("wide", "w");

	for (const char *next = dump; *next; *end++ = *next++)
		if (*next == '\n')
			*end++ = '\r';
	ck_assert_str_eq(describe_events(import_text(text)), loaded);
	fwrite(wide, 1, to_utf16(text, wide, sizeof(wide)), out);
	fclose(out);
	ck_assert_str_eq(describe_events(import_file("wide")), loaded);
}
END_TEST

static const char *const bodies[] = {
	"() {\r\n}",
	"() { `" END "INLINE (g) id{0,0} AS 0 AT <-1:1>\n` }",
	"() { /*" END "--- FUNCTION SOURCE (b.js:g) id{1,-1} start{0} ---" END "*/ }",
	"() { `${ { a: '`' } }" END "` }",
	"() { return /[/`]/ } // `",
	"(lisp `(a b))",
};

START_TEST(source_may_hold_what_looks_like_markers)
{
	const struct tgpi_compiler_events *events = import_text(format_text(
		ROOT "%s" END "--- FUNCTION SOURCE (c.js:c) id{2,-1} start{0} ---\n%s" END,
		bodies[_i], bodies[_i]));

	ck_assert_uint_eq(events->source_count, 2);
	ck_assert_str_eq(events->sources[0].text, bodies[_i]);
	ck_assert_str_eq(events->sources[1].text, bodies[_i]);
	ck_assert_uint_eq(events->inlining_count + events->problem_total, 0);
}
END_TEST

static const char *const cuts[][2] = {
	{ "--- FUNC", "in the line '--- FUNC'" },
	{ "--- FUNCTION SOURCE (a.js:g) id{0,",
	  "in the line '--- FUNCTION SOURCE (a.js:g) id{0,'" },
	{ "--- FUNCTION SOURCE (a.js:g) id{0,1} start{5} ---\n() {",
	  "in the source of 'g', id{0,1}" },
	{ "--- FUNCTION SOURCE (a.js:g) id{1,-1} start{5} ---\n(\n" ROOT "() {}" END,
	  "in the source of 'g', id{1,-1}" },
	{ CALLEE, "after the source of 'y) [z', id{0,0}" },
	{ "INLINE (g) id{0,0} AS 1 AT <0:1", "in the line 'INLINE (g) id{0,0} AS 1 AT <0:1'" },
};

START_TEST(cut_is_named_and_the_rest_loads)
{
	const struct tgpi_compiler_events *events = import_text(format_text(
		ROOT "() {}" END "INLINE (f) id{0,9} AS 0 AT <-1:11>\n%s", cuts[_i][0]));

	ck_assert_uint_eq(events->inlining_count, 1);
	ck_assert_uint_eq(events->problem_total, 1);
	ck_assert_str_eq(events->problems[0], format_text("the dump is cut off %s", cuts[_i][1]));
}
END_TEST

START_TEST(decorated_log_gets_the_cure)
{
	const struct tgpi_compiler_events *events =
		import_text("[info] " ROOT "[info] () {}\n[info] --- END ---\n");

	ck_assert_uint_eq(events->problem_total, 1);
	assert_contains(events->problems[0], "has decorators: log it with ':none'");
}
END_TEST

START_TEST(other_files_are_left_to_the_reader)
{
	static const char *const others[] = { "", "{\"recording\": 1}", "INLINE (no",
					      "\x89TGPROF\n" ROOT "() {}" END };
	struct tgpi_compiler_events *events;

	for (size_t i = 0; i < TGPI_LENGTH(others); i++) {
		write_file("other", others[i]);

		FILE *file = fopen("other", "r");

		ck_assert_int_eq(tgpi_import(file, &imported, &events), -ENODATA);
		fclose(file);
	}
}
END_TEST

START_TEST(command_reads_a_dump_from_a_pipe)
{
	write_file("dump", dump);

	struct outcome inlining = run("sh", "-c", "cat dump | \"$0\" inlining --json /dev/stdin",
				      build_path("tagperf"));

	ck_assert_msg(inlining.status == 0, "%s", inlining.err);
	assert_matches(inlining.out, "\"relative_position\": ?15");
}
END_TEST

START_TEST(own_log_loads_as_it_was_posted)
{
	static const char outer[] = "é😀\\ `" END "g()", inner[] = "é😀 g()";
	struct tgp_compilation compilation = tgp_compilation_make(3, "f", "jit");
	struct tgp_source root = tgp_source_make("f", outer, strlen(outer), 100);
	struct tgp_source callee = tgp_source_make("n::g", inner, strlen(inner), 0);

	callee.flags = TGP_SOURCE_UTF16;
	ck_assert_int_eq(tgp_log_configure("compiler+source,compiler+inlining=debug:file=log:none"),
			 0);
	tgp_source_post(&compilation, &root);

	int64_t id = tgp_inlining_post(&compilation, TGP_INLINING_ROOT, 122, "f", "n::g", &callee,
				       true, "hot");

	tgp_inlining_post(&compilation, id, 4, "n::g", "n::g", &callee, true, "hot");
	tgp_log_flush();
	ck_assert_str_eq(describe_events(import_file("log")),
			 "source '' 'f' 100 0:0 u0 <é😀\\ `" END "g()>\n"
			 "source '' 'n::g' 0 0:0 u1 <é😀 g()>\n"
			 "compilation 3 'f' '' s0\n"
			 " 0 in -1: f>n::g @122 s1 ''\n"
			 " 1 in 0: n::g>n::g @4 s1 ''\n");
}
END_TEST

static void assert_at(const char *wide_script, int64_t position, const char *text)
{
	char wide[4096];
	size_t size = to_utf16(format_text("%s", text), wide, sizeof(wide));

	ck_assert_msg(memcmp(wide_script + 2 * position, wide, size) == 0, "%s is not at %jd", text,
		      (intmax_t)position);
}

START_TEST(every_position_of_node_lands_on_its_call)
{
	static char script[16384];
	const char *path = "inlined.js";

	/* In the source tree, package.json would make it a module. */
	write_file(path, read_file(source_path("tests/compiler/programs/inlined.js")));

	struct outcome node = run("node", "--allow-natives-syntax", "--print-opt-source",
				  "--no-concurrent-recompilation", path);

	ck_assert_msg(node.status == 0, "%s", node.err);
	to_utf16(read_file(path), script, sizeof(script));

	const struct tgpi_compiler_events *events = import_text(node.out);
	const char *described = describe_events(events);

	ck_assert_msg(!events->problem_total, "%s", described);
	ck_assert_uint_eq(events->source_count, 4);
	for (size_t i = 0; i < events->source_count; i++) {
		assert_matches(events->sources[i].script, "^/.*/inlined[.]js$");
		assert_at(script, events->sources[i].start, events->sources[i].text);
	}
	for (size_t i = 0; i < events->inlining_count; i++)
		assert_at(script, events->inlinings[i].position,
			  format_text("%s(", events->inlinings[i].callee));
	ck_assert_uint_eq(count_occurrences(described, ": norm>square"), 2);
	assert_contains(described, ": top>norm");
	assert_contains(described, ": top>depth");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, dump_is_found_among_other_output);
	tcase_add_test(tests, another_function_under_one_id_is_another_compilation);
	tcase_add_test(tests, windows_file_reads_as_a_clean_one);
	tcase_add_loop_test(tests, source_may_hold_what_looks_like_markers, 0, TGPI_LENGTH(bodies));
	tcase_add_loop_test(tests, cut_is_named_and_the_rest_loads, 0, TGPI_LENGTH(cuts));
	tcase_add_test(tests, decorated_log_gets_the_cure);
	tcase_add_test(tests, other_files_are_left_to_the_reader);
	tcase_add_test(tests, command_reads_a_dump_from_a_pipe);
	tcase_add_test(tests, own_log_loads_as_it_was_posted);
	if (getenv("TAGPERF_TEST_ALL"))
		tcase_add_test(tests, every_position_of_node_lands_on_its_call);
	else
		puts("Skipping node: scripts/check --all runs it.");
}
