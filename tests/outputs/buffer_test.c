/* Buffered files and streams. */
#include "../log/helpers.h"
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

static void fork_and_wait(void (*in_child)(void))
{
	pid_t pid = fork();
	int status;

	if (pid == 0) {
		in_child();
		tgp_log_flush();
		_exit(0);
	}
	ck_assert_int_eq(waitpid(pid, &status, 0), pid);
	ck_assert_int_eq(status, 0);
}

static void log_child(void)
{
	tgp_info("gc", "child");
}

static void log_nothing(void)
{
}

START_TEST(lines_wait_for_a_flush_a_warning_or_the_close)
{
	configure("gc:f:none:buffer=4k");
	tgp_info("gc", "one");
	assert_file("f", "");
	ck_assert_int_eq(tgp_log_flush(), 0);
	assert_file("f", "one\n");
	tgp_info("gc", "two");
	tgp_warning("gc", "three");
	assert_file("f", "one\ntwo\nthree\n");
	tgp_info("gc", "four");
	configure("disable");
	assert_file("f", "one\ntwo\nthree\nfour\n");
}
END_TEST

START_TEST(full_buffer_is_written_in_whole_lines)
{
	configure("gc:f:none:buffer=10");
	for (int i = 0; i < 4; i++)
		tgp_info("gc", "%03d", i);
	assert_file("f", "000\n001\n002\n");
}
END_TEST

START_TEST(buffered_file_rotates_where_an_unbuffered_one_does)
{
	configure("gc:a:none:filesize=10");
	configure("gc:b:none:filesize=10,buffer=1m");
	for (int i = 0; i < 7; i++)
		tgp_info("gc", "%03d", i);
	tgp_log_flush();
	assert_file("b.0", "000\n001\n002\n");
	assert_file("b.1", read_file("a.1"));
	assert_file("b", "006\n");
}
END_TEST

/* A stream that is still open is flushed after the destructors, the library's among them. */
static ssize_t log_last(void *cookie, const char *bytes, size_t length)
{
	(void)cookie;
	tgp_info("gc", "%.*s", (int)length, bytes);
	return (ssize_t)length;
}

static void log_and_exit(void)
{
	tgp_log_configure("gc:stdout:none:buffer=1m");
	tgp_info("gc", "before");
	fputs("after", fopencookie(NULL, "w", (cookie_io_functions_t){ .write = log_last }));
}

START_TEST(exit_flushes_and_later_lines_are_written_at_once)
{
	ck_assert_str_eq(run_function(log_and_exit).out, "before\nafter\n");
}
END_TEST

START_TEST(fork_flushes_and_repeats_nothing)
{
	configure("gc:f:none:buffer=1m");
	tgp_info("gc", "parent");
	fork_and_wait(log_child);
	tgp_log_flush();
	assert_file("f", "parent\nchild\n");
}
END_TEST

START_TEST(full_pipe_does_not_hang_fork_and_keeps_the_lines)
{
	int ends[2], waiting;
	char text[4096] = "";

	ck_assert_int_eq(pipe(ends), 0);
	ck_assert_int_eq(dup2(ends[1], STDOUT_FILENO), STDOUT_FILENO);

	int capacity = fcntl(ends[1], F_GETPIPE_SZ);
	char *filler = repeated("x", (size_t)capacity);

	ck_assert_int_eq(write(ends[1], filler, (size_t)capacity), capacity);
	configure("gc:stdout:none:buffer=1m");
	tgp_info("gc", "kept");
	fork_and_wait(log_nothing);
	ck_assert_int_eq(read(ends[0], filler, (size_t)capacity), capacity);
	ck_assert_int_eq(ioctl(ends[0], FIONREAD, &waiting), 0);
	ck_assert_int_eq(waiting, 0);
	fork_and_wait(log_nothing);
	ck_assert_int_eq(read(ends[0], text, sizeof(text)), 5);
	ck_assert_str_eq(text, "kept\n");
}
END_TEST

START_TEST(lines_lost_from_a_buffer_are_counted)
{
	capture_streams();
	configure("gc:/dev/full:none:filecount=0,buffer=1k");
	for (int i = 0; i < 3; i++)
		tgp_info("gc", "%d", i);
	ck_assert_int_eq(tgp_log_flush(), -ENOSPC);
	ck_assert_uint_eq(lost_lines(), 3);
	assert_contains(captured_stderr(), "Could not flush log: file=/dev/full");
}
END_TEST

static const char *const refusals[][2] = {
	{ "gc:f::buffer=65m", "buffer must be in range [0, 67108864]" },
	{ "gc:f::format=xml", "format must be 'text' or 'json'" },
	{ "gc:f::color=", "color must be 'auto', 'always' or 'never'" },
	{ "gc:f::append=yes", "append must be 'true' or 'false'" },
	{ "gc:f::socket=s", "only for journald and syslog" },
	{ "gc:stderr::mkdirs=true", "only for files" },
	{ "gc:callback=c::buffer=1k", "only for files and streams" },
	{ "gc:journald=::socket=s,facility=user", "only for syslog" },
	{ "gc:syslog=::socket=s,facility=kern", "facility must be one of" },
	{ "gc:callback=", "Invalid name '' after callback=" },
	{ "gc:syslog=a b::socket=s", "Invalid name 'a b' after syslog=" },
};

START_TEST(unsuitable_option_is_refused_with_its_cause)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure(refusals[_i][0]), -EINVAL);
	assert_contains(captured_stderr(), refusals[_i][1]);
	assert_no_file("f");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, lines_wait_for_a_flush_a_warning_or_the_close);
	tcase_add_test(tests, full_buffer_is_written_in_whole_lines);
	tcase_add_test(tests, buffered_file_rotates_where_an_unbuffered_one_does);
	tcase_add_test(tests, exit_flushes_and_later_lines_are_written_at_once);
	tcase_add_test(tests, fork_flushes_and_repeats_nothing);
	tcase_add_test(tests, full_pipe_does_not_hang_fork_and_keeps_the_lines);
	tcase_add_test(tests, lines_lost_from_a_buffer_are_counted);
	tcase_add_loop_test(tests, unsuitable_option_is_refused_with_its_cause, 0,
			    LENGTH(refusals));
}
