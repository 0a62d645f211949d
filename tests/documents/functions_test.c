#include "documents/document.h"
#include "printed.h"
#include "snapshot/histogram.h"

#define CALLS 100
#define ALL_PERCENTILES "from p50_ns p90_ns p99_ns"

static struct tgpi_analysis_options options;

static json_t *functions(const char *title)
{
	return json_object_get(printed(tgpi_print_functions(out, analysed(options), title)),
			       "functions");
}

static json_t *member_of(const char *title, const char *key)
{
	return json_object_get(json_array_get(functions(title), 0), key);
}

/* Calls of 1, 2 ... 100 us with @hooks_ns more in each, of which the timeline has the longest. */
static struct tgpi_snapshot *make_calls(const char *name, uint64_t shortest_ns, uint64_t hooks_ns)
{
	struct tgpi_snapshot *process = sample_process(10 + (int32_t)sample.process_count, CALLS);
	uint32_t node = sample_node(ROOT, sample_site(name), CALLS, 5050000);

	for (uint64_t i = 1; i <= CALLS; i++)
		if (1000 * i + hooks_ns >= shortest_ns)
			process->trace->calls[sample_call(node, 1000000 * i, 1000 * i + hooks_ns)]
				.overhead_ns = hooks_ns;
	process->trace->shortest_call_ns = shortest_ns;
	sample_sum();
	return process;
}

static void add_histogram(struct tgpi_snapshot *process)
{
	static const struct tgp_bucket buckets[] = { { 1000, 3000, 60 }, { 7000, 9000, 40 } };
	static struct tgp_histogram histogram = { .bucket_count = 2, .buckets = buckets };
	static const struct tgp_entry timer = { "Work", "", TGP_KIND_TIMER, .times.max_ns = 9000,
						.histogram = &histogram };
	static const struct tgp_entry *const entries[] = { &timer };

	tgpi_histogram_summarize(&histogram, timer.times.max_ns);
	process->view.entries = entries;
	process->view.entry_count = 1;
}

START_TEST(callers_are_the_direct_ones_under_recursion_too)
{
	sample_process(10, 8);

	uint32_t eval = sample_site("eval"), apply = sample_site("apply");
	uint32_t node = sample_node(ROOT, sample_site("main"), 1, 1);

	for (uint64_t i = 1; i <= 5; i++)
		node = sample_node(node, i % 2 ? eval : apply, i, 10);
	sample_sum();
	assert_members(functions("eval"),
		       "file line module calls total_ns self_ns caller_count percentiles",
		       "/src/app.c 7 /bin/app 9 50 30 2 null");
	assert_members(member_of("eval", "callers"), "title calls total_ns",
		       "main 1 50, apply 8 30");
	assert_members(functions(NULL), "title caller_count", "apply 1, eval 2, main 0");
	assert_members(functions("none"), "title", "");
	options.filter.never = (struct tgpi_patterns){ 1, (const char *[]){ "apply" } };
	assert_members(member_of("eval", "callers"), "title calls total_ns", "main 1 50");
}
END_TEST

START_TEST(only_the_largest_callers_are_listed)
{
	sample_process(10, 24);

	uint32_t leaf = sample_site("leaf");

	for (int i = 1; i <= 12; i++)
		sample_node(sample_node(ROOT, sample_site(format_text("f%d", i)), 1, 0), leaf, 1,
			    (uint64_t)i);
	sample_sum();
	assert_members(functions("leaf"), "caller_count", "12");
	assert_members(member_of("leaf", "callers"), "total_ns", "12, 11, 10, 9, 8, 7, 6, 5, 4, 3");
}
END_TEST

static const struct {
	uint64_t shortest_ns, hooks_ns;
	const char *expected;
} timelines[] = {
	{ 0, 0, "timeline 50000 90000 99000" },
	{ 0, 20000, "timeline 50000 90000 99000" },
	{ 50000, 0, "timeline 50000 90000 99000" },
	{ 50001, 0, "timeline null 90000 99000" },
	{ 95000, 0, "timeline null null 99000" },
	/* The median was kept, but a dropped call with fewer hooks in it could be longer. */
	{ 60000, 20000, "timeline null 90000 99000" },
};

START_TEST(a_percentile_is_given_only_if_its_rank_is_sure)
{
	make_calls("work", timelines[_i].shortest_ns, timelines[_i].hooks_ns);
	assert_members(member_of("work", "percentiles"), ALL_PERCENTILES, timelines[_i].expected);
}
END_TEST

START_TEST(calls_missing_for_another_cause_leave_no_percentiles)
{
	make_calls("work", 0, 0)->trace->call_count--;
	assert_members(functions("work"), "percentiles", "null");
	sample_clear();
	make_calls("work", 1, 0);
	make_calls("work", UINT64_MAX, 0);
	assert_members(functions("work"), "calls percentiles", "200 null");
}
END_TEST

START_TEST(a_histogram_is_summed_over_the_processes)
{
	add_histogram(make_calls("Work", 0, 0));
	add_histogram(make_calls("Work", 0, 0));
	assert_members(member_of("Work", "percentiles"), ALL_PERCENTILES,
		       "histogram 2000 8000 8000");
}
END_TEST

START_TEST(a_histogram_of_other_calls_is_not_used)
{
	add_histogram(make_calls("Work", 0, 0));
	make_calls("Work", 0, 0);
	assert_members(member_of("Work", "percentiles"), ALL_PERCENTILES,
		       "timeline 50000 90000 99000");
}
END_TEST

START_TEST(a_histogram_full_of_hooks_is_used_only_if_they_are_kept)
{
	struct tgpi_snapshot *process = make_calls("Work", 0, 0);

	sample_node(0, sample_site("traced"), 10000, 0);

	add_histogram(process);
	process->trace->outer_overhead_ps = 20000;
	assert_members(member_of("Work", "percentiles"), "from", "timeline");
	options.keeps_overhead = true;
	assert_members(member_of("Work", "percentiles"), "from", "histogram");
}
END_TEST

static void reset_options(void)
{
	options = (struct tgpi_analysis_options){ 0 };
}

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, reset_options, printed_clear);
	tcase_add_test(tests, callers_are_the_direct_ones_under_recursion_too);
	tcase_add_test(tests, only_the_largest_callers_are_listed);
	tcase_add_loop_test(tests, a_percentile_is_given_only_if_its_rank_is_sure, 0,
			    sizeof(timelines) / sizeof(*timelines));
	tcase_add_test(tests, calls_missing_for_another_cause_leave_no_percentiles);
	tcase_add_test(tests, a_histogram_is_summed_over_the_processes);
	tcase_add_test(tests, a_histogram_of_other_calls_is_not_used);
	tcase_add_test(tests, a_histogram_full_of_hooks_is_used_only_if_they_are_kept);
}
