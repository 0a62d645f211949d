/* tagperf phases and tagperf inlining, on profiles whose right answers are known. */
#include "../profiler/sample.h"
#include "../support/harness.h"
#include "../support/shorthands.h"
#include "snapshot/compiler_builder.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define US UINT64_C(1000)

#define tagperf(...) run(build_path("tagperf"), __VA_ARGS__, "jit.prof")
#define assert_member(object, key, value) \
	do { \
		ck_assert(json_is_integer(json_object_get(object, key))); \
		ck_assert_int_eq(json_integer_value(json_object_get(object, key)), value); \
	} while (0)

static struct tgpi_snapshot *process;
static struct tgpi_compiler_builder *builder;
static json_t *document;

static void begin(int32_t pid)
{
	process = sample_process(pid, 1);
	builder = tgpi_compiler_builder_new(&process->pool);
}

static void end(void)
{
	ck_assert_int_eq(tgpi_compiler_builder_finish(builder, &process->trace->compiler), 0);
}

static void save(void)
{
	end();
	sample_save("jit.prof");
	sample_clear();
}

static void add_phase(uint64_t id, const char *name, uint32_t level, uint64_t start_us,
		      uint64_t duration_us)
{
	tgpi_compiler_add_phase(
		builder, &(struct tgpi_phase_record){
				 { id, 0 }, name, start_us * US, duration_us * US, 1, level });
}

static void add_timer(uint64_t count, uint64_t total_us)
{
	static struct tgp_entry timer = { .name = "compiler.phase.Iter_GVN",
					  .description = "Iter GVN",
					  .kind = TGP_KIND_TIMER,
					  .unit = TGP_UNIT_NANOSECONDS };
	static struct tgp_entry *entries[] = { &timer };

	timer.times = (struct tgp_times){ count, total_us * US, total_us * US, 9 * US, 0 };
	process->entries = entries;
	process->view.entries = (const struct tgp_entry *const *)entries;
	process->view.entry_count = 1;
}

static void add_source(uint64_t id, const char *name, const char *text, int64_t start,
		       uint32_t line, enum tgpi_position_unit unit)
{
	tgpi_compiler_add_source(builder, id,
				 &(struct tgpi_function_source){ name, "a.js", text, strlen(text),
								 start, line, 5, unit });
}

static void add_compilation(uint64_t id, const char *name, uint64_t source)
{
	tgpi_compiler_add_compilation(
		builder, &(struct tgpi_compilation_record){ { id, 0 }, name, "jit", source });
}

/* To compilation 7. A negative @id makes a refusal. */
static void add_call(int64_t id, int64_t parent, const char *callee, uint64_t source,
		     int64_t position, const char *reason)
{
	tgpi_compiler_add_inlining(builder, &(struct tgpi_inlining_record){ { 7, 0 },
									    id,
									    parent,
									    source,
									    "",
									    callee,
									    reason,
									    position,
									    id >= 0,
									    false });
}

/* main inlines f twice, and the first copy inlines itself. */
static void begin_with_calls(void)
{
	begin(10);
	add_source(1, "main", "() {\r\n\tf(); f();\r\n}", 100, 10, TGPI_POSITION_BYTES);
	add_source(2, "f", "() { f(); log(); }", 20, 2, TGPI_POSITION_BYTES);
	add_compilation(7, "main", 1);
	add_call(0, -1, "f", 2, 107, "hot");
	add_call(1, -1, "f", 2, 112, "hot");
	add_call(2, 0, "f", 2, 25, "small");
	add_call(-1, 1, "f", 0, 25, "budget");
	add_call(-1, 2, "log", 0, 30, "native");
	add_call(-1, 1, "log", 0, 30, "native");
}

static json_t *parsed(struct outcome outcome)
{
	ck_assert_msg(outcome.status == 0, "status %d: %s", outcome.status, outcome.err);
	json_decref(document);
	document = json_loads(outcome.out, 0, NULL);
	ck_assert_msg(document, "not JSON: %.2000s", outcome.out);
	return document;
}

static json_t *item(json_t *object, const char *key, size_t index)
{
	json_t *found = json_array_get(json_object_get(object, key), index);

	ck_assert_msg(found, "there is no %s[%zu]", key, index);
	return found;
}

START_TEST(phase_is_summed_over_processes)
{
	begin(10);
	for (uint64_t i = 1; i <= 50; i++)
		add_phase(i, "parse", 1, 1000 * i, 2 * i);
	end();
	begin(20);
	add_phase(1, "emit", 2, 0, 9000);
	for (uint64_t i = 1; i <= 50; i++)
		add_phase(i, "parse", 3, 1000 * i, 2 * i - 1);
	save();

	struct outcome text = tagperf("phases");

	assert_contains(
		text.out,
		"    1-3         100    5.050 ms   50.500 us   95.000 us  100.000 us  parse\n      2 ");
	assert_contains(text.out, "1 (anonymous) [pid 20]\n");
	assert_contains(text.out, "... and 90 more compilations");
	assert_lacks(tagperf("phases", "--all").out, "more compilations");
	assert_member(item(parsed(tagperf("phases", "--json")), "phases", 0), "p95_ns", 95000);
	ck_assert_uint_eq(json_array_size(json_object_get(document, "compilations")), 100);
}
END_TEST

START_TEST(nested_phases_count_once_in_a_compilation)
{
	begin(10);
	add_phase(1, "inner", 2, 10, 80);
	add_phase(1, "outer", 1, 0, 100);
	add_phase(1, "inner", 2, 500, 5);
	add_phase(2, "outer", 1, 50, 150);
	save();
	assert_member(item(parsed(tagperf("phases", "--json")), "compilations", 0), "id", 2);
	assert_member(item(document, "compilations", 1), "total_ns", 105000);
}
END_TEST

START_TEST(timers_stand_in_for_absent_events)
{
	begin(10);
	add_timer(4, 20);
	save();

	struct outcome text = tagperf("phases");

	assert_contains(
		text.out,
		"-           4   20.000 us    5.000 us           -    9.000 us  Iter GVN\n");
	assert_contains(text.err, "there are only timers");
	assert_member(item(parsed(tagperf("phases", "--json")), "timers", 0), "count", 4);
}
END_TEST

START_TEST(lost_events_are_owned_up_to)
{
	begin(10);
	add_timer(4, 20);
	add_phase(1, "Iter GVN", 1, 0, 9);
	save();

	struct outcome text = tagperf("phases");

	assert_matches(text.out, " 4   20.000 us.*\n\nOf the events that were kept:");
	assert_contains(text.err, "3 of 4 phases have no event");
}
END_TEST

START_TEST(input_without_events_says_how_to_get_them)
{
	begin(10);
	save();
	assert_fails(tagperf("phases", "--json"), 1, "tagperf record");
	assert_fails(tagperf("inlining"), 1, "--print-opt-source");
}
END_TEST

START_TEST(tree_keeps_copies_of_a_function_apart)
{
	begin_with_calls();
	save();

	char *text = tagperf("inlining").out;

	assert_contains(text, "Compilation 7 main [jit]\n"
			      "  + #0 f at a.js:11:2: hot\n"
			      "    + #2 f at a.js:2:10: small\n"
			      "      - log at a.js:2:15: native\n"
			      "  + #1 f at a.js:11:7: hot\n"
			      "    - f at a.js:2:10: budget\n"
			      "    - log at a.js:2:15: native\n");
	assert_contains(text, "  In main, of a.js:\n"
			      "        11 |         f(); f();\n"
			      "           |         ^ + #0 f: hot\n"
			      "           |              ^ + #1 f: hot\n");
	assert_contains(text, "  2  native\n           1  budget\n");
}
END_TEST

START_TEST(json_has_successes_apart_from_refusals)
{
	begin_with_calls();
	save();

	json_t *compilation = item(parsed(tagperf("inlining", "--json")), "compilations", 0);

	assert_member(compilation, "id", 7);
	ck_assert_uint_eq(json_array_size(json_object_get(compilation, "inlined")), 3);
	assert_member(item(compilation, "inlined", 1), "parent", -1);
	assert_member(item(compilation, "inlined", 1), "relative_position", 12);
	assert_member(item(compilation, "inlined", 2), "id", 2);
	assert_member(item(compilation, "inlined", 2), "parent", 0);
	assert_member(item(compilation, "inlined", 2), "position", 25);
	assert_member(item(compilation, "inlined", 2), "relative_position", 5);
	assert_member(item(compilation, "refused", 1), "parent", 2);
	assert_member(item(document, "refusals", 0), "count", 2);
}
END_TEST

START_TEST(stack_leads_from_a_position_to_the_root)
{
	begin_with_calls();
	add_compilation(8, "other", 0);
	save();
	assert_matches(
		tagperf("inlining", "-c", "ma*", "--stack", "2:30").out,
		"#2 f at a.js:2:15\n.*\n.*\n  #0 f at a.js:2:10\n.*\n.*\n  main at a.js:11:2\n");

	json_t *compilation =
		item(parsed(tagperf("inlining", "-c7", "-s-1:112", "--json")), "compilations", 0);

	assert_member(item(compilation, "stack", 0), "column", 7);
	assert_fails(tagperf("inlining", "-s", "2:30"), 1, "needs one compilation");
	assert_fails(tagperf("inlining", "-c7", "-s", "3:30"), 1, "has no inlining 3");
	assert_fails(tagperf("inlining", "-c7", "-s", "2:38"), 1, "38 is outside");
	assert_fails(tagperf("inlining", "-c7", "-s", "2:19"), 1, "19 is outside");
	assert_fails(tagperf("inlining", "-c7", "-s", "2:"), 2, "--stack takes");
	assert_fails(tagperf("inlining", "-c9"), 1, "9: no compilation matches");
	assert_fails(tagperf("inlining", "-C", "c2"), 1, "no compilation matches");
	assert_fails(tagperf("inlining", "-p", "11"), 1, "no compilation matches");
}
END_TEST

START_TEST(marker_allows_for_wide_and_escaped_characters)
{
	begin(10);
	add_source(1, "main",
		   "\xe6\xbc\xa2\xf0\x9f\x98\x80"
		   "e\xcc\x81\x1b\tf()",
		   0, 0, TGPI_POSITION_UTF16);
	add_compilation(7, "ma\x1bin", 1);
	add_call(0, -1, "f\x1b", 0, 7, "\x1b[2J");
	save();

	char *text = tagperf("inlining").out;

	assert_contains(text, "at <ma\\x1bin>:1:8");
	assert_contains(text, "\\x1b       f()\n           |                 ^ +");
	assert_lacks(text, "\x1b");
	parsed(tagperf("inlining", "--json"));
}
END_TEST

START_TEST(faults_and_doubts_are_told_beside_the_rest)
{
	begin_with_calls();
	add_call(3, 99, "orphan", 0, 1, "");
	tgpi_compiler_add_inlining(
		builder,
		&(struct tgpi_inlining_record){ { 7, 0 }, 4, 1, 0, "", "g", "", -1, true, true });
	save();

	struct outcome text = tagperf("inlining"), json = tagperf("inlining", "--json");

	assert_contains(text.out, "    + #4 g [ambiguous parent]\n");
	assert_contains(text.err, "inlining 3 (orphan)");
	assert_contains(json.err, "inlining 3 (orphan)");

	json_t *doubtful = item(item(parsed(json), "compilations", 0), "inlined", 3);

	ck_assert(json_is_true(json_object_get(doubtful, "parent_is_ambiguous")));
	ck_assert(json_is_null(json_object_get(doubtful, "position")));
}
END_TEST

START_TEST(deep_tree_in_one_long_line_gives_short_lines)
{
	enum {
		DEPTH = 20000
	};
	char *line = calloc(4 * DEPTH + 1, 1);

	for (size_t i = 0; i < 4 * (size_t)DEPTH; i++)
		line[i] = "f();"[i % 4];
	begin(10);
	add_source(1, "f", line, 0, 1, TGPI_POSITION_UTF16);
	free(line);
	add_compilation(7, "f", 1);
	for (int64_t i = 0; i < DEPTH; i++)
		add_call(i, i - 1, "f", 1, 4 * i, "");
	save();
	assert_contains(tagperf("inlining").out, "... and 19900 more decisions");

	char *text = tagperf("inlining", "--all").out;

	ck_assert_uint_lt(strlen(text), 500 * (size_t)DEPTH);
	ck_assert_ptr_nonnull(strstr(text, "[depth 20000] + #19999 f at a.js:1:80001\n"));
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, phase_is_summed_over_processes);
	tcase_add_test(tests, nested_phases_count_once_in_a_compilation);
	tcase_add_test(tests, timers_stand_in_for_absent_events);
	tcase_add_test(tests, lost_events_are_owned_up_to);
	tcase_add_test(tests, input_without_events_says_how_to_get_them);
	tcase_add_test(tests, tree_keeps_copies_of_a_function_apart);
	tcase_add_test(tests, json_has_successes_apart_from_refusals);
	tcase_add_test(tests, stack_leads_from_a_position_to_the_root);
	tcase_add_test(tests, marker_allows_for_wide_and_escaped_characters);
	tcase_add_test(tests, faults_and_doubts_are_told_beside_the_rest);
	tcase_add_test(tests, deep_tree_in_one_long_line_gives_short_lines);
}
