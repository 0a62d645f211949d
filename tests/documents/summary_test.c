#include "documents/document.h"
#include "printed.h"

static json_t *summary(uint32_t run)
{
	return printed(
		tgpi_print_summary(out, analysed((struct tgpi_analysis_options){ .run = run })));
}

static json_t *list(const char *key)
{
	return json_object_get(summary(0), key);
}

static struct tgpi_snapshot *start(int32_t pid, int64_t start_ns, uint64_t duration_ns)
{
	struct tgpi_snapshot *process = sample_process(pid, 32);

	process->view.start_unix_ns = 7000000 + start_ns;
	process->view.uptime_ns = duration_ns;
	return process;
}

static uint32_t add_stage(struct tgpi_snapshot *process, uint32_t parent, const char *name,
			  uint64_t ns)
{
	uint32_t site = sample_site(name);

	process->trace->sites[site].kind = TGPI_SITE_LOADER;
	return sample_node(parent, site, 1, ns);
}

START_TEST(ready_is_the_first_startup_of_any_process)
{
	static const struct tgp_milestone_time parsed = { "parsed", 100 },
					       late = { "startup", 900 },
					       early = { "startup", 200 };
	static const struct tgp_milestone_time *const first[] = { &parsed, &late },
						      *const second[] = { &early };
	struct tgp_snapshot *parent = &start(10, 0, 1000)->view,
			    *child = &start(20, 500, 700)->view;

	parent->milestones = first;
	parent->milestone_count = 1;
	assert_members(summary(0), "ready_ns", "null");
	parent->milestone_count = 2;
	child->milestones = second;
	child->milestone_count = 1;
	assert_members(summary(0), "start_unix_ms ready_ns duration_ns", "7 700 1200");
	assert_members(list("milestones"), "name pid time_ns",
		       "parsed 10 100, startup 20 700, startup 10 900");
	assert_members(list("stages"), "name duration_ns", "until_ready 700, after_ready 500");
	assert_members(list("processes"), "pid state start_ns duration_ns",
		       "10 exited 0 1000, 20 exited 500 700");
}
END_TEST

START_TEST(the_time_before_main_lacks_our_own_steps)
{
	struct tgpi_snapshot *process = start(10, 0, 1000);

	add_stage(process, ROOT, TGPI_STAGE_EXEC, 100);
	add_stage(process, ROOT, TGPI_STAGE_AUDIT, 7);
	add_stage(process, add_stage(process, ROOT, TGPI_STAGE_LOADING, 20), TGPI_OWN_STAGE "hooks",
		  400);
	sample_node(ROOT, sample_site("main"), 1, 3);
	sample_sum();
	assert_members(summary(0), "before_main_ns total_ns contents", "120 530 [\"tree\"]");
	assert_members(list("stages"), "name duration_ns",
		       "exec 100, loading 20, recorder 407, rest 473");
}
END_TEST

START_TEST(each_run_has_its_own_summary)
{
	start(10, 0, 1000);
	start(20, 5000000, 300)->trace->run = 1;
	sample.run_count = 2;
	assert_members(summary(1), "run runs start_unix_ms duration_ns", "2 2 12 300");
	assert_members(json_object_get(summary(1), "processes"), "pid start_ns", "20 0");
	sample.run_count = 1;
}
END_TEST

START_TEST(costs_are_the_twenty_largest_self_times)
{
	start(10, 0, 1000);
	for (int i = 0; i < 31; i++)
		sample_node(ROOT, sample_site(format_text("f%d", i)), 1, (uint64_t)i * 7 % 31);
	sample_sum();
	assert_members(
		list("costs"), "self_ns",
		"30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11");
}
END_TEST

START_TEST(an_empty_profile_claims_nothing)
{
	sample_process(10, 1);
	assert_members(summary(0), "start_unix_ms", "null");
	assert_members(summary(0), "ready_ns before_main_ns contents costs notes",
		       "null null [] [] []");
}
END_TEST

START_TEST(notes_hold_all_that_was_dropped_abandoned_or_open)
{
	static const struct tgp_entry timer = { "Work", "", TGP_KIND_TIMER, .abandoned = 2,
						.untimed = 3 };
	static const struct tgp_entry *const entries[] = { &timer };
	static const struct tgp_loss loss = { "lines", "log lines that were dropped", 4 };
	static const struct tgp_loss *const losses[] = { &loss };
	struct tgpi_snapshot *process = start(10, 0, 1000);
	struct tgpi_trace *trace = process->trace;

	process->view.state = TGP_STATE_KILLED;
	process->view.entries = entries;
	process->view.entry_count = 1;
	process->view.losses = losses;
	process->view.loss_count = 1;
	sample_call(sample_node(ROOT, sample_site("main"), 1, 500), 0, 500);
	trace->nodes->flags = TGPI_CALL_OPEN | TGPI_CALL_ABANDONED | TGPI_CALL_UNPLACED;
	trace->timeline_was_full = true;
	trace->shortest_call_ns = 100;
	sample_sum();
	assert_members(
		list("notes"), "id",
		"killed, loss, open, abandoned, unplaced, timeline_full, abandoned_scopes, untimed_scopes");
	assert_members(summary(0), "contents", "[\"tree\",\"timeline\",\"counters\"]");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, NULL, printed_clear);
	tcase_add_test(tests, ready_is_the_first_startup_of_any_process);
	tcase_add_test(tests, the_time_before_main_lacks_our_own_steps);
	tcase_add_test(tests, each_run_has_its_own_summary);
	tcase_add_test(tests, costs_are_the_twenty_largest_self_times);
	tcase_add_test(tests, an_empty_profile_claims_nothing);
	tcase_add_test(tests, notes_hold_all_that_was_dropped_abandoned_or_open);
}
