/* The example on LLVM, recorded. */
#include "../support/harness.h"
#include <stdlib.h>

static char *output_of(struct outcome outcome)
{
	ck_assert_msg(outcome.status == 0, "status %d: %s", outcome.status, outcome.err);
	assert_lacks(outcome.err, "cannot");
	return outcome.out;
}

START_TEST(passes_and_remarks_reach_both_commands)
{
	char *tagperf = build_path("tagperf");

	write_file("shapes.c", read_file(source_path("examples/llvm/shapes.c")));
	output_of(run("clang", "-g", "-O1", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm",
		      "-o", "shapes.ll", "shapes.c"));
	output_of(run(tagperf, "record", "--", build_path("examples/llvm/optimize"), "shapes.ll",
		      "shapes.c", "out.ll"));
	assert_lacks(read_file("out.ll"), "@square");

	char *phases = output_of(run(tagperf, "phases"));

	assert_matches(phases, "^ +1 +1 .* expand$");
	assert_matches(phases, "^ +2 +1 .* inline$");
	assert_matches(phases, " 12  0 shapes.ll \\[llvm\\]$");

	char *inlining = output_of(run(tagperf, "inlining", "-c", "measure"));

	assert_matches(
		inlining,
		"^  \\+ #0 norm at shapes.c:21:9: .*cost.*\n    \\+ #1 square at shapes.c:16:17");
	assert_matches(inlining, "^  - report at shapes.c:21:2: .*unavailable");
	ck_assert_uint_eq(count_occurrences(inlining, "\n    - checked at shapes.c:16:9: "), 2);
	assert_matches(output_of(run(tagperf, "inlining", "-c", "measure", "--stack", "5")),
		       "#3 norm at shapes.c:16:29\n.*\n.*\n  measure at shapes.c:21:22\n");
}
END_TEST

void add_tests(TCase *tests)
{
	if (getenv("TAGPERF_TEST_ALL"))
		tcase_add_test(tests, passes_and_remarks_reach_both_commands);
	else
		puts("Skipping LLVM: scripts/check --all runs it.");
}
