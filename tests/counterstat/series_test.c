/* counterstat over time, while its targets change, end and break. */
#include "../support/own_counters.h"
#include "../support/shorthands.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define counterstat(...) run(build_path("counterstat"), __VA_ARGS__)
#define shell(...) ck_assert_int_eq(run("sh", "-c", format_text(__VA_ARGS__)).status, 0)

static const char *option = "-Xperf:dir=d";
static struct child watcher;

static void count(void)
{
	/* The warning that the directory is on a disk. */
	ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
	tgp_options_apply(&option, 1, NULL, 0, NULL);
	PERF_COUNTER_ADD("hits", 5);
	PERF_GAUGE_SET("level", 1);
}

static void count_and_pause(void)
{
	count();
	pause_for_test();
}

static struct child start(void (*body)(void))
{
	struct child child = spawn_function(body);

	ck_assert_pstr_eq(child_read_line(&child), "paused");
	return child;
}

static void step(struct child *child)
{
	fputs("\n", child->in);
	fflush(child->in);
	ck_assert_pstr_eq(child_read_line(child), "paused");
}

static void crash(struct child *child)
{
	kill(child->pid, SIGKILL);
	child_finish(child);
}

/* Its errors come in line with its output. */
static void watch(const char *words)
{
	watcher = spawn("sh", "-c", format_text("exec \"$0\" %s 5ms 2>&1", words),
			build_path("counterstat"));
}

/* Return: the first line from now on that matches @wanted. None before it may match @forbidden. */
static const char *await_without(const char *wanted, const char *forbidden)
{
	for (const char *line; (line = child_read_line(&watcher));) {
		if (text_matches(line, wanted))
			return line;
		ck_assert_msg(!forbidden || !text_matches(line, forbidden), "got: %s", line);
	}
	ck_abort_msg("the output ended before \"%s\"", wanted);
	return "";
}

#define await(wanted) await_without(wanted, NULL)
#define assert_next(pattern) await_without(pattern, "^")

START_TEST(end_is_noticed_after_the_last_values)
{
	struct child target = start(count_and_pause);

	watch(pid_of(target));
	assert_next("^ +hits +level$");
	if (_i)
		crash(&target);
	else
		child_finish(&target);
	await_without(
		format_text("^counterstat: %d: %s$", (int)target.pid, _i ? "killed" : "exited"),
		"[^ 51]");
	ck_assert_ptr_null(child_read_line(&watcher));
	ck_assert_int_eq(child_finish(&watcher), 0);
}
END_TEST

static void change_in_steps(void)
{
	count_and_pause();
	PERF_COUNTER_INC("more");
	pause_for_test();
	PERF_COUNTER_ADD("hits", 1000000000000);
	pause_for_test();
	tgp_counter_register("not a name", TGP_UNIT_NONE, NULL, NULL);
	pause_for_test();
}

START_TEST(header_returns_for_a_new_or_wider_column_and_a_loss_is_told_once)
{
	struct child target = start(change_in_steps);

	watch(pid_of(target));
	assert_next("^    hits    level$");
	step(&target);
	await("^    hits    level     more$");
	step(&target);
	await_without("^         hits    level     more$", "hits|000");
	assert_next("^1000000000005        1        1$");
	step(&target);
	await_without("missing: .*: 1$", "hits");
	child_finish(&target);
	await_without("exited", "hits|missing");
	ck_assert_int_eq(child_finish(&watcher), 0);
}
END_TEST

START_TEST(header_repeats_on_request)
{
	struct child target = start(count_and_pause);
	const char *header = "    hits    level\n", *row = "       5        1\n";

	ck_assert_str_eq(counterstat("-h2", pid_of(target), "1", "3").out,
			 format_text("%s%s%s%s%s", header, row, row, header, row));
	child_finish(&target);
}
END_TEST

START_TEST(sum_keeps_the_counts_of_workers_that_have_gone)
{
	struct child master = start(count_and_pause);

	watch("--sum d");
	for (int round = 2; round <= 4; round++) {
		struct child worker = start(count_and_pause);

		await(format_text("^ +%d +2$", 5 * round));
		child_finish(&worker);
		await(format_text("%d: exited", (int)worker.pid));
		for (int i = 0; i < 3; i++)
			assert_next(format_text("^ +%d +1$", 5 * round));
	}
	crash(&watcher);
	child_finish(&master);
}
END_TEST

/* In place, so that the writer comes to no harm. */
static void set_magic(const char *file, const char *first_byte_from)
{
	shell("dd if=%s of=%s bs=1 count=1 conv=notrunc", first_byte_from, file);
}

START_TEST(sum_keeps_the_counts_of_a_target_while_it_is_unreadable)
{
	struct child one = start(count_and_pause), other = start(count_and_pause);
	const char *file = format_text("d/%d-*", (int)one.pid);

	shell("cp %s sound; ln %s link", file, file);
	watch("--sum d");
	await("^ +10 +2$");
	set_magic("link", "/dev/zero");
	await("its header is gone");
	assert_next("^ +10 +1$");
	assert_next("missing: targets that could not be read: 1");
	assert_next("^ +10 +1$");
	set_magic("link", "sound");
	await_without("^ +10 +2$", "[^ 10]");
	crash(&watcher);
	child_finish(&other);
	child_finish(&one);
}
END_TEST

START_TEST(file_that_could_not_be_opened_is_tried_again_and_reported_once)
{
	struct child target = start(count_and_pause);

	ck_assert_int_eq(counterstat("--save", "whole", pid_of(target)).status, 0);
	shell("head -c 40 whole >d/copy");
	watch("--sum d");
	await("d/copy: ");
	for (int i = 0; i < 3; i++)
		await_without("^ +5 +1$", "d/copy");
	shell("mv whole d/copy");
	await_without("^ +10 +1$", "d/copy");
	crash(&watcher);
	child_finish(&target);
}
END_TEST

START_TEST(process_named_by_pid_and_by_file_counts_once)
{
	struct child target = start(count_and_pause);

	ck_assert_str_eq(counterstat("--sum", "-snap", pid_of(target), "d").out,
			 "hits=5\nlevel=1\n");
	ck_assert_str_eq(counterstat("--sum", pid_of(target), "d", "1", "2").out,
			 "    hits    level\n       5        1\n       5        1\n");
	child_finish(&target);
}
END_TEST

static void daemonise_later(void)
{
	count_and_pause();
	tgp_fork_keep_values(true);
	if (fork() != 0)
		_exit(0);
	PERF_COUNTER_INC("hits");
	pause_for_test();
}

START_TEST(daemon_that_keeps_its_values_takes_its_parents_place_in_a_sum)
{
	struct child target = start(daemonise_later);

	watch("--sum d");
	await("^ +5 +1$");
	step(&target);
	await_without("^ +6 +1$", "^ +11 ");
	crash(&watcher);
	child_finish(&target);
}
END_TEST

START_TEST(directory_may_hold_more_files_than_the_soft_limit_on_descriptors)
{
	option = "-Xperf:dir=d,keep";
	for (int i = 0; i < 30; i++)
		run_function(count);
	assert_contains(run("sh", "-c", "ulimit -Sn 20; exec \"$0\" --sum -snap d",
			    build_path("counterstat"))
				.out,
			"hits=150\n");
}
END_TEST

START_TEST(command_is_sampled_until_it_ends)
{
	watcher = spawn("sh", "-c", "exec \"$0\" 5ms -- \"$1\" 2>&1", build_path("counterstat"),
			build_path("tests/reader/named_host"));
	for (int i = 0; i < 3; i++)
		await("^ *[0-9]+ +7$");
	fputs("\n", watcher.in);
	fflush(watcher.in);
	await("^counterstat: [0-9]+: exited$");
	ck_assert_int_eq(child_finish(&watcher), 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, end_is_noticed_after_the_last_values, 0, 2);
	tcase_add_test(tests, header_returns_for_a_new_or_wider_column_and_a_loss_is_told_once);
	tcase_add_test(tests, header_repeats_on_request);
	tcase_add_test(tests, sum_keeps_the_counts_of_workers_that_have_gone);
	tcase_add_test(tests, sum_keeps_the_counts_of_a_target_while_it_is_unreadable);
	tcase_add_test(tests, file_that_could_not_be_opened_is_tried_again_and_reported_once);
	tcase_add_test(tests, process_named_by_pid_and_by_file_counts_once);
	tcase_add_test(tests, daemon_that_keeps_its_values_takes_its_parents_place_in_a_sum);
	tcase_add_test(tests, directory_may_hold_more_files_than_the_soft_limit_on_descriptors);
	tcase_add_test(tests, command_is_sampled_until_it_ends);
}
