/* Logging does no harm to the program that it lives in. */
#include "helpers.h"
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* Return: the reading end of a pipe that has become stdout. */
static int pipe_stdout(int flags)
{
	int ends[2];

	ck_assert_int_eq(pipe(ends), 0);
	ck_assert_int_eq(fcntl(ends[1], F_SETFL, flags), 0);
	ck_assert_int_eq(dup2(ends[1], STDOUT_FILENO), STDOUT_FILENO);
	close(ends[1]);
	return ends[0];
}

static bool is_pending(int signal_number)
{
	sigset_t pending;

	sigpending(&pending);
	return sigismember(&pending, signal_number);
}

START_TEST(errno_is_kept_and_shown)
{
	capture_streams();
	configure("gc:out:none");
	configure("gc:/dev/full::filecount=0");
	errno = EXDEV;
	tgp_info("gc", "%m %3000s %m", "");

	int after_statement = errno;

	errno = EXDEV;
	tgp_log_configure("gc:missing/out");

	int after_refusal = errno;

	ck_assert_int_eq(after_statement, EXDEV);
	ck_assert_int_eq(after_refusal, EXDEV);
	ck_assert_uint_eq(count_occurrences(read_file("out"), strerror(EXDEV)), 2);
}
END_TEST

START_TEST(full_disk_is_reported_once_and_counted)
{
	capture_streams();
	configure("gc:/dev/full::filecount=0");
	for (int i = 0; i < 3; i++)
		tgp_info("gc", "lost");
	ck_assert_str_eq(captured_stderr(),
			 "Could not flush log: file=/dev/full (No space left on device (28))\n");
	ck_assert_uint_eq(lost_lines(), 3);
}
END_TEST

START_TEST(file_size_limit_raises_no_signal_and_logging_resumes)
{
	struct rlimit usual, tight;

	capture_streams();
	configure("gc:out:none");
	ck_assert_uint_eq(lost_lines(), 0);
	getrlimit(RLIMIT_FSIZE, &usual);
	tight = (struct rlimit){ 6, usual.rlim_max };

	/* No assertions under the limit: Check writes to a file of its own for each. */
	setrlimit(RLIMIT_FSIZE, &tight);
	tgp_info("gc", "one");
	tgp_info("gc", "two");
	tgp_info("gc", "three");
	setrlimit(RLIMIT_FSIZE, &usual);
	tgp_info("gc", "four");
	assert_file("out", "one\ntw\nfour\n");
	ck_assert_uint_eq(lost_lines(), 2);
}
END_TEST

START_TEST(closed_pipe_raises_no_signal)
{
	sigset_t mask;

	capture_streams();
	signal(SIGPIPE, SIG_DFL);
	close(pipe_stdout(0));
	configure("gc");
	tgp_info("gc", "lost");
	ck_assert_int_eq(tgp_log_configure("help"), 1);
	ck_assert_uint_eq(lost_lines(), 1);
	assert_contains(captured_stderr(), "Could not flush log: stdout (Broken pipe");
	pthread_sigmask(SIG_BLOCK, NULL, &mask);
	ck_assert(!sigismember(&mask, SIGPIPE));
}
END_TEST

START_TEST(fifo_without_a_reader_raises_no_signal)
{
	capture_streams();
	signal(SIGPIPE, SIG_DFL);
	ck_assert_int_eq(mkfifo("fifo", 0600), 0);

	int reader = open("fifo", O_RDONLY | O_NONBLOCK);

	configure("gc:fifo");
	close(reader);
	tgp_info("gc", "lost");
	ck_assert_uint_eq(lost_lines(), 1);
}
END_TEST

START_TEST(only_the_hosts_own_sigpipe_stays_pending)
{
	sigset_t signals;

	capture_streams();
	sigemptyset(&signals);
	sigaddset(&signals, SIGPIPE);
	pthread_sigmask(SIG_BLOCK, &signals, NULL);
	close(pipe_stdout(0));
	configure("gc");
	tgp_info("gc", "lost");
	ck_assert(!is_pending(SIGPIPE));
	raise(SIGPIPE);
	tgp_info("gc", "lost");
	ck_assert(is_pending(SIGPIPE));
}
END_TEST

/* More than any pipe holds, so the writer is still inside the output when its first byte arrives.
 */
#define LONG_LINE 1000000

static void *log_long_line(void *unused)
{
	tgp_info("gc", "%*s", LONG_LINE - 1, "");
	return unused;
}

static void read_exactly(int fd, size_t size)
{
	char block[4096];

	while (size > 0) {
		ssize_t length = read(fd, block, size < sizeof(block) ? size : sizeof(block));

		ck_assert_int_gt(length, 0);
		size -= (size_t)length;
	}
}

struct stuck_writer {
	pthread_t thread;
	int reader;
};

static struct stuck_writer start_stuck_writer(int flags)
{
	struct stuck_writer writer = { .reader = pipe_stdout(flags) };

	configure("gc::none");
	ck_assert_int_eq(pthread_create(&writer.thread, NULL, log_long_line, NULL), 0);
	read_exactly(writer.reader, 1);
	return writer;
}

static void finish_stuck_writer(const struct stuck_writer *writer)
{
	read_exactly(writer->reader, LONG_LINE - 1);
	ck_assert_int_eq(pthread_join(writer->thread, NULL), 0);
}

START_TEST(nonblocking_pipe_loses_nothing)
{
	struct stuck_writer writer = start_stuck_writer(O_NONBLOCK);

	finish_stuck_writer(&writer);
	ck_assert_uint_eq(lost_lines(), 0);
}
END_TEST

START_TEST(cancelled_thread_finishes_its_line_and_frees_the_output)
{
	struct stuck_writer writer = start_stuck_writer(0);

	pthread_cancel(writer.thread);
	finish_stuck_writer(&writer);
	tgp_info("gc", "next");
	read_exactly(writer.reader, strlen("next\n"));
}
END_TEST

static int configured_in_handler;

static void log_from_handler(int signal_number)
{
	tgp_info("gc", "signal %d", signal_number);
	configured_in_handler = tgp_log_configure("disable");
}

START_TEST(statement_that_interrupts_another_is_dropped_and_counted)
{
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = log_from_handler }, NULL);

	struct stuck_writer writer = start_stuck_writer(0);

	pthread_kill(writer.thread, SIGUSR1);
	finish_stuck_writer(&writer);
	ck_assert_uint_eq(lost_lines(), 1);
	ck_assert_int_eq(configured_in_handler, -EDEADLK);
}
END_TEST

static void log_and_leave(void)
{
	tgp_info("gc", "child");
	_exit(0);
}

START_TEST(stuck_output_holds_up_neither_fork_nor_other_outputs)
{
	struct stuck_writer writer = start_stuck_writer(0);

	configure("os:out:none");
	tgp_info("os", "free");
	assert_file("out", "free\n");
	ck_assert_str_eq(run_function(log_and_leave).out, "child\n");
	finish_stuck_writer(&writer);
}
END_TEST

static void *warn_at_length(void *unused)
{
	tgp_warning("gc", "%*s", LONG_LINE, "");
	return unused;
}

START_TEST(stuck_stream_can_be_named_for_the_first_time)
{
	int reader = pipe_stdout(0);
	pthread_t thread;

	ck_assert_int_eq(dup2(STDOUT_FILENO, STDERR_FILENO), STDERR_FILENO);
	ck_assert_int_eq(pthread_create(&thread, NULL, warn_at_length, NULL), 0);
	read_exactly(reader, 1);
	configure("gc=debug:stderr");
	close(reader);
	ck_assert_int_eq(pthread_join(thread, NULL), 0);
}
END_TEST

static void log_identity(void)
{
	tgp_info("gc", "%d", getpid());
}

static void mute_and_log(void)
{
	log_identity();
	tgp_log_configure("disable");
	log_identity();
}

START_TEST(child_has_its_own_ids_and_configuration)
{
	configure("gc:out:pid,tid");
	log_identity();
	ck_assert_int_eq(run_function(mute_and_log).status, 0);
	log_identity();

	char *rest = read_file("out");

	ck_assert_uint_eq(count_occurrences(rest, "\n"), 3);
	for (; *rest; rest++) {
		long pid = strtol(rest + 1, &rest, 10);
		long tid = strtol(strchr(rest, '[') + 1, &rest, 10);

		ck_assert_int_eq(tid, pid);
		ck_assert_int_eq(strtol(strchr(rest, ']') + 1, &rest, 10), pid);
	}
}
END_TEST

static void become_daemon(void)
{
	for (int fd = 3; fd < 1024; fd++)
		close(fd);

	int own = open("own", O_WRONLY | O_CREAT, 0600);

	for (int fd = own + 1; fd < 1024; fd++)
		dup2(own, fd);
	close(own);
	tgp_info("gc", "daemon");
	_exit(0);
}

START_TEST(daemon_that_reuses_descriptors_gets_none_of_our_lines)
{
	configure("gc:out:none");
	tgp_info("gc", "parent");
	ck_assert_int_eq(run_function(become_daemon).status, 0);
	assert_file("own", "");
	assert_file("out", "parent\ndaemon\n");
}
END_TEST

START_TEST(log_file_is_not_inherited_across_exec)
{
	configure("gc:secret.log");
	assert_contains(run("ls", "-l", format_text("/proc/%d/fd/", getpid())).out, "secret.log");
	assert_lacks(run("ls", "-l", "/proc/self/fd/").out, "secret.log");
}
END_TEST

START_TEST(numbers_ignore_the_hosts_decimal_mark)
{
	char directory[4096];

	/* It warns about the categories that are left out, and makes the locale all the same. */
	write_file("comma.def", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\n"
				"grouping -1\nEND LC_NUMERIC\n");
	run("localedef", "-c", "-i", "./comma.def", "./comma");
	setenv("LOCPATH", getcwd(directory, sizeof(directory)), 1);
	if (!setlocale(LC_NUMERIC, "comma")) {
		fputs("skipped: localedef could not make a locale\n", stderr);
		return;
	}
	configure("gc:out:uptime");
	tgp_info("gc", "%.1f", 1.5);
	assert_matches(read_file("out"), "^\\[[0-9]+\\.[0-9]{3}s] 1\\.5$");
	ck_assert_str_eq(format_text("%.1f", 1.5), "1,5");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, errno_is_kept_and_shown);
	tcase_add_test(tests, full_disk_is_reported_once_and_counted);
	tcase_add_test(tests, file_size_limit_raises_no_signal_and_logging_resumes);
	tcase_add_test(tests, closed_pipe_raises_no_signal);
	tcase_add_test(tests, fifo_without_a_reader_raises_no_signal);
	tcase_add_test(tests, only_the_hosts_own_sigpipe_stays_pending);
	tcase_add_test(tests, nonblocking_pipe_loses_nothing);
	tcase_add_test(tests, cancelled_thread_finishes_its_line_and_frees_the_output);
	tcase_add_test(tests, statement_that_interrupts_another_is_dropped_and_counted);
	tcase_add_test(tests, stuck_output_holds_up_neither_fork_nor_other_outputs);
	tcase_add_test(tests, stuck_stream_can_be_named_for_the_first_time);
	tcase_add_test(tests, child_has_its_own_ids_and_configuration);
	tcase_add_test(tests, daemon_that_reuses_descriptors_gets_none_of_our_lines);
	tcase_add_test(tests, log_file_is_not_inherited_across_exec);
	tcase_add_test(tests, numbers_ignore_the_hosts_decimal_mark);
}
