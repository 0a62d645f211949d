/* Each allocation of a command is refused in turn: it does its whole job, or says that it failed.
 */
#include "../support/own_counters.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const commands[] = {
	"counterstat a.prof",
	"counterstat --json --tree a.prof",
	"counterstat --csv a.prof ./a.prof",
	"counterstat --sum -snap a.prof",
	"counterstat --prometheus -o out/file a.prof",
	"counterstat --hsperfdata -o out/file a.prof",
	"counterstat --save out/file a.prof",
	"counterstat --check-config a.yaml",
	"tagperf report a.prof",
	"tagperf tree -b a.prof",
	"tagperf replay a.prof",
	"tagperf phases a.prof",
	"tagperf inlining a.prof",
	"tagperf diff --all a.prof a.prof",
	"tagperf check budgets.yaml a.prof",
	"tagperf export -f html -o out/file a.prof",
	"tagperf export -f pprof -o out/file a.prof",
	"tagperf export -f folded -o out/file a.prof",
	"tagperf export -f speedscope -o out/file a.prof",
	"tagperf export -f chrome -o out/file a.prof",
};

struct result {
	struct outcome outcome;
	bool was_refused;
	char *file; /* a checksum, or NULL if there is none */
};

static char *checksum_of_output(void)
{
	FILE *file = fopen("out/file", "re");
	unsigned long sum = 0;

	if (!file)
		return NULL;
	for (int byte; (byte = getc(file)) != EOF;)
		sum = sum * 31 + (unsigned long)byte + 1;
	fclose(file);
	return format_text("%lx", sum);
}

static struct result run_scarce(const char *command, const char *scarcity)
{
	char *words = format_text("%s", command);
	const char *argv[16] = { build_path(strsep(&words, " ")) };
	struct result result;

	for (size_t i = 1; words; i++)
		argv[i] = strsep(&words, " ");
	unlink("out/file");
	ck_assert_msg(rmdir("out") == 0 && mkdir("out", 0700) == 0, "%s left a draft", command);
	setenv("SCARCITY", scarcity, 1);
	setenv("LD_PRELOAD", build_path("tests/limits/.libs/scarce.so"), 1);
	result.outcome = run_argv(argv);
	unsetenv("LD_PRELOAD");
	result.was_refused = unlink("refused") == 0;
	result.file = checksum_of_output();
	return result;
}

typedef bool judge(struct result result, struct result whole);

/* Only a full run tries every allocation. */
static void sweep(const char *command, judge *is_acceptable)
{
	const int stride = getenv("TAGPERF_TEST_ALL") ? 1 : 7;
	const struct result whole = run_scarce(command, "0");
	int number = 1;

	ck_assert_msg(whole.outcome.status == 0, "%s: %s%s", command, whole.outcome.out,
		      whole.outcome.err);
	for (bool was_refused = true; was_refused; number += stride) {
		for (int lasting = 0; lasting < 2; lasting++) {
			const char *scarcity = format_text("%d%s", number, lasting ? "+" : "");
			struct result result = run_scarce(command, scarcity);

			ck_assert_msg(is_acceptable(result, whole), "SCARCITY=%s %s: status %d, %s",
				      scarcity, command, result.outcome.status, result.outcome.err);
			was_refused = result.was_refused;
		}
	}
	ck_assert_int_gt(number, 1 + stride);
}

static bool has_same_file(struct result one, struct result other)
{
	return one.file && other.file ? strcmp(one.file, other.file) == 0 : one.file == other.file;
}

/* A file may stand despite a failure, if the target that failed was a further one. */
static bool is_whole_or_blames_memory(struct result result, struct result whole)
{
	if (result.outcome.status == 0)
		return strcmp(result.outcome.out, whole.outcome.out) == 0 &&
		       strcmp(result.outcome.err, whole.outcome.err) == 0 &&
		       has_same_file(result, whole);
	return result.outcome.status == 1 && strstr(result.outcome.err, "memory") &&
	       (!result.file || has_same_file(result, whole));
}

static char *record_workload(const char *file)
{
	ck_assert_int_eq(mkdir("out", 0700), 0);
	return format_text("tagperf record -q -o %s %s", file, build_path("tests/limits/workload"));
}

START_TEST(command_does_its_whole_job_or_blames_memory)
{
	ck_assert_int_eq(run_scarce(record_workload("a.prof"), "0").outcome.status, 0);
	write_file("a.yaml", "outputs:\n- {file: a.log, selections: step}\n");
	write_file("budgets.yaml", "budgets:\n- {function: count, calls: 10}\n");
	sweep(commands[_i], is_whole_or_blames_memory);
}
END_TEST

static bool is_recorded_or_says_why(struct result result, struct result whole)
{
	const struct outcome report = result.file ? run(build_path("tagperf"), "report", "out/file")
						  : (struct outcome){ 0 };
	const bool has_said = text_matches(result.outcome.err, "^tagperf record: ");

	(void)whole;
	if (result.outcome.status != 0)
		return result.outcome.status == 125 && has_said && report.status == 0;
	return result.file && report.status == 0 &&
	       (text_matches(report.out, " 1 .* log_at_each_level$") || has_said);
}

START_TEST(recording_is_whole_or_says_why_not)
{
	sweep(record_workload("out/file"), is_recorded_or_says_why);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, command_does_its_whole_job_or_blames_memory, 0,
			    LENGTH(commands));
	tcase_add_test(tests, recording_is_whole_or_says_why_not);
}
