/*
 * What has gone wrong for other logs. These faults have their tests elsewhere:
 *
 * a pipe is not read	async/queue_test: drop_never_waits_and_accounts_for_every_line,
 *			stuck_output_holds_up_no_other_and_stall_waits_for_it
 * a file is truncated	log/files_test: truncation_resets_the_size
 */
#include "helpers.h"

static const char *const modes[] = { "off", "drop", "stall" };

static char *log_option(const char *path, int mode)
{
	return format_text("-Xlog:gc:%s:none:async=%s", path, modes[mode]);
}

static void assert_lost_lines(struct child writer, int count)
{
	assert_matches(output_of(counterstat("--json", pid_of(writer))),
		       format_text("dropped_log_lines[^0-9]*%d[,}]", count));
}

START_TEST(full_disk_gives_one_notice_and_logging_resumes)
{
	if (!has_namespaces())
		return;
	capture_streams();

	struct child writer = start_with_tmpfs("16k", log_option("d/log", _i));
	char *disk = format_text("/proc/%d/cwd/d", (int)writer.pid);

	shell("head -c 16384 /dev/zero >%s/filler", disk);
	for (int i = 0; i < 3; i++)
		tell(writer, "lost");
	shell("rm %s/filler", disk);
	tell(writer, "kept");
	ck_assert_str_eq(read_file(format_text("%s/log", disk)), "kept\n");
	assert_lost_lines(writer, 3);
	ck_assert_int_eq(child_finish(&writer), 0);
	ck_assert_str_eq(captured_stderr(),
			 "Could not flush log: file=d/log (No space left on device (28))\n");
}
END_TEST

START_TEST(pipe_whose_reader_leaves_loses_lines_and_not_the_program)
{
	capture_streams();
	signal(SIGPIPE, SIG_DFL);
	ck_assert_int_eq(mkfifo("pipe", 0600), 0);

	int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct child writer = start(WRITER, log_option("pipe", _i));

	tell(writer, "unread");
	close(reader);
	tell(writer, "lost");
	tell(writer, "lost");
	assert_lost_lines(writer, 2);
	ck_assert_int_eq(child_finish(&writer), 0);
	ck_assert_uint_eq(count_occurrences(captured_stderr(), "Broken pipe"), 1);
}
END_TEST

/* The second archives the first one's file, as tagperf-xlog(7) says. */
START_TEST(two_programs_with_one_log_lose_no_line)
{
	struct child first = start(WRITER, "-Xlog:gc:log:none");

	tell(first, "1");

	struct child second = start(WRITER, "-Xlog:gc:log:none");

	tell(second, "2");
	tell(first, "3");
	tell(second, "4");
	ck_assert_int_eq(child_finish(&first) + child_finish(&second), 0);
	ck_assert_str_eq(shell("sort log*"), "1\n2\n3\n4\n");
}
END_TEST

START_TEST(missing_folder_is_an_error_in_argv_and_a_warning_in_the_variable)
{
	struct outcome asked = run(WRITER, "-Xlog:gc:missing/log");
	struct outcome inherited =
		run("sh", "-c", "TAGPERF_OPTIONS=-Xlog:gc:missing/log \"$0\" </dev/null", WRITER);

	ck_assert_int_eq(asked.status, 1);
	assert_contains(asked.err, "'missing/log': No such file");
	ck_assert_str_eq(output_of(inherited), "paused\n");
	assert_contains(inherited.err, "'missing/log': No such file");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, full_disk_gives_one_notice_and_logging_resumes, 0,
			    LENGTH(modes));
	tcase_add_loop_test(tests, pipe_whose_reader_leaves_loses_lines_and_not_the_program, 0,
			    LENGTH(modes));
	tcase_add_test(tests, two_programs_with_one_log_lose_no_line);
	tcase_add_test(tests, missing_folder_is_an_error_in_argv_and_a_warning_in_the_variable);
}
