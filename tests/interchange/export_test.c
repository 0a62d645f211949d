/* tagperf export, on profiles whose right answers are known. consumers.js has the real readers. */
#include "../profiler/sample.h"
#include "../support/harness.h"
#include "../support/shorthands.h"
#include <jansson.h>
#include <math.h>
#include <string.h>
#include <tagperf.h>
#include <unistd.h>

#define tagperf_export(...) run(build_path("tagperf"), "export", __VA_ARGS__)
#define export_as(...) succeeded(tagperf_export("-o", "-", "--format", __VA_ARGS__, "app.prof"))

static const char *const formats[] = { "pprof", "folded", "speedscope", "chrome" };

static void save(void)
{
	sample_sum();
	sample_save("app.prof");
	sample_clear();
}

static void save_app(void)
{
	static const struct tgpi_position at = { "parse", "/src/app.c", 30 };
	static struct tgpi_trace_line line = { 2500, 100, TGP_LEVEL_INFO, "gc,heap", "full\n\xff" };
	struct tgpi_trace *trace = sample_process(100, 8)->trace;
	uint32_t site = sample_site("parse");
	uint32_t top = sample_node(ROOT, sample_site("main"), 1, 1000);
	uint32_t outer = sample_node(top, site, 1, 2000);
	uint32_t peek = sample_node(outer, sample_inlined_site("peek", &at, 1), 1, 500);
	uint32_t inner = sample_node(outer, site, 1, 4000);
	uint32_t work = sample_node(ROOT, sample_site("Work"), 1, 3000);

	trace->nodes[work].thread = 1;
	trace->lines = &line;
	trace->line_count = 1;
	sample_call(top, 0, 7500);
	sample_call(outer, 500, 6500);
	sample_call(peek, 1000, 500);
	sample_call(inner, 2000, 4000);
	sample_call(work, 1000, 3000);
	save();
}

/* Each level takes a nanosecond, and all end together. */
static void save_recursion(uint32_t depth)
{
	sample_process(100, depth);

	uint32_t sites[] = { sample_site("even"), sample_site("odd") }, node = ROOT;

	for (uint32_t i = 0; i < depth; i++) {
		node = sample_node(node, sites[i % 2], 1, 1);
		sample_call(node, i, depth - i);
	}
	save();
}

/* Return: the members @keys of the items of @list, with a bar after each item. */
#define rows_of(list, ...) rows_with(list, (const char *[]){ __VA_ARGS__, NULL })
static char *rows_with(const json_t *list, const char *const *keys)
{
	char *rows = format_text("%s", "");

	for (size_t i = 0; i < json_array_size(list); i++) {
		for (const char *const *key = keys; *key; key++) {
			char shown[256] = "";

			json_dumpb(json_object_get(json_array_get(list, i), *key) ?: json_null(),
				   shown, sizeof(shown) - 1, JSON_ENCODE_ANY | JSON_COMPACT);
			rows = format_text("%s%s%s", rows, shown, key[1] ? " " : "|");
		}
	}
	return rows;
}

static json_t *parsed(const char *text)
{
	json_error_t error;
	json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, &error);

	ck_assert_msg(document, "line %d: %s", error.line, error.text);
	return document;
}

/* Return: the messages of a pprof export, on one line. */
static char *decoded_pprof(void)
{
	const char *script =
		"gzip -d app.pb.gz\n"
		"protoc-c -I \"$0\" --decode=pprof.Profile pprof.proto <app.pb >app.txt\n"
		"tr -s ' \\n' ' ' <app.txt";

	succeeded(tagperf_export("-f", "pprof", "--fold", "-o", "app.pb.gz", "app.prof"));
	return succeeded(run("sh", "-ec", script, source_path("src/interchange"))).out;
}

START_TEST(folded_stacks_have_a_line_for_each_path)
{
	save_app();
	ck_assert_str_eq(export_as("folded").out, "main 1000\n"
						  "main;parse 2000\n"
						  "main;parse;parse 4000\n"
						  "main;parse;peek_[i] 500\n"
						  "Work [scope] 3000\n");
	assert_lacks(export_as("folded").err, "is folded");
	assert_contains(export_as("folded", "--fold").err, "note: a recursive call is folded");
	ck_assert_str_eq(export_as("folded", "--fold", "--by", "code", "-F", "parse").out,
			 "parse 6500\n");
}
END_TEST

START_TEST(a_name_stays_one_folded_frame)
{
	static const char *const cases[][2] = {
		{ "a;b", "a\\x3bb" },	  { "a\r\nb", "a\\x0d\\x0ab" },
		{ "a b", "a b" },	  { "pool 1.5", "pool\\x201.5" },
		{ " a ", "\\x20a\\x20" }, { "#a#", "\\x23a#" },
		{ "a_[k]", "a\\x5f[k]" }, { "\xc3\xa9\xff", "\xc3\xa9\\xff" },
	};

	for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		sample_process(100, 1);
		sample_node(ROOT, sample_site(cases[i][0]), 1, 7);
		save();
		ck_assert_str_eq(export_as("folded").out, format_text("%s 7\n", cases[i][1]));
	}
}
END_TEST

START_TEST(a_cut_stack_keeps_its_self_time)
{
	save_recursion(7);

	struct outcome cut = export_as("folded", "--no-fold", "--max-depth", "2");

	ck_assert_str_eq(cut.out, "even 1\n"
				  "even;odd 1\n"
				  "even;odd;(deeper calls);even 3\n"
				  "even;odd;(deeper calls);odd 2\n");
	assert_contains(cut.err, "note: stacks keep 2 of up to 7 levels");
	assert_lacks(export_as("folded", "--no-fold").err, "stacks keep");
}
END_TEST

/* Whole, its folded stacks would take 5 GB. */
START_TEST(no_format_grows_with_the_square_of_the_depth)
{
	const uint32_t depth = 50000;

	save_recursion(depth);
	for (size_t i = 0; i < 3; i++) {
		succeeded(tagperf_export("-f", formats[i], "--no-fold", "-o", "out", "app.prof"));
		ck_assert_int_lt(strtol(run("wc", "-c", "out").out, NULL, 10), 100L * depth);
	}
	assert_contains(export_as("folded", "--no-fold").err, " of up to 50000 levels");
	ck_assert_str_eq(export_as("folded").out, "even 25000\neven;odd 25000\n");
	assert_contains(export_as("folded").err, "totals may differ from the report's");
}
END_TEST

START_TEST(pprof_has_samples_and_inlined_lines)
{
	save_app();

	char *profile = decoded_pprof();

	assert_contains(profile, "strings: \"\" strings: \"calls\" strings: \"count\" "
				 "strings: \"time\" strings: \"nanoseconds\"");
	ck_assert_uint_eq(count_occurrences(profile, "samples {"), 4);
	assert_contains(profile, "samples { locations: 2 locations: 1 values: 2 values: 6000 }");
	assert_contains(profile, "samples { locations: 3 locations: 1 values: 1 values: 500 }");
	assert_matches(profile,
		       "locations \\{ id: 3 mapping: 1 lines \\{ function: [0-9] line: 7 \\} "
		       "lines \\{ function: [0-9] line: 30 \\} \\}");
}
END_TEST

START_TEST(pprof_picks_no_line_among_several)
{
	static const struct tgpi_position at[] = { { "main", "/src/app.c", 30 },
						   { "main", "/src/app.c", 31 } };

	sample_process(100, 3);

	uint32_t top = sample_node(ROOT, sample_site("main"), 1, 1);

	sample_node(top, sample_inlined_site("peek\xff", &at[0], 1), 1, 1);
	sample_node(top, sample_inlined_site("peek\xff", &at[1], 1), 1, 1);
	save();

	char *profile = decoded_pprof();

	assert_lacks(profile, "line: 3");
	assert_contains(profile, "strings: \"peek\\\\xff\"");
}
END_TEST

START_TEST(speedscope_opens_and_closes_each_node)
{
	save_app();

	json_t *file = parsed(export_as("speedscope", "--fold", "-F", "main").out);
	json_t *frames = json_object_get(json_object_get(file, "shared"), "frames");
	json_t *events =
		json_object_get(json_array_get(json_object_get(file, "profiles"), 0), "events");

	ck_assert_str_eq(rows_of(frames, "name", "line"),
			 "\"Work [scope]\" null|\"main\" 7|\"parse\" 7|\"peek\" 7|");
	ck_assert_str_eq(rows_of(events, "type", "frame", "at"),
			 "\"O\" 1 0|\"O\" 2 0|\"O\" 3 0|\"C\" 3 500|\"C\" 2 6500|\"C\" 1 7500|");
	json_decref(file);
}
END_TEST

START_TEST(chrome_trace_has_names_calls_and_lines)
{
	save_app();

	json_t *trace = parsed(export_as("chrome").out);
	char *rows = rows_of(json_object_get(trace, "traceEvents"), "ph", "tid", "name", "ts",
			     "dur", "args");

	assert_contains(rows, "\"M\" 100 \"process_name\" 0 null {\"name\":\"app\"}|");
	assert_contains(rows, "\"M\" 101 \"thread_name\" 0 null {\"name\":\"worker\"}|");
	assert_contains(rows, "\"X\" 100 \"main\" 0 7.5 {\"duration_ns\":7500}|");
	assert_contains(rows, "\"peek\" 1 0.5 {\"duration_ns\":500,\"marks\":[\"inlined\"]}|");
	assert_contains(rows, "\"X\" 101 \"Work\" 1 3 ");
	assert_contains(rows, "\"I\" 100 \"full\\n\xef\xbf\xbd\" 2.5 null "
			      "{\"level\":\"info\",\"tags\":\"gc,heap\"}|");
	json_decref(trace);
}
END_TEST

/* The hooks' estimate is 4 ms, of which leaf() has only 1 ms to give. */
START_TEST(notes_account_for_all_of_the_measured_time)
{
	struct tgpi_trace *trace = sample_process(100, 2)->trace;
	uint32_t top = sample_node(ROOT, sample_site("main"), 1, 9000000);

	sample_node(top, sample_site("leaf"), 1, 1000000);
	sample_sum();
	trace->inner_overhead_ps = 2000000000;
	trace->nodes[top].total_ns += 5000000;
	sample_call(top, 0, 15000000);
	trace->calls[0].overhead_ns = 9000000;
	sample_save("app.prof");
	sample_clear();
	assert_contains(
		export_as("folded").err,
		"measured 15.0 ms: 7.00 ms is in the self times, 3.00 ms could be taken out "
		"of them for the hooks, and 5.00 ms went on recording");
	assert_contains(export_as("chrome", "--keep-overhead").out,
			"measured 15.0 ms: 10.0 ms is in the self times, and 5.00 ms went");
	assert_contains(export_as("chrome").out, "to 6.00 ms, and the report's total to 7.00 ms");
}
END_TEST

START_TEST(a_bounded_trace_keeps_the_longest_calls_and_says_so)
{
	const char *note = "shows the longest 3 of 5 calls, and leaves out 2 of up to 3.00 us each";

	save_app();

	struct outcome bounded = export_as("chrome", "--max-calls", "3");

	ck_assert_uint_eq(count_occurrences(bounded.out, "\"ph\": \"X\""), 3);
	assert_lacks(bounded.out, "peek");
	assert_lacks(bounded.out, "Work");
	assert_contains(bounded.out, "\"cat\": \"log\"");
	assert_contains(bounded.out, "\"calls\": 3, \"omitted_calls\": 2");
	ck_assert_uint_eq(count_occurrences(bounded.out, note), 2);
	assert_contains(bounded.err, note);
	assert_lacks(export_as("chrome", "--max-calls", "5").err, "leaves out");
}
END_TEST

START_TEST(a_trace_is_bounded_by_default)
{
	save_recursion(100001);
	assert_contains(succeeded(tagperf_export("-f", "chrome", "-o", "out", "app.prof")).err,
			"longest 100000 of 100001 calls");
}
END_TEST

/* As doubles, which is how DevTools reads them, and cut to nanoseconds, as Perfetto does. */
START_TEST(calls_that_end_together_nest_in_either_reading)
{
	double caller_end = INFINITY;
	int64_t caller_end_ns = INT64_MAX;
	json_t *event;
	size_t i, count = 0;

	save_recursion(3001);

	json_t *trace = parsed(export_as("chrome", "--max-calls", "1000").out);

	json_array_foreach(json_object_get(trace, "traceEvents"), i, event)
	{
		double start = json_number_value(json_object_get(event, "ts"));
		double duration = json_number_value(json_object_get(event, "dur"));
		int64_t end_ns = (int64_t)(start * 1000) + (int64_t)(duration * 1000);

		if (!json_object_get(event, "dur"))
			continue;
		ck_assert_int_eq((int64_t)(start * 1000), count++);
		ck_assert(start + duration <= caller_end && end_ns <= caller_end_ns);
		caller_end = start + duration;
		caller_end_ns = end_ns;
	}
	ck_assert_uint_eq(count, 1000);
	json_decref(trace);
}
END_TEST

START_TEST(a_selection_of_nothing_is_still_a_file)
{
	save_app();
	for (size_t i = 0; i < sizeof(formats) / sizeof(*formats); i++)
		assert_contains(export_as(formats[i], "-F", "absent").err, "matches 'absent'");
	ck_assert_str_eq(export_as("folded", "-F", "absent").out, "");
	json_decref(parsed(export_as("speedscope", "-F", "absent").out));
	json_decref(parsed(export_as("chrome", "-F", "absent").out));
}
END_TEST

static void assert_refused(struct outcome outcome, int status, const char *cause)
{
	ck_assert_int_eq(outcome.status, status);
	assert_contains(outcome.err, cause);
}

START_TEST(wrong_usage_is_refused)
{
	save_app();
	ck_assert_int_eq(symlink("app.prof", "link"), 0);
	assert_refused(tagperf_export("-o", "out"), 2, "choose a --format: html, pprof");
	assert_refused(tagperf_export("-f", "svg"), 2, "or chrome, not 'svg'");
	assert_refused(tagperf_export("-f", "folded"), 2, "name a file with -o");
	assert_refused(tagperf_export("--max-calls", "0"), 2, "takes a positive number");
	assert_refused(tagperf_export("--json"), 2, "--json");
	assert_refused(tagperf_export("-f", "pprof", "-o", "out", "--max-calls", "9"), 2,
		       "--max-calls does not apply to the format pprof");
	assert_refused(tagperf_export("-f", "folded", "-o", "link", "app.prof"), 2,
		       "other than a profile");
	assert_refused(tagperf_export("-f", "html", "-o", "link", "--baseline", "app.prof", "new"),
		       2, "other than a profile");
}
END_TEST

START_TEST(a_directory_keeps_its_profiles_and_its_name)
{
	save_app();
	assert_refused(tagperf_export("-f", "folded", "-o", "app.prof", "./"), 2,
		       "other than a profile");
	assert_contains(succeeded(tagperf_export("-f", "speedscope", "-o", "-", "./")).out,
			"\"name\": \"./\"");
}
END_TEST

START_TEST(a_failure_leaves_the_old_file)
{
	sample_process(100, 1);
	sample_node(ROOT, sample_site("main"), 1, 7);
	save();
	write_file("out", "old");
	assert_refused(tagperf_export("-f", "chrome", "-o", "out", "app.prof"), 1, "no timeline");
	assert_refused(tagperf_export("-f", "folded", "-o", "out", "absent"), 1, "absent");
	assert_refused(
		tagperf_export("-f", "html", "-o", "out", "--baseline", "absent", "app.prof"), 1,
		"absent");
	assert_refused(tagperf_export("-f", "folded", "-o", "no/out", "app.prof"), 1,
		       "no/out: cannot write the output: No such file");
	assert_refused(run("sh", "-c", "\"$0\" export -f folded -o - app.prof >/dev/full",
			   build_path("tagperf")),
		       1, "cannot write the output");
	ck_assert_str_eq(read_file("out"), "old");
	succeeded(tagperf_export("-f", "folded", "-o", "out", "app.prof"));
	ck_assert_str_eq(read_file("out"), "main 7\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, folded_stacks_have_a_line_for_each_path);
	tcase_add_test(tests, a_name_stays_one_folded_frame);
	tcase_add_test(tests, a_cut_stack_keeps_its_self_time);
	tcase_add_test(tests, no_format_grows_with_the_square_of_the_depth);
	tcase_add_test(tests, pprof_has_samples_and_inlined_lines);
	tcase_add_test(tests, pprof_picks_no_line_among_several);
	tcase_add_test(tests, speedscope_opens_and_closes_each_node);
	tcase_add_test(tests, chrome_trace_has_names_calls_and_lines);
	tcase_add_test(tests, notes_account_for_all_of_the_measured_time);
	tcase_add_test(tests, a_bounded_trace_keeps_the_longest_calls_and_says_so);
	tcase_add_test(tests, a_trace_is_bounded_by_default);
	tcase_add_test(tests, calls_that_end_together_nest_in_either_reading);
	tcase_add_test(tests, a_selection_of_nothing_is_still_a_file);
	tcase_add_test(tests, wrong_usage_is_refused);
	tcase_add_test(tests, a_directory_keeps_its_profiles_and_its_name);
	tcase_add_test(tests, a_failure_leaves_the_old_file);
}
