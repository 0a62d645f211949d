#include "../support/harness.h"
#include "synthetic.h"
#include <jansson.h>
#include <signal.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof(*(array))))

static struct tgpi_recording *three_runs(void)
{
	return synthetic_record((struct synthetic){ .runs = 3, .functions = 4 });
}

static struct outcome check_file(struct tgpi_recording *recording, const char *text,
				 const char *option)
{
	synthetic_save(recording, "tagperf.prof");
	write_file("b.yaml", text);
	return run(build_path("tagperf"), "check", "b.yaml", option);
}

static struct outcome check(struct tgpi_recording *recording, const char *budget)
{
	return check_file(recording, format_text("budgets:\n  - {%s}\n", budget), NULL);
}

static const struct {
	const char *budget;
	int status;
	const char *row;
} rulings[] = {
	{ "function: f2, self: 8ms", 0,
	  "^ok +6.00 ms +8.00 ms +\\+2.00 ms +\\+25.0%  self of function f2$" },
	{ "function: f2, self: 6000 us", 0, "^ok " },
	{ "function: f2, self: 5.999999ms", 1, "^broken .* -1 ns " },
	{ "function: main, total: 0.02s", 1, "^broken +25.0 ms +20.0 ms +-5.00 ms +-25.0% " },
	{ "function: f4, max: 1ms", 0, "^ok +750 us " },
	{ "function: f4, calls: 3", 1, "^broken +4 +3 +-1 " },
	{ "function: 'f*', calls: 9", 0, "^ok +4 .* f4 \\(of 4 matching f\\*\\)$" },
	{ "function: 'f*', self: 5ms", 1, "^broken .* f1 .*\nbroken .* f2 .*\n\n1 of 1 failed" },
	{ "function: f9, calls: 9", 1, "^unmatched .* function f9$" },
	{ "scope: f1, calls: 9", 1, "^unmatched " },
	{ "function: f9, calls: 9, optional: true", 0, "^skipped " },
	{ "function: f4, calls: 0, optional: true", 1, "^broken " },
	{ "milestone: startup, time: 27ms", 1, "^broken +28.0 ms " },
	{ "stage: run, time: 1min", 0, "^ok +28.0 ms " },
	{ "stage: before_main, time: 2ms", 1, "^broken +3.00 ms " },
	{ "loader: loading, total: 4ms", 0, "^ok +3.00 ms " },
	{ "counter: heap.used, value: 4KiB", 0, "^ok +4.00 KiB " },
	{ "counter: heap.used, value: 4kB", 1, "^broken " },
	{ "counter: 'heap.*', value: 4095", 1, "^broken +4096 " },
	{ "counter: heap.used, value: 1s", 1, "^unsure .*not in the unit" },
};

START_TEST(budget_is_held_against_its_figure)
{
	struct outcome outcome = check(three_runs(), rulings[_i].budget);

	assert_matches(outcome.out, rulings[_i].row);
	ck_assert_int_eq(outcome.status, rulings[_i].status);
}
END_TEST

static const char *const refusals[][2] = {
	{ "function: f1, self: 10", "budgets[0].self: '10': must be a time" },
	{ "function: f1, self: '1,5ms'", "must be a time" },
	{ "function: f1, self: -1ms", "must be a time" },
	{ "function: f1, calls: 1.000", "must be a whole number" },
	{ "function: f1, calls: 9007199254740993", "must be a whole number" },
	{ "counter: a, value: 4M", "a size or a time" },
	{ "function: f1, time: 1ms", "total, self, max or calls" },
	{ "milestone: startup", "needs a limit on time" },
	{ "self: 1ms", "needs a function" },
	{ "function: f1, scope: a, self: 1ms", "for one thing" },
	{ "stage: all, time: 1ms", "must be run or before_main" },
	{ "function: f1, totl: 1ms",
	  "b.yaml:2: budgets[0].totl: unknown key; did you mean 'total'?" },
	{ "function: f1, self: 1ms, optional: flase", "must be true or false" },
};

START_TEST(bad_budget_is_refused_by_name)
{
	struct outcome outcome = check(three_runs(), refusals[_i][0]);

	assert_contains(outcome.err, refusals[_i][1]);
	ck_assert_str_eq(outcome.out, "");
	ck_assert_int_eq(outcome.status, 1);
}
END_TEST

START_TEST(file_without_budgets_does_not_pass)
{
	struct outcome outcome = check_file(three_runs(), _i ? "budgets:\n" : "", NULL);

	assert_contains(outcome.err, "no budgets");
	ck_assert_int_eq(outcome.status, 1);
}
END_TEST

START_TEST(file_as_windows_saves_it_reads_alike)
{
	const char *text = "\xef\xbb\xbf"
			   "Budgets:\r\n\r\n- Stage: RUN\r\n  Time: 30 MS \r\n";

	assert_matches(check_file(three_runs(), text, NULL).out, "^ok +28.0 ms +30.0 ms ");
}
END_TEST

START_TEST(one_slow_run_does_not_break_a_budget)
{
	struct tgpi_recording *recording = three_runs();

	recording->processes[0]->view.uptime_ns *= 10;
	ck_assert_int_eq(check(recording, "stage: run, time: 29ms").status, 0);
}
END_TEST

START_TEST(labels_of_a_scope_count_together_and_once)
{
	struct tgpi_recording *recording = three_runs();

	for (size_t run = 0; run < 3; run++) {
		struct tgpi_site *sites = recording->processes[run]->trace->sites;

		for (size_t i = 1; i <= 2; i++) {
			sites[i].kind = TGPI_SITE_SCOPE;
			sites[i].label = sites[i].name;
			sites[i].name = "load";
		}
	}
	assert_matches(check(recording, "scope: load, total: 1s, calls: 2").out,
		       "^ok +25.0 ms .*\nok +2 ");
}
END_TEST

START_TEST(run_that_was_cut_short_fails_every_budget)
{
	struct tgpi_recording *recording = three_runs();

	recording->processes[1]->view.state = _i == 2 ? TGP_STATE_SAVED : TGP_STATE_KILLED;
	recording->processes[1]->trace->wait_status = _i ? -1 : SIGKILL;

	struct outcome outcome = check(recording, "stage: run, time: 1s");

	assert_matches(outcome.out,
		       "^unsure .*: process 101 (was killed|had not ended).* in run 2$");
	ck_assert_int_eq(outcome.status, 1);
}
END_TEST

START_TEST(loss_fails_only_the_budgets_that_it_touches)
{
	static const struct tgp_loss loss = { "untraced_calls", "calls without room", 7 };
	static const struct tgp_loss *const losses[] = { &loss };
	struct tgpi_recording *recording = three_runs();

	recording->processes[0]->view.losses = losses;
	recording->processes[0]->view.loss_count = 1;
	recording->processes[1]->view.milestone_count = 0;

	struct outcome outcome = check_file(recording,
					    "budgets:\n"
					    "- {function: f1, calls: 1}\n"
					    "- {function: gone, calls: 0, optional: yes}\n"
					    "- {milestone: startup, time: 1s}\n"
					    "- {stage: run, time: 1s}\n",
					    NULL);

	assert_matches(outcome.out, "^unsure .*f1: calls without room: 7\nunsure .*gone.*\n"
				    "unsure .*did not reach it\nok ");
	ck_assert_int_eq(outcome.status, 1);
}
END_TEST

START_TEST(json_has_the_figures_and_the_margin)
{
	const char *text = "budgets: [{function: f2, self: 5ms}, {scope: \"a\\e\\\"\", calls: 1}]";
	json_t *json = json_loads(check_file(three_runs(), text, "--json").out, 0, NULL);
	const char *status, *pattern;
	int failed, measured, margin;

	ck_assert_int_eq(json_unpack(json, "{s:i, s:[{s:s, s:i, s:i}, {s:s, s:n}]}", "failed",
				     &failed, "budgets", "status", &status, "measured", &measured,
				     "margin", &margin, "pattern", &pattern, "measured"),
			 0);
	ck_assert_int_eq(failed, 2);
	ck_assert_str_eq(status, "broken");
	ck_assert_int_eq(measured, 6000000);
	ck_assert_int_eq(margin, -1000000);
	ck_assert_str_eq(pattern, "a\033\"");
	json_decref(json);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, budget_is_held_against_its_figure, 0, LENGTH(rulings));
	tcase_add_loop_test(tests, bad_budget_is_refused_by_name, 0, LENGTH(refusals));
	tcase_add_loop_test(tests, file_without_budgets_does_not_pass, 0, 2);
	tcase_add_test(tests, file_as_windows_saves_it_reads_alike);
	tcase_add_test(tests, one_slow_run_does_not_break_a_budget);
	tcase_add_test(tests, labels_of_a_scope_count_together_and_once);
	tcase_add_loop_test(tests, run_that_was_cut_short_fails_every_budget, 0, 3);
	tcase_add_test(tests, loss_fails_only_the_budgets_that_it_touches);
	tcase_add_test(tests, json_has_the_figures_and_the_margin);
}
