#include "../support/own_counters.h"

#include "profile/profile.h"
#include "profile/put.h"
#include "reader/traced.h"
#include "snapshot/crc32.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define TAGPERF build_path("tagperf")
#define PROGRAM build_path("tests/trace/programs/recorded")
#define UNTRACED build_path("tests/trace/programs/untraced")
#define PLUGIN build_path("tests/trace/programs/.libs/recorded_plugin.so")
#define record(...) run(TAGPERF, "record", __VA_ARGS__)

#define assert_status(outcome, expected) \
	ck_assert_msg((outcome).status == (expected), "status %d: %.2000s", (outcome).status, \
		      (outcome).err)
#define record_well(...) \
	({ \
		struct outcome outcome_ = record(__VA_ARGS__); \
		assert_status(outcome_, 0); \
		outcome_.err; \
	})

static const struct tgpi_snapshot *processes[16];
static struct tgp_reader *readers[LENGTH(processes)];

/* Return: how many processes the profile has. */
static size_t load(void)
{
	const struct tgp_snapshot *sample;
	size_t count = 0;

	for (; count < LENGTH(processes); count++) {
		tgp_reader_close(readers[count]);
		readers[count] = NULL;
		if (tgpi_reader_open("tagperf.prof", count, true, &readers[count]) < 0)
			break;
		ck_assert_int_eq(tgp_reader_sample(readers[count], &sample), 0);
		processes[count] = (const struct tgpi_snapshot *)sample;
	}
	return count;
}

static const char *name_of(const struct tgpi_trace *trace, uint32_t node)
{
	return node == TGPI_NO_INDEX ? "" : trace->sites[trace->nodes[node].site].name;
}

/* All nodes of @name that @caller, or anything if that is NULL, has called. */
static struct tgpi_trace_node sum(size_t process, const char *caller, const char *name)
{
	const struct tgpi_trace *trace = processes[process]->trace;
	struct tgpi_trace_node all = { 0 };

	for (uint32_t i = 0; i < trace->node_count; i++) {
		const struct tgpi_trace_node *node = &trace->nodes[i];

		if (strcmp(name_of(trace, i), name) != 0 ||
		    (caller && strcmp(name_of(trace, node->parent), caller) != 0))
			continue;
		all.calls += node->calls;
		all.self_ns += node->self_ns;
		all.max_ns += node->max_ns;
		all.flags |= node->flags;
		all.thread = node->thread;
	}
	return all;
}

START_TEST(calls_are_counted_and_summarized)
{
	const char *summary = record_well(PROGRAM, "work=1000");

	assert_matches(summary, "tagperf.prof: .*B, 10[0-9][0-9] function calls .* 1 thread of 1");
	assert_contains(summary, "The hooks took");
	ck_assert_uint_eq(load(), 1);
	ck_assert_uint_eq(sum(0, "work", "leaf").calls, 1000);
	ck_assert_uint_ge(processes[0]->trace->call_count, 1000);
	assert_contains(processes[0]->view.command, "recorded work=1000");
	ck_assert_str_eq(record_well("-q", PROGRAM), "");
}
END_TEST

/* The recorder reads ahead during the naps, and the timeline is large enough for its stock. */
START_TEST(long_command_has_all_its_calls_and_names)
{
	record_well("--timeline", "16m", PROGRAM, "work=200000", "nap", "nap", "nap", "nap");
	ck_assert_uint_eq(load(), 1);
	ck_assert_uint_eq(sum(0, "work", "leaf").calls, 200000);
	ck_assert_uint_eq(sum(0, NULL, "nap").calls, 4);
	ck_assert_uint_ge(processes[0]->trace->call_count, 200000);
}
END_TEST

START_TEST(exit_status_is_passed_on)
{
	assert_status(record(PROGRAM, "exit=7"), 7);
	ck_assert_uint_eq(load(), 1);
	ck_assert_int_eq(processes[0]->trace->wait_status, W_EXITCODE(7, 0));
	ck_assert_int_eq(record("./missing").status, 127);
	ck_assert_uint_eq(load(), 1);
}
END_TEST

static const int deaths[] = { SIGSEGV, SIGKILL, SIGINT };

START_TEST(death_by_a_signal_loses_nothing)
{
	ck_assert_int_eq(record(PROGRAM, "work=9", format_text("die=%d", deaths[_i])).status,
			 128 + deaths[_i]);
	ck_assert_uint_eq(load(), 1);
	ck_assert_uint_eq(sum(0, "work", "leaf").calls, 9);
	ck_assert_uint_eq(sum(0, NULL, "die").flags, TGPI_CALL_OPEN);
	ck_assert_int_eq(WTERMSIG(processes[0]->trace->wait_status), deaths[_i]);
}
END_TEST

#ifndef SANITIZED
START_TEST(open_call_lasts_until_the_exit_or_exec)
{
	record_well(PROGRAM, format_text("doze=%s", _i ? UNTRACED : ""));
	load();
	ck_assert_uint_ge(sum(0, NULL, "doze").self_ns, 9000000);
	ck_assert_uint_ge(sum(0, NULL, "doze").max_ns, 9000000);
	ck_assert_uint_ge(sum(0, NULL, "main").max_ns, sum(0, NULL, "doze").max_ns);
}
END_TEST
#endif

START_TEST(interrupt_saves_the_profile_and_ends_the_runs)
{
	signal(SIGINT, SIG_DFL);

	struct child child = spawn(TAGPERF, "record", "-q", "--runs", "3", PROGRAM, "linger");

	ck_assert_ptr_nonnull(child_read_line(&child));
	kill(child.pid, SIGINT);
	ck_assert_int_eq(child_finish(&child), 128 + SIGINT);
	ck_assert_uint_eq(load(), 1);
	ck_assert_uint_eq(sum(0, NULL, "linger").calls, 1);
}
END_TEST

START_TEST(fork_is_a_process_of_its_own)
{
	record_well(PROGRAM, "work=2", "fork");
	ck_assert_uint_eq(load(), 2);
	ck_assert_uint_eq(sum(0, NULL, "leaf").calls, 2);
	ck_assert_uint_eq(sum(1, NULL, "leaf").calls, 7);
	ck_assert_int_eq(processes[1]->trace->parent_pid, processes[0]->view.pid);
	ck_assert_int_eq(processes[1]->trace->wait_status, -1);

	int64_t later_ns = processes[1]->view.start_unix_ns - processes[0]->view.start_unix_ns;

	ck_assert_int_gt(later_ns, 0);
	ck_assert_int_lt(later_ns, processes[0]->view.uptime_ns);
	assert_contains(run(TAGPERF, "report").err, "open at a fork counts in the child too");
}
END_TEST

START_TEST(exec_is_a_process_of_its_own)
{
	ck_assert_int_eq(record(PROGRAM, "work=2", "exec", PROGRAM, "work=3", "exit=4").status, 4);
	ck_assert_uint_eq(load(), 2);
	ck_assert_int_eq(processes[0]->view.pid, processes[1]->view.pid);
	ck_assert_uint_eq(sum(0, NULL, "leaf").calls, 2);
	ck_assert_uint_eq(sum(1, NULL, "leaf").calls, 3);
	ck_assert_int_eq(processes[0]->trace->wait_status, -1);
	ck_assert_int_eq(processes[1]->trace->wait_status, W_EXITCODE(4, 0));
	assert_lacks(run(TAGPERF, "report").err, "fork");
}
END_TEST

START_TEST(thread_has_a_tree_of_its_own)
{
	record_well(PROGRAM, "thread");
	ck_assert_uint_eq(load(), 1);
	ck_assert_uint_eq(sum(0, "", "in_thread").thread, 1);
	ck_assert_uint_eq(sum(0, NULL, "leaf").calls, 5);
}
END_TEST

START_TEST(plugin_its_scope_and_its_milestone_are_in_the_profile)
{
	record_well(PROGRAM, format_text("plugin=%s", PLUGIN));
	ck_assert_uint_eq(load(), 1);
	ck_assert_uint_eq(sum(0, "plugin_entry", "plugin.load").calls, 1);
	ck_assert_uint_eq(sum(0, "plugin.load", "inside_scope").calls, 1);
	ck_assert_uint_eq(processes[0]->view.milestone_count, 1);
	assert_contains(run(build_path("counterstat"), "tagperf.prof").out, "load");
}
END_TEST

START_TEST(profile_opens_after_its_program_is_gone)
{
	run("cp", PROGRAM, "a copy");
	record_well("./a copy", "work=3");
	ck_assert_int_eq(unlink("a copy"), 0);
	assert_matches(run(TAGPERF, "report", "--srcline").out, "s +3 .* leaf .*recorded.c");
}
END_TEST

START_TEST(child_that_outlives_the_command_is_reported)
{
	struct child child =
		spawn("sh", "-c", "\"$0\" record \"$1\" leave 2>err; echo ended", TAGPERF, PROGRAM);

	/* One line is the child's, which then waits for its input to end. */
	child_read_line(&child);
	child_read_line(&child);
	assert_contains(read_file("err"), "1 of its processes had not ended");
	ck_assert_uint_eq(load(), 2);
	ck_assert_uint_eq(sum(1, NULL, "leaf").calls, 7);
	child_finish(&child);
}
END_TEST

START_TEST(latecomer_cannot_bring_the_directory_back)
{
	char *options = record(PROGRAM, "show=TAGPERF_OPTIONS").out;

	setenv("TAGPERF_OPTIONS", options, 1);
	assert_contains(run(PROGRAM, format_text("plugin=%s", PLUGIN)).err,
			"cannot use -Xperf:dir");
}
END_TEST

START_TEST(only_the_first_run_has_a_timeline)
{
	struct outcome outcome = record("--runs", "3", PROGRAM, "work=4", "show=TAGPERF_OPTIONS");

	assert_contains(outcome.err, "3 runs");
	ck_assert_uint_eq(count_occurrences(outcome.out, "dir="), 3);
	ck_assert_uint_eq(load(), 3);
	for (size_t i = 0; i < 3; i++) {
		ck_assert_uint_eq(processes[i]->trace->run, i);
		ck_assert_int_eq(processes[i]->trace->call_count > 0, i == 0);
		ck_assert_uint_eq(sum(i, NULL, "leaf").calls, 4);
	}
}
END_TEST

START_TEST(runs_stop_at_one_that_fails)
{
	struct outcome outcome = record("--runs", "5", PROGRAM, "fail=3");

	assert_status(outcome, 9);
	assert_contains(outcome.err, "stopped at run 3 of 5, which is left out");
	ck_assert_str_eq(read_file("runs"), "xxx");
	ck_assert_uint_eq(load(), 2);
}
END_TEST

START_TEST(appended_runs_follow_the_earlier_ones)
{
	record_well("--append", "-t", "1ns", "-D", "9", PROGRAM, "work=4");
	assert_contains(record_well("--append", "--runs", "2", "-D", "9", PROGRAM, "work=5"),
			"now 3 runs");
	ck_assert_uint_eq(load(), 3);
	for (size_t i = 0; i < 3; i++) {
		ck_assert_uint_eq(processes[i]->trace->run, i);
		ck_assert_int_eq(processes[i]->trace->call_count > 0, i == 0);
		ck_assert_uint_eq(sum(i, NULL, "leaf").calls, i ? 5 : 4);
	}
}
END_TEST

START_TEST(diff_pairs_the_runs_that_were_appended_in_turns)
{
	write_file("old", "");
	for (int i = 0; i < 10; i++)
		record_well("--append", "-o", (i + 1) / 2 % 2 ? "new" : "old", PROGRAM, "work=1");
	assert_contains(run(TAGPERF, "diff", "old", "new").out, "within 5 pairs");
}
END_TEST

static void assert_not_appended(struct outcome outcome, const char *cause)
{
	assert_status(outcome, 125);
	assert_contains(outcome.err, cause);
}

START_TEST(append_that_fails_leaves_the_file_alone)
{
	record_well(PROGRAM, "fail=2");

	struct outcome outcome = record("--append", PROGRAM, "fail=2");

	assert_status(outcome, 9);
	assert_contains(outcome.err, "left out");
	assert_lacks(outcome.err, "compile it");
	assert_not_appended(record("--append", "-D", "3", PROGRAM, "fail=2"), "filters differ");
	assert_not_appended(record("--append", "--runs", "10000", PROGRAM, "fail=2"),
			    "1 of at most 10000 runs");
	ck_assert_uint_eq(load(), 1);
	assert_not_appended(record("--append", "-o", "runs", PROGRAM), "not a recording");
	assert_not_appended(record("--append", "-o", "/dev/null", PROGRAM), "not a regular file");
	ck_assert_str_eq(read_file("runs"), "xx");
}
END_TEST

static void save_with_an_unknown_section(const char *path, const struct tgpi_snapshot *process)
{
	TGPI_BUFFER(file, 64);
	TGPI_BUFFER(ends, 64);

	tgpi_profile_put_sections(&file, &process->view);
	tgpi_profile_put_trace(&file, process->trace);
	tgpi_put_end(&file, tgpi_put_begin_section(&file, TGPI_SECTION_TYPES, 0));
	tgpi_put_fixed(&file, tgpi_crc32(file.bytes, file.length), TGPI_PROFILE_CRC_SIZE);
	tgpi_buffer_add(&ends, &file.length, sizeof(file.length));
	ck_assert_int_eq(tgpi_profile_finish(&file, &ends), 0);

	FILE *out = fopen(path, "we");

	ck_assert_ptr_nonnull(out);
	ck_assert_uint_eq(fwrite(file.bytes, file.length, 1, out), 1);
	ck_assert_int_eq(fclose(out), 0);
}

START_TEST(append_drops_nothing_of_a_later_release)
{
	record_well(PROGRAM, "work=1");
	load();
	save_with_an_unknown_section("later", processes[0]);
	assert_contains(run(TAGPERF, "report", "later").out, "leaf");
	assert_not_appended(record("--append", "-o", "later", PROGRAM), "of a later release");
}
END_TEST

START_TEST(append_does_not_undo_another_writer)
{
	assert_not_appended(record("--append", "-o", "runs", PROGRAM, "fail=9"), "it changed");
	ck_assert_str_eq(read_file("runs"), "x");
}
END_TEST

START_TEST(filters_and_limits_reach_the_command)
{
	record_well("-t", "0.04s", PROGRAM, "work=100", "nap");
	load();
	ck_assert_uint_eq(sum(0, NULL, "leaf").calls, 100);
	ck_assert_uint_lt(processes[0]->trace->call_count, 100);
	assert_contains(run(TAGPERF, "replay").out, "nap();");
	assert_lacks(run(TAGPERF, "report").err, "still ran their hooks");

	record_well("--no-timeline", "-D", "2", PROGRAM, "work=100");
	load();
	ck_assert(!processes[0]->trace->has_timeline);
	ck_assert_uint_eq(sum(0, "main", "take_step").calls, 1);
	ck_assert_uint_eq(sum(0, NULL, "work").calls, 0);
	assert_contains(run(TAGPERF, "report").err, "still ran their hooks");

	assert_contains(record_well("--timeline", "4k", PROGRAM, "work=100000"),
			"The timeline was full");
}
END_TEST

START_TEST(users_environment_is_kept)
{
	setenv("TAGPERF_OPTIONS", "-Xperf:depth=9", 1);
	setenv("LD_PRELOAD", "", 1);
	assert_matches(record(PROGRAM, "show=TAGPERF_OPTIONS").out, "^-Xperf:depth=9 ");
#ifndef SANITIZED
	setenv("LD_PRELOAD", "libm.so.6", 1);
	assert_matches(record(PROGRAM, "show=LD_PRELOAD").out, "^libm.so.6:/.*instrument");
#endif
}
END_TEST

static const struct {
	const char *option, *value;
	int status;
	const char *cause;
} refusals[] = {
	{ "-o", "missing/p", 125, "missing/p: cannot write it: No such file" },
	{ "-o", ".", 125, "Is a directory" },
	{ "-t", "40", 2, "-t takes a time" },
	{ "-D", "40000", 2, "up to 32768" },
	{ "--timeline", "1g", 2, "from 4k to 256m" },
	{ "--runs", "0", 2, "from 1 to 10000" },
	{ "--no-timeline", "-t1ms", 2, "cannot go with" },
};

START_TEST(bad_option_is_refused_before_the_command_runs)
{
	struct outcome outcome = record(refusals[_i].option, refusals[_i].value, PROGRAM, "fail=0");

	assert_status(outcome, refusals[_i].status);
	assert_contains(outcome.err, refusals[_i].cause);
	ck_assert_int_lt(access("runs", F_OK), 0);
}
END_TEST

START_TEST(program_without_hooks_is_told_how_to_get_them)
{
	assert_contains(record(UNTRACED).err, "compile it with -finstrument-functions");
}
END_TEST

START_TEST(one_step_replays_and_leaves_no_file)
{
	struct outcome outcome =
		run(TAGPERF, "-t", "40ms", "-F", "main", PROGRAM, "work=1", "nap", "exit=3");

	assert_status(outcome, 3);
	assert_matches(outcome.out, "^# DURATION");
	assert_contains(outcome.out, "nap();");
	ck_assert_int_lt(access("tagperf.prof", F_OK), 0);

	outcome = run(TAGPERF, "reprot");
	assert_status(outcome, 2);
	assert_matches(outcome.err, "report.*not 'reprot'");
}
END_TEST

#ifndef SANITIZED
START_TEST(helpers_of_a_script_are_left_out)
{
	const char *script = "for i in 1 2 3 4 5; do \"$0\"; done; \"$1\" work=1; true";

	assert_contains(record_well("sh", "-c", script, UNTRACED, PROGRAM), "Left out: 5 other");
	ck_assert_uint_eq(load(), 2);
	ck_assert_uint_eq(sum(1, NULL, "leaf").calls, 1);
}
END_TEST

START_TEST(static_program_is_named_as_such)
{
	struct outcome outcome = record(build_path("tests/trace/programs/untraced_static"));

	assert_status(outcome, 125);
	assert_contains(outcome.err, "statically linked");
	ck_assert_int_lt(access("tagperf.prof", F_OK), 0);
}
END_TEST
#endif

START_TEST(libraries_are_found_beside_a_moved_program)
{
	const char *script =
		"mkdir -p moved/.libs && cp \"$0\" moved && "
		"cp \"$1\"/libtagperf.so.0 \"$1\"/libtagperf-instrument.so.0 moved/.libs";

	ck_assert_int_eq(run("sh", "-c", script, TAGPERF, build_path(".libs")).status, 0);
	assert_contains(run("moved/tagperf", "record", PROGRAM, "show=LD_PRELOAD").out,
			"/moved/.libs/libtagperf.so.0");
	ck_assert_int_eq(rename("moved", "a b"), 0);
	assert_contains(run("a b/tagperf", "record", PROGRAM).err, "a blank or a colon");
}
END_TEST

START_TEST(save_option_stores_the_trace_too)
{
	setenv("TAGPERF_OPTIONS", "-Xperf:save=saved", 1);
	record_well(PROGRAM, "work=3");
	assert_matches(run(TAGPERF, "report", "saved").out, "s +3 .* leaf$");
}
END_TEST

START_TEST(profile_without_a_trace_shows_its_scopes)
{
	setenv("TAGPERF_OPTIONS", "-Xperf:save=saved", 1);
	ck_assert_int_eq(run(PROGRAM, format_text("plugin=%s", PLUGIN)).status, 0);
	assert_matches(run(TAGPERF, "tree", "saved").out, " 1 +plugin.load");
}
END_TEST

START_TEST(live_process_is_viewed_and_saved_with_its_names)
{
	struct child child = spawn(TAGPERF, "record", "-q", PROGRAM, "work=3", "linger");
	const char *pid = child_read_line(&child);

	assert_matches(run(TAGPERF, "report", pid).out, "s +3 .* leaf$");
	ck_assert_int_eq(run(build_path("counterstat"), "--save", "saved", pid).status, 0);
	ck_assert_int_eq(child_finish(&child), 0);
	assert_matches(run(TAGPERF, "report", "saved").out, "s +3 .* leaf$");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, calls_are_counted_and_summarized);
	tcase_add_test(tests, long_command_has_all_its_calls_and_names);
	tcase_add_test(tests, exit_status_is_passed_on);
	tcase_add_loop_test(tests, death_by_a_signal_loses_nothing, 0, LENGTH(deaths));
	tcase_add_test(tests, interrupt_saves_the_profile_and_ends_the_runs);
	tcase_add_test(tests, fork_is_a_process_of_its_own);
	tcase_add_test(tests, exec_is_a_process_of_its_own);
	tcase_add_test(tests, thread_has_a_tree_of_its_own);
	tcase_add_test(tests, plugin_its_scope_and_its_milestone_are_in_the_profile);
	tcase_add_test(tests, profile_opens_after_its_program_is_gone);
	tcase_add_test(tests, child_that_outlives_the_command_is_reported);
	tcase_add_test(tests, latecomer_cannot_bring_the_directory_back);
	tcase_add_test(tests, only_the_first_run_has_a_timeline);
	tcase_add_test(tests, runs_stop_at_one_that_fails);
	tcase_add_test(tests, appended_runs_follow_the_earlier_ones);
	tcase_add_test(tests, diff_pairs_the_runs_that_were_appended_in_turns);
	tcase_add_test(tests, append_that_fails_leaves_the_file_alone);
	tcase_add_test(tests, append_drops_nothing_of_a_later_release);
	tcase_add_test(tests, append_does_not_undo_another_writer);
	tcase_add_test(tests, filters_and_limits_reach_the_command);
	tcase_add_test(tests, users_environment_is_kept);
	tcase_add_loop_test(tests, bad_option_is_refused_before_the_command_runs, 0,
			    LENGTH(refusals));
	tcase_add_test(tests, program_without_hooks_is_told_how_to_get_them);
	tcase_add_test(tests, save_option_stores_the_trace_too);
	tcase_add_test(tests, profile_without_a_trace_shows_its_scopes);
	tcase_add_test(tests, live_process_is_viewed_and_saved_with_its_names);
	tcase_add_test(tests, one_step_replays_and_leaves_no_file);
	tcase_add_test(tests, libraries_are_found_beside_a_moved_program);
#ifndef SANITIZED
	tcase_add_loop_test(tests, open_call_lasts_until_the_exit_or_exec, 0, 2);
	tcase_add_test(tests, helpers_of_a_script_are_left_out);
	tcase_add_test(tests, static_program_is_named_as_such);
#else
	puts("Skipped under a sanitizer: an open call's end, a shell script, and a static program.");
#endif
}
