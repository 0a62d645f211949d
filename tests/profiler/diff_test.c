#include "../support/harness.h"
#include "base/compiler.h"
#include "synthetic.h"
#include <jansson.h>
#include <signal.h>

#define diff(...) run(build_path("tagperf"), "diff", __VA_ARGS__)

static void save(const char *path, struct synthetic plan)
{
	plan.runs = plan.runs ?: 5;
	plan.functions = plan.functions ?: 6;
	synthetic_save(synthetic_record(plan), path);
}

static void save_both(struct synthetic plan)
{
	save("old", (struct synthetic){ 0 });
	save("new", plan);
}

START_TEST(slower_function_is_named_and_fails_on_request)
{
	save_both((struct synthetic){ .odd = 2, .odd_factor = 1.1 });
	ck_assert_int_eq(diff("old", "new").status, 0);

	struct outcome outcome = diff("--fail", "old", "new");

	ck_assert_int_eq(outcome.status, 1);
	assert_matches(outcome.out, "^slower +6.00 ms +6.60 ms +\\+600 us +\\+10.0%  function f2$");
	assert_contains(outcome.out, "1 slower and 0 faster");
	ck_assert_int_eq(diff("--fail", "new", "old").status, 0);
	ck_assert_int_eq(diff("--fail", "--min-change", "11%", "old", "new").status, 0);
	ck_assert_int_eq(diff("--fail", "--min-time", "0.7ms", "old", "new").status, 0);
}
END_TEST

START_TEST(drift_is_reported_apart)
{
	save_both((struct synthetic){ .speed = 1.08 });

	struct outcome outcome = diff("--fail", "old", "new");

	ck_assert_int_eq(outcome.status, 0);
	assert_contains(outcome.out, "Everything takes 8% longer");
	assert_contains(outcome.out, "No change");
	outcome = diff("--fail", "--no-drift", "old", "new");
	ck_assert_int_eq(outcome.status, 1);
	assert_matches(outcome.out, "^slower .*\\+8.0%  stage run$");
	assert_matches(outcome.out, "^slower .*\\+8.0%  milestone startup$");
	assert_matches(outcome.out, "^slower .*\\+8.0%  loader loading$");
}
END_TEST

START_TEST(turns_are_announced_or_advised)
{
	save("old", (struct synthetic){ .tick_step = 2 });
	save("new", (struct synthetic){ .speed = 1.08, .first_tick = 1, .tick_step = 2 });

	struct outcome outcome = diff("--fail", "old", "new");

	ck_assert_int_eq(outcome.status, 1);
	assert_contains(outcome.out, "They took turns, so times are compared within 5 pairs");
	assert_matches(outcome.out, "^slower .*\\+8.0%  stage run$");
	assert_contains(diff("--json", "old", "new").out, "\"pairs\": 5,");

	save("new", (struct synthetic){ .first_tick = 100, .tick_step = 15, .phase_seed = 1 });
	outcome = diff("--min-change", "1%", "old", "new");
	assert_lacks(outcome.out, "took turns");
	assert_contains(outcome.out, "record --append");
}
END_TEST

START_TEST(too_few_runs_judge_counts_but_no_times)
{
	save_both((struct synthetic){
		.runs = 1, .functions = 7, .odd = 2, .odd_factor = 3, .odd_calls = 1 });

	struct outcome outcome = diff("--fail", "old", "new");

	ck_assert_int_eq(outcome.status, 1);
	assert_contains(outcome.out, "Cannot tell");
	assert_contains(outcome.out, "--runs");
	assert_lacks(outcome.out, "slower");
	assert_matches(outcome.out, "^more +2 +3 +\\+1 +\\+50.0%  function f2$");
	assert_matches(outcome.out, "^added +- +1.71 ms .* function f7$");
	assert_matches(diff("new", "old").out, "^removed +1.71 ms +- .* function f7$");
}
END_TEST

START_TEST(killed_run_is_pointed_out_and_does_not_pass)
{
	struct tgpi_recording *recording =
		synthetic_record((struct synthetic){ .runs = 5, .functions = 6 });

	save("old", (struct synthetic){ 0 });
	recording->processes[2]->trace->wait_status = SIGSEGV;
	synthetic_save(recording, "new");

	struct outcome outcome = diff("--fail", "old", "new");

	ck_assert_int_eq(outcome.status, 1);
	assert_contains(outcome.out, "new figures may be too low: process 102 was killed in run 3");
}
END_TEST

/* f1 and f2 become two functions of one name. */
static void save_namesakes(const char *path, double factor, uint32_t line)
{
	struct tgpi_recording *recording = synthetic_record(
		(struct synthetic){ .runs = 5, .functions = 6, .odd = 2, .odd_factor = factor });

	for (size_t i = 0; i < recording->process_count; i++) {
		struct tgpi_site *sites = recording->processes[i]->trace->sites;

		sites[2].name = sites[3].name = "in\033\"it";
		sites[2].file = format_text("/%s/a.c", path);
		sites[3].file = format_text("/%s/b.c", path);
		sites[3].line = line;
	}
	synthetic_save(recording, path);
}

START_TEST(namesakes_match_across_builds_and_stay_text)
{
	const char *verdict, *name;
	double before, after;

	save_namesakes("old", 1, 10);
	save_namesakes("new", 1.1, 20);
	assert_matches(diff("old", "new").out, "^slower .* function in\\\\x1b\"it \\(b.c\\)$");

	json_t *json = json_loads(diff("--json", "old", "new").out, 0, NULL);

	ck_assert_int_eq(json_unpack(json, "{s:s, s:[{s:s, s:F, s:F}]}", "verdict", &verdict,
				     "differences", "name", &name, "old", &before, "new", &after),
			 0);
	ck_assert_str_eq(verdict, "slower");
	ck_assert_str_eq(name, "in\033\"it (b.c)");
	ck_assert_double_eq(before, 6e6);
	ck_assert_double_eq(after, 6.6e6);
	json_decref(json);
}
END_TEST

START_TEST(wrong_usage_and_missing_files_are_told_apart)
{
	ck_assert_int_eq(diff("old").status, 2);
	ck_assert_int_eq(diff("--min-change", "5", "old", "new").status, 2);
	ck_assert_int_eq(diff("--false-rate", "0%", "old", "new").status, 2);
	ck_assert_int_eq(diff("old", "new").status, 1);
}
END_TEST

static struct child start_recording(const char *path, const char *parse_ms)
{
	return spawn(build_path("tagperf"), "record", "-q", "--runs", "11", "-o", path, "--",
		     build_path("tests/profiler/programs/waiter"), parse_ms);
}

/* The least time keeps out the short steps, which truly change with the machine's load. */
START_TEST(real_recordings_show_a_planted_tenth_and_nothing_else)
{
	struct child recorders[] = { start_recording("old", "1000"),
				     start_recording("same", "1000"),
				     start_recording("new", "1100") };

	for (size_t i = 0; i < TGPI_LENGTH(recorders); i++)
		ck_assert_int_eq(child_finish(&recorders[i]), 0);

	struct outcome outcome = diff("--min-time", "70ms", "old", "same");

	assert_contains(outcome.out, "Medians of 11 old and 11 new runs");
	ck_assert_msg(!text_matches(outcome.out, "^(slower|faster).* step_"), "%s", outcome.out);
	outcome = diff("--min-time", "70ms", "--fail", "old", "new");
	assert_matches(outcome.out, "^slower .* function step_parse$");
	ck_assert_uint_eq(count_occurrences(outcome.out, "step_"), 1);
	ck_assert_int_eq(outcome.status, 1);

	write_file("budgets.yaml", "budgets: [{function: step_parse, self: 1080ms, calls: 1}]");
	ck_assert_int_eq(run(build_path("tagperf"), "check", "budgets.yaml", "old").status, 0);
	ck_assert_int_eq(run(build_path("tagperf"), "check", "budgets.yaml", "new").status, 1);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, slower_function_is_named_and_fails_on_request);
	tcase_add_test(tests, drift_is_reported_apart);
	tcase_add_test(tests, turns_are_announced_or_advised);
	tcase_add_test(tests, too_few_runs_judge_counts_but_no_times);
	tcase_add_test(tests, killed_run_is_pointed_out_and_does_not_pass);
	tcase_add_test(tests, namesakes_match_across_builds_and_stay_text);
	tcase_add_test(tests, wrong_usage_and_missing_files_are_told_apart);
	tcase_add_test(tests, real_recordings_show_a_planted_tenth_and_nothing_else);
}
