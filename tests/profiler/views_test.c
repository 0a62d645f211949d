/* tagperf report, tree and replay, on profiles whose right answers are known. */
#include "../support/harness.h"
#include "../support/shorthands.h"
#include "sample.h"
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <tagperf.h>
#include <unistd.h>

#define US UINT64_C(1000)
#define MS (1000 * US)

#define tagperf(...) run(build_path("tagperf"), __VA_ARGS__)
#define view(...) succeeded(tagperf(__VA_ARGS__, "app.prof"))

enum {
	LOAD,
	MAIN,
	PARSE,
	PEEK,
	INNER_PARSE,
	RUN,
	EVAL,
	WORK,
	WORK_EVAL
};

static void save(void)
{
	sample_save("app.prof");
	sample_clear();
}

/* Return: the last column, with a bar after each row. */
static char *names_in(const char *table)
{
	size_t column = (size_t)(strstr(table, "Function") - table);
	char *names = format_text("%s", "");

	for (const char *row = strchr(strchr(table, '\n') + 1, '\n') + 1; *row;
	     row = strchr(row, '\n') + 1)
		names = format_text("%s%.*s|", names, (int)strcspn(row + column, "\n"),
				    row + column);
	return names;
}

static struct tgpi_snapshot *make_app(void)
{
	static const struct tgpi_position at[] = { { "next", "/src/lex.h", 20 },
						   { "parse", "/src/app.c", 30 } };
	struct tgpi_snapshot *process = sample_process(100, 16);
	struct tgpi_trace *trace = process->trace;
	uint32_t load = sample_site("Load"), parse = sample_site("parse"),
		 eval = sample_site("eval");

	trace->sites[load].kind = TGPI_SITE_LOADER;
	sample_node(ROOT, load, 1, 1 * MS);
	sample_node(ROOT, sample_site("main"), 1, 2 * MS);
	sample_node(MAIN, parse, 1, 3 * MS);
	sample_node(PARSE, sample_inlined_site("peek", at, 2), 1, 500 * US);
	sample_node(PARSE, parse, 1, 4 * MS);
	sample_node(MAIN, sample_site("Run"), 1, 500 * US);
	sample_node(RUN, eval, 2, 9 * MS);
	trace->nodes[EVAL].max_ns = 6 * MS;
	trace->nodes[sample_node(ROOT, sample_site("work"), 1, 10 * MS)].thread = 1;
	sample_node(WORK, eval, 1, 20 * MS);
	sample_sum();

	sample_call(LOAD, 0, 1 * MS);
	sample_call(MAIN, 1 * MS, 19 * MS);
	sample_call(PARSE, 1 * MS, 7500 * US);
	sample_call(PEEK, 2 * MS, 500 * US);
	sample_call(INNER_PARSE, 2500 * US, 4 * MS);
	sample_call(RUN, 9 * MS, 9500 * US);
	sample_call(EVAL, 9 * MS, 3 * MS);
	sample_call(EVAL, 12 * MS, 6 * MS);
	sample_call(WORK, 15 * MS, 30 * MS);
	sample_call(WORK_EVAL, 21 * MS, 20 * MS);
	return process;
}

static void save_app(void)
{
	make_app();
	save();
}

/* Return: @key of the item @index of the array @list, as JSON. */
static char *json_member(const char *text, const char *list, size_t index, const char *key)
{
	json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
	json_t *value =
		json_object_get(json_array_get(json_object_get(document, list), index), key);
	char shown[256] = "";

	ck_assert_msg(value, "no %s[%zu].%s in %.2000s", list, index, key, text);
	json_dumpb(value, shown, sizeof(shown) - 1, JSON_ENCODE_ANY | JSON_COMPACT);
	json_decref(document);
	return format_text("%s", shown);
}

START_TEST(report_counts_recursive_time_once)
{
	save_app();

	struct outcome report = view("report");

	ck_assert_str_eq(
		report.out,
		"  Total time   Self time       Calls     Average     Maximum  Function\n"
		"  ==========  ==========  ==========  ==========  ==========  ====================\n"
		"   30.000 ms   10.000 ms           1   30.000 ms   30.000 ms  work\n"
		"   29.000 ms   29.000 ms           3    9.666 ms   20.000 ms  eval\n"
		"   19.000 ms    2.000 ms           1   19.000 ms   19.000 ms  main\n"
		"    9.500 ms  500.000 us           1    9.500 ms    9.500 ms  Run [scope]\n"
		"    7.500 ms    7.000 ms           2    7.500 ms    7.500 ms  parse\n"
		"    1.000 ms    1.000 ms           1    1.000 ms    1.000 ms  Load [loader]\n"
		"  500.000 us  500.000 us           1  500.000 us  500.000 us  peek [inlined]\n");
	assert_contains(report.err, "averages are of the outermost calls");
}
END_TEST

START_TEST(report_sorts_limits_and_shows_sources)
{
	save_app();
	ck_assert_str_eq(names_in(view("report", "-s", "self", "-n3").out), "eval|work|parse|");
	ck_assert_str_eq(names_in(view("report", "--sort=calls", "-n2").out), "eval|parse|");
	ck_assert_str_eq(names_in(view("report", "-savg", "-n2").out), "work|main|");
	ck_assert_str_eq(names_in(view("report", "-smax", "-n2").out), "work|eval|");
	ck_assert_str_eq(names_in(view("report", "-sname", "-n1").out), "Load [loader]|");
	ck_assert_str_eq(names_in(view("report", "--srcline", "-n1").out), "work [app.c:7]|");
}
END_TEST

START_TEST(report_has_the_fixed_json_members)
{
	save_app();

	char *json = view("report", "--json").out;

	ck_assert_str_eq(json_member(json, "functions", 4, "name"), "\"parse\"");
	ck_assert_str_eq(json_member(json, "functions", 4, "calls"), "2");
	ck_assert_str_eq(json_member(json, "functions", 4, "total_ns"), "7500000");
	ck_assert_str_eq(json_member(json, "functions", 4, "self_ns"), "7000000");
}
END_TEST

START_TEST(namesakes_stay_apart_and_inlined_copies_do_not)
{
	static const struct tgpi_position at = { "init", "/src/app.c", 9 };
	struct tgpi_trace *trace = sample_process(100, 4)->trace;

	sample_node(ROOT, sample_site("init"), 1, 4 * MS);
	sample_node(0, sample_inlined_site("get", &at, 1), 1, 1 * MS);
	sample_node(ROOT, sample_site("init"), 1, 3 * MS);
	sample_node(ROOT, sample_site("get"), 1, 1 * MS);
	trace->sites[2].file = "/src/lex.c";
	sample_sum();
	save();
	ck_assert_str_eq(names_in(view("report").out),
			 "init (app.c:7)|init (lex.c:7)|get [partly inlined]|");
	ck_assert_str_eq(names_in(view("report", "-F", "init (lex*").out), "init (lex.c:7)|");
}
END_TEST

START_TEST(by_code_names_a_holder_that_was_not_traced)
{
	static const struct tgpi_position at = { "untraced", "/src/app.c", 9 };

	sample_process(100, 2);
	sample_node(ROOT, sample_site("main"), 1, 4 * MS);
	sample_node(0, sample_inlined_site("get", &at, 1), 5, 1 * MS);
	sample_sum();
	save();
	assert_matches(view("report", "--by=code").out, "^ +1.000 ms +1.000 ms +0 .* untraced$");
}
END_TEST

START_TEST(the_hooks_cost_is_taken_out_and_stated)
{
	struct tgpi_trace *trace = make_app()->trace;

	trace->inner_overhead_ps = 100 * US * 1000;
	trace->outer_overhead_ps = 200 * US * 1000;
	trace->calls[6].overhead_ns = 100 * US;
	save();

	struct outcome report = view("report"), kept = view("report", "--keep-overhead");

	assert_matches(report.out, "^ +29.600 ms +9.700 ms .* work$");
	assert_matches(report.err, "2.40 ms in all, 300000.0 ns for each of 8 calls.*taken out");
	assert_matches(kept.out, "^ +30.000 ms +10.000 ms .* work$");
	assert_contains(kept.err, "left in");
	assert_matches(view("replay").out, " 2.900 ms .* eval");
	assert_matches(view("replay", "--keep-overhead").out, " 3.000 ms .* eval");
}
END_TEST

START_TEST(tree_puts_the_loader_first_and_then_main)
{
	save_app();
	ck_assert_str_eq(view("tree").out,
			 "  Total time  Percent   Self time       Calls  Function\n"
			 "  ==========  =======  ==========  ==========  ====================\n"
			 "    1.000 ms     2.0%    1.000 ms           1  Load [loader]\n"
			 "   19.000 ms    38.0%    2.000 ms           1  main\n"
			 "    9.500 ms    19.0%  500.000 us           1    Run [scope]\n"
			 "    9.000 ms    18.0%    9.000 ms           2      eval\n"
			 "    7.500 ms    15.0%    7.000 ms           2    parse [recursive]\n"
			 "  500.000 us     1.0%  500.000 us           1      peek [inlined]\n"
			 "   30.000 ms    60.0%   10.000 ms           1  work\n"
			 "   20.000 ms    40.0%   20.000 ms           1    eval\n");
}
END_TEST

START_TEST(tree_takes_the_shape_that_is_asked_for)
{
	static const char *const cases[][3] = {
		{ "-L1", "-p0", "Load [loader]|main [...]|work [...]|" },
		{ "-fparse", "--no-fold", "parse|  parse|  peek [inlined]|" },
		{ "-fparse", "--by=code", "parse [recursive]|" },
		{ "-Fmain", "-D2", "main|  Run [scope]|  parse|" },
		{ "-Nma*", "-Neval", "Load [loader]|work|" },
		{ "-t7ms", "-Fmain", "main|  Run [scope]|  parse|" },
		{ "-bfeval", "-p0", "eval|  work|  Run [scope]|    main|" },
		{ "-rscope", "-Feval", "(no scope)|  eval|Run [scope]|  eval|" },
		{ "-rthread", "-Feval",
		  "app 100, main thread|  eval|app 100, thread 101 worker|  eval|" },
	};

	save_app();
	for (size_t i = 0; i < sizeof(cases) / sizeof(cases[0]); i++)
		ck_assert_str_eq(names_in(view("tree", cases[i][0], cases[i][1]).out), cases[i][2]);
	assert_matches(view("tree", "-b", "--focus=parse").out, "^ +7.500 ms +100.0% +1  parse$");
	assert_contains(view("tree").err, "folded into the outer one");
	assert_contains(view("tree", "-Neval").err, "29.0 ms of hidden calls");
	assert_contains(view("tree", "-fmian").err, "matches 'mian'");
}
END_TEST

START_TEST(what_a_threshold_hides_is_summed_in_a_row)
{
	save_app();
	ck_assert_str_eq(view("tree", "--bottom-up", "--threshold=20%").out,
			 "   Self time  Percent       Calls  Function, then its callers\n"
			 "  ==========  =======  ==========  ====================\n"
			 "   29.000 ms    58.0%           3  eval\n"
			 "   20.000 ms    40.0%           1    work\n"
			 "    9.000 ms    18.0%                (1 more under 20%)\n"
			 "   10.000 ms    20.0%           1  work\n"
			 "   11.000 ms    22.0%              (5 more under 20%)\n");

	char *json = view("tree", "--json", "-p16").out;

	ck_assert_str_eq(json_member(json, "nodes", 0, "parent"), "-1");
	ck_assert_str_eq(json_member(json, "nodes", 2, "parent"), "1");
	ck_assert_str_eq(json_member(json, "nodes", 3, "kind"), "\"hidden\"");
	ck_assert_str_eq(json_member(json, "nodes", 3, "total_ns"), "7500000");
}
END_TEST

START_TEST(a_large_tree_fits_two_screens_by_default)
{
	struct tgpi_trace *trace = sample_process(100, 5001)->trace;

	for (int i = 0; i < 60; i++)
		sample_site(format_text("f%d", i));
	for (uint32_t i = 0; i < 5000; i++)
		sample_node(i ? (i - 1) / 4 : ROOT, i % 59, 1, US);
	trace->sites[59].kind = TGPI_SITE_LOADER;
	sample_node(ROOT, 59, 1, US);
	sample_sum();
	save();

	size_t rows = count_occurrences(view("tree").out, "\n");

	ck_assert_msg(rows > 20 && rows <= 102, "%zu rows", rows);
	ck_assert_uint_le(count_occurrences(view("tree", "-b").out, "\n"), 102);
	ck_assert_uint_eq(count_occurrences(view("tree", "--no-fold", "-p0").out, "\n"), 5003);
	assert_contains(view("tree").out, "f59 [loader]");
}
END_TEST

START_TEST(long_chains_of_callers_leave_room_for_the_functions)
{
	sample_process(100, 50);
	for (uint32_t i = 0; i < 50; i++)
		sample_node(i < 40 ? i - 1 : 39, sample_site(format_text("f%u", i)), 1,
			    i < 40 ? 0 : MS);
	sample_sum();
	save();
	assert_contains(names_in(view("tree", "-b").out), "|f49|  f39|    f38|      f37 [...]|");
	assert_contains(names_in(view("tree", "-bff49").out), " f0|");
}
END_TEST

START_TEST(replay_has_uftraces_format_in_order_of_time)
{
	static const struct tgp_milestone_time ready = { "ready", 8700 * US }, *milestone = &ready;
	static struct tgpi_trace_line line = { 16 * MS, 101, TGP_LEVEL_INFO, "gc,heap", "freed" };
	struct tgpi_snapshot *process = make_app();

	process->view.milestones = &milestone;
	process->view.milestone_count = 1;
	process->trace->lines = &line;
	process->trace->line_count = 1;
	process->trace->calls[4].flags = TGPI_CALL_ABANDONED;
	process->trace->calls[8].flags = TGPI_CALL_OPEN;
	save();
	ck_assert_str_eq(view("replay").out,
			 "# DURATION     TID     FUNCTION\n"
			 "   1.000 ms [   100] | Load(); /* loader */\n"
			 "            [   100] | main() {\n"
			 "            [   100] |   parse() {\n"
			 " 500.000 us [   100] |     peek(); /* inlined */\n"
			 "   4.000 ms [   100] |     parse(); /* abandoned */\n"
			 "   7.500 ms [   100] |   } /* parse */\n"
			 "            [   100] |   /* milestone: ready */\n"
			 "            [   100] |   Run() { /* scope */\n"
			 "   3.000 ms [   100] |     eval();\n"
			 "            [   100] |     eval() {\n"
			 "            [   101] | work() {\n"
			 "            [   101] |   /* [info][gc,heap] freed */\n"
			 "   6.000 ms [   100] |     } /* eval */\n"
			 "   9.500 ms [   100] |   } /* Run */\n"
			 "  19.000 ms [   100] | } /* main */\n"
			 "  20.000 ms [   101] |   eval();\n"
			 "  30.000 ms [   101] | } /* work */ /* open */\n");

	char *json = view("replay", "--json").out;

	ck_assert_str_eq(json_member(json, "events", 5, "name"), "\"ready\"");
	ck_assert_str_eq(json_member(json, "events", 8, "duration_ns"), "6000000");
	ck_assert_str_eq(json_member(json, "events", 10, "text"), "\"freed\"");
	assert_contains(json_member(json, "events", 3, "inlined_at"), "\"line\":30");
}
END_TEST

START_TEST(replay_filters_single_calls_and_shows_inlining)
{
	save_app();
	ck_assert_str_eq(view("replay", "-t", "4.5ms", "-F", "Run").out,
			 "# DURATION     TID     FUNCTION\n"
			 "            [   100] | Run() { /* scope */\n"
			 "   6.000 ms [   100] |   eval();\n"
			 "   9.500 ms [   100] | } /* Run */\n");
	assert_contains(
		view("replay", "--srcline").out,
		"peek(); /* app.c:7, inlined in next at lex.h:20, in parse at app.c:30 */\n");
	assert_lacks(view("replay", "--by", "code").out, "peek");
}
END_TEST

START_TEST(replay_places_a_process_by_its_start)
{
	make_app();
	sample_process(200, 1)->view.start_unix_ns = 19 * MS;
	sample_call(sample_node(ROOT, sample_site("child"), 1, US), 0, US);
	sample_sum();
	save();
	assert_contains(view("replay").out, "} /* Run */\n   1.000 us [   200] | child();\n");
}
END_TEST

START_TEST(views_say_what_their_numbers_lack)
{
	static const struct tgp_loss lost = { "deep", "calls too deep to time", 3 }, *loss = &lost;
	struct tgpi_snapshot *process = make_app();

	process->view.state = TGP_STATE_KILLED;
	process->view.losses = &loss;
	process->view.loss_count = 1;
	process->trace->wait_status = SIGSEGV;
	process->trace->filters = "-N free";
	process->trace->timeline_was_full = true;
	process->trace->shortest_call_ns = 2 * US;
	process->trace->nodes[WORK].flags = TGPI_CALL_UNPLACED;
	sample_process(300, 1)->trace->run = 1;
	save();
	for (const char *const *command = (const char *[]){ "report", "tree", "replay", NULL };
	     *command; command++) {
		char *notes = view(*command).err;

		assert_contains(notes, "run 1 of 2");
		assert_contains(notes, "recorded with -N free");
		assert_contains(notes, "app 100 was killed by signal 11");
		assert_contains(notes, "calls too deep to time: 3");
		assert_contains(notes, "unplaced calls");
		ck_assert_str_eq(json_member(view(*command, "--json").out, "notes", 0, "id"),
				 "\"run\"");
	}
	assert_contains(view("replay").err, "dropped the calls under 2.00 us");
	ck_assert_str_eq(names_in(view("tree", "--run=2").out), "");

	struct outcome untimed = tagperf("replay", "--run=2", "app.prof");
	struct outcome missing = tagperf("report", "--run=3", "app.prof");

	ck_assert_int_eq(untimed.status, 1);
	assert_contains(untimed.err, "no timeline");
	ck_assert_int_eq(missing.status, 1);
	assert_contains(missing.err, "no run 3");
}
END_TEST

START_TEST(names_stay_text)
{
	make_app()->trace->sites[1].name = "a\033[2J\n\"b";
	save();
	assert_contains(view("report").out, "a\\x1b[2J\\x0a\"b");
	assert_lacks(view("tree").out, "\033");
	assert_lacks(view("replay").out, "\033");
	assert_lacks(view("tree", "-F\033").err, "\033");
	ck_assert_str_eq(json_member(view("report", "--json").out, "functions", 4, "name"),
			 "\"a\\u001B[2J\\n\\\"b\"");
}
END_TEST

START_TEST(wrong_usage_names_the_word)
{
	static const char *const cases[][3] = {
		{ "report", "-s", "size" }, { "report", "-n", "0" },	{ "report", "--by", "x" },
		{ "replay", "-t", "40" },   { "replay", "-t", "-1ms" }, { "replay", "-D", "0" },
		{ "tree", "-p", "101" },    { "tree", "-p", "nan" },	{ "tree", "-r", "x" },
		{ "tree", "--run", "0" },   { "tree", "one", "other" },
	};

	for (size_t i = 0; i < sizeof(cases) / sizeof(cases[0]); i++) {
		struct outcome outcome = tagperf(cases[i][0], cases[i][1], cases[i][2]);

		ck_assert_int_eq(outcome.status, 2);
		assert_contains(outcome.err, format_text("'%s'", cases[i][2]));
	}
	ck_assert_int_eq(tagperf("report", "absent.prof").status, 1);
	assert_contains(succeeded(tagperf("tree", "--help")).out, "--time-filter");
}
END_TEST

START_TEST(a_live_process_shows_its_open_scopes)
{
	PERF_COUNTER_SCOPE("outer");
	PERF_COUNTER_SCOPE("inner");

	struct outcome tree = succeeded(tagperf("tree", format_text("%d", getpid())));

	ck_assert_str_eq(names_in(tree.out), "outer [scope, open]|  inner [scope, open]|");
	assert_contains(tree.err, "still running");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, report_counts_recursive_time_once);
	tcase_add_test(tests, report_sorts_limits_and_shows_sources);
	tcase_add_test(tests, report_has_the_fixed_json_members);
	tcase_add_test(tests, namesakes_stay_apart_and_inlined_copies_do_not);
	tcase_add_test(tests, by_code_names_a_holder_that_was_not_traced);
	tcase_add_test(tests, the_hooks_cost_is_taken_out_and_stated);
	tcase_add_test(tests, tree_puts_the_loader_first_and_then_main);
	tcase_add_test(tests, tree_takes_the_shape_that_is_asked_for);
	tcase_add_test(tests, what_a_threshold_hides_is_summed_in_a_row);
	tcase_add_test(tests, a_large_tree_fits_two_screens_by_default);
	tcase_add_test(tests, long_chains_of_callers_leave_room_for_the_functions);
	tcase_add_test(tests, replay_has_uftraces_format_in_order_of_time);
	tcase_add_test(tests, replay_filters_single_calls_and_shows_inlining);
	tcase_add_test(tests, replay_places_a_process_by_its_start);
	tcase_add_test(tests, views_say_what_their_numbers_lack);
	tcase_add_test(tests, names_stay_text);
	tcase_add_test(tests, wrong_usage_names_the_word);
	tcase_add_test(tests, a_live_process_shows_its_open_scopes);
}
