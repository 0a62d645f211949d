/* First uses that race, and forks among threads that use every part of the library. */
#include "helpers.h"
#include "programs/busy.h"
#include "reader/traced.h"
#include "snapshot/trace.h"

#define busy(...) \
	output_of(run(build_path("tests/faults/programs/busy"), "-Xperf:dir=d,keep,timeline=64k", \
		      __VA_ARGS__))

START_TEST(function_that_threads_meet_together_is_one_site)
{
	struct tgp_reader *reader;
	size_t leaves = 0;

	busy("race");
	ck_assert_int_eq(tgpi_reader_open(first_file("d/*"), 0, true, &reader), 0);

	const struct tgpi_trace *trace = ((const struct tgpi_snapshot *)sample(reader))->trace;

	ck_assert_uint_eq(sample(reader)->loss_count, 0);
	for (size_t site = 0; site < trace->site_count; site++) {
		uint64_t calls = 0;

		for (size_t i = 0; i < trace->node_count; i++)
			calls += trace->nodes[i].site == site ? trace->nodes[i].calls : 0;
		leaves += calls == BUSY_WORKERS;
	}
	/* Each worker also calls work() once. */
	ck_assert_uint_eq(leaves, BUSY_LEAVES + 1);
	tgp_reader_close(reader);
}
END_TEST

static void assert_each_number_once(const char *path, size_t first, size_t end)
{
	shell("cat %s* | sort -n >sorted; seq %zu %zu | cmp - sorted >&2", path, first, end - 1);
}

START_TEST(forks_among_busy_threads_lose_and_repeat_nothing)
{
	size_t rounds = BUSY_FORKS +
			strtoul(busy("-Xlog:sync:sync:none:filecount=0,filesize=0",
				     "-Xlog:queued:async:none:async=stall,filecount=0", "fork"),
				NULL, 10);

	assert_each_number_once("sync", 0, rounds);
	assert_each_number_once("async", BUSY_CHILD_IS_ASYNC ? 0 : BUSY_FORKS, rounds);
	ck_assert_uint_eq(count_files("d/*"), BUSY_FORKS + 1);
	ck_assert_str_eq(hits_of("d"), format_text("hits=%zu\n", rounds));
	assert_matches(output_of(counterstat("--sum", "--json", "-s", "round", "d")),
		       format_text("\"count\": %zu,", rounds));
	succeeded(run(build_path("tagperf"), "report", "d"));
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, function_that_threads_meet_together_is_one_site, 0, 5);
	tcase_add_test(tests, forks_among_busy_threads_lose_and_repeat_nothing);
}
