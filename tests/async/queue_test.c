/* The rings, the background thread, and outputs that do not keep up. */
#include "../support/own_counters.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define THREADS 8
#define LINES 20000
#define PADDING "................................................................"

static void configure(const char *text)
{
	ck_assert_int_eq(tgp_log_configure(text), 0);
}

static void use_small_rings(void)
{
	ck_assert_int_eq(
		tgp_options_apply((const char *[]){ "-Xperf:logring=16k" }, 1, NULL, 0, NULL), 0);
}

static size_t lines_in(const char *path)
{
	return count_occurrences(read_file(path), "\n");
}

static void wait_for_lines(const char *path, size_t count)
{
	while (lines_in(path) < count)
		usleep(1000);
}

/* Return: the folder of the background thread under /proc, or NULL. */
static char *background_thread(void)
{
	DIR *tasks = opendir("/proc/self/task");
	char *found = NULL;

	for (const struct dirent *task; (task = readdir(tasks));) {
		char *path = format_text("/proc/self/task/%s", task->d_name), name[32] = "";
		int fd = open(format_text("%s/comm", path), O_RDONLY);

		if (read(fd, name, sizeof(name) - 1) > 0 && strcmp(name, "tagperf-log\n") == 0)
			found = path;
		close(fd);
	}
	closedir(tasks);
	return found;
}

static int next_thread;

static void log_numbered_lines(void)
{
	int thread = __atomic_fetch_add(&next_thread, 1, __ATOMIC_RELAXED);

	for (int i = 0; i < LINES; i++)
		tgp_info("gc", "%d %d %.*s", thread, i, i % 60, PADDING);
}

START_TEST(stall_loses_nothing_and_merges_in_time_order)
{
	int next_line[THREADS] = { 0 };
	unsigned long long latest_ns = 0;
	size_t wrong = 0;

	use_small_rings();
	configure("async:stall");
	configure("gc:a.log:timenanos:filecount=0");
	run_threads(THREADS, log_numbered_lines);
	ck_assert_int_eq(tgp_log_flush(), 0);
	for (char *rest = read_file("a.log"); *rest; rest++) {
		unsigned long long ns = strtoull(rest + 1, &rest, 10);
		long thread = strtol(rest + strlen("ns]"), &rest, 10) % THREADS;
		long line = strtol(rest, &rest, 10);

		wrong += ns < latest_ns || line != next_line[thread]++;
		latest_ns = ns;
		rest += 1 + line % 60;
	}
	ck_assert_uint_eq(wrong, 0);
	ck_assert_uint_eq(lines_in("a.log"), (size_t)THREADS * LINES);
	ck_assert_uint_eq(loss_now("dropped_log_lines"), 0);
}
END_TEST

static int turn;

static void take_turns(void)
{
	int thread = __atomic_fetch_add(&next_thread, 1, __ATOMIC_RELAXED);

	for (int i = thread; i < 4000; i += 2) {
		while (__atomic_load_n(&turn, __ATOMIC_ACQUIRE) != i)
			sched_yield();
		/* Within a microsecond, the CPU may read its counter before it sees the turn. */
		for (uint64_t seen_ns = monotonic_ns(); monotonic_ns() < seen_ns + 1000;)
			continue;
		tgp_info("gc", "%d", i);
		__atomic_store_n(&turn, i + 1, __ATOMIC_RELEASE);
	}
}

START_TEST(a_line_never_comes_before_one_that_caused_it)
{
	long expected = 0;

	configure("gc:a.log:none:async=stall");
	run_threads(2, take_turns);
	tgp_log_flush();
	for (char *rest = read_file("a.log"); *rest; rest++)
		if (strtol(rest, &rest, 10) != expected++)
			ck_abort_msg("line %ld is out of order", expected);
	ck_assert_int_eq(expected, 4000);
}
END_TEST

/* Return: the reading end of a FIFO called "pipe", which nobody reads yet. */
static int make_stuck_pipe(void)
{
	ck_assert_int_eq(mkfifo("pipe", 0600), 0);
	return open("pipe", O_RDONLY | O_NONBLOCK);
}

static void *copy_pipe_to_file(void *reader)
{
	int from = *(int *)reader, to = open("read.log", O_WRONLY | O_CREAT, 0600);
	char block[8192];

	fcntl(from, F_SETFL, 0);
	for (ssize_t length; (length = read(from, block, sizeof(block))) > 0;)
		if (write(to, block, (size_t)length) != length)
			abort();
	return NULL;
}

static size_t sum_of_notices(const char *text)
{
	static const char notice[] = " messages dropped due to async logging\n";
	size_t sum = 0;

	for (const char *at = text; (at = strstr(at, notice)); at++) {
		const char *digits = at;

		while (digits[-1] != ' ')
			digits--;
		sum += strtoul(digits, NULL, 10);
	}
	return sum;
}

#define FLOOD 60000

static void flood(void)
{
	for (int i = 0; i < FLOOD; i++)
		tgp_info("gc", "kept %d %s", i, PADDING);
}

START_TEST(drop_never_waits_and_accounts_for_every_line)
{
	int reader = make_stuck_pipe();
	pthread_t thread;

	configure("gc:pipe:level,tags:async=drop");
	flood();
	pthread_create(&thread, NULL, copy_pipe_to_file, &reader);
	while (tgp_log_flush() != 0)
		continue;
	configure("disable");
	pthread_join(thread, NULL);

	char *text = read_file("read.log");
	size_t dropped = sum_of_notices(text);

	ck_assert_uint_gt(dropped, 0);
	ck_assert_uint_eq(count_occurrences(text, "kept") + dropped, FLOOD);
	ck_assert_uint_eq(loss_now("dropped_log_lines"), dropped);
	assert_matches(text, "^\\[warning]\\[  ] +[0-9]+ messages dropped");
}
END_TEST

static void *flood_on_thread(void *unused)
{
	flood();
	return unused;
}

START_TEST(stuck_output_holds_up_no_other_and_stall_waits_for_it)
{
	int reader = make_stuck_pipe();
	pthread_t flooder, copier;

	configure("async:stall");
	configure("gc:pipe:none");
	configure("os:a.log:none");
	pthread_create(&flooder, NULL, flood_on_thread, NULL);
	for (size_t i = 1; i <= 100; i++) {
		tgp_info("os", "passes");
		wait_for_lines("a.log", i);
	}
	pthread_create(&copier, NULL, copy_pipe_to_file, &reader);
	pthread_join(flooder, NULL);
	configure("disable");
	pthread_join(copier, NULL);
	ck_assert_uint_eq(lines_in("read.log"), FLOOD);
}
END_TEST

/* Make stdout a terminal that nobody reads yet. Return: its master. */
static int make_stuck_terminal(bool is_raw)
{
	int master = posix_openpt(O_RDWR | O_NOCTTY);
	struct termios modes;

	ck_assert_int_eq(unlockpt(master), 0);

	int terminal = open(ptsname(master), O_WRONLY | O_NOCTTY);

	ck_assert_int_eq(tcgetattr(terminal, &modes), 0);
	if (is_raw)
		cfmakeraw(&modes);
	ck_assert_int_eq(tcsetattr(terminal, TCSANOW, &modes), 0);
	dup2(terminal, STDOUT_FILENO);
	close(terminal);
	return master;
}

START_TEST(stuck_terminal_holds_up_no_other_and_loses_nothing)
{
	int master = make_stuck_terminal(_i), right = 0;
	pthread_t copier;

	configure("async:stall");
	configure("gc:stdout:none:color=never");
	configure("os:a.log:none");
	/* More than a terminal holds, and less than a backlog. */
	for (int i = 0; i < 5000; i++)
		tgp_info("gc", "%d %s", i, PADDING);
	for (size_t i = 1; i <= 20; i++) {
		tgp_info("os", "passes");
		wait_for_lines("a.log", i);
	}
	ck_assert_int_eq(fcntl(STDOUT_FILENO, F_GETFL) & O_NONBLOCK, 0);
	pthread_create(&copier, NULL, copy_pipe_to_file, &master);
	ck_assert_int_eq(tgp_log_flush(), 0);
	dup2(STDERR_FILENO, STDOUT_FILENO);
	pthread_join(copier, NULL);
	for (const char *rest = read_file("read.log"); *rest; rest = strchr(rest, '\n') + 1) {
		const char *line = format_text("%d %s%s", right, PADDING, _i ? "\n" : "\r\n");

		right += strncmp(rest, line, strlen(line)) == 0;
	}
	ck_assert_int_eq(right, 5000);
}
END_TEST

static bool has_a_high_terminal(void)
{
	for (int fd = 512; fd < 528; fd++)
		if (isatty(fd))
			return true;
	return false;
}

/* A low number is the next that the host gets, or the one that it redirects a stream to. */
START_TEST(terminal_is_waited_for_on_a_high_descriptor)
{
	int master = make_stuck_terminal(true);
	char bytes[64];

	ck_assert_int_eq(fcntl(master, F_SETFL, O_NONBLOCK), 0);
	configure("gc:stdout:none:color=never,async=drop");
	while (!has_a_high_terminal()) {
		tgp_info("gc", "%s %s", PADDING, PADDING);
		if (read(master, bytes, sizeof(bytes)) < 0)
			sched_yield();
	}
	close(master);
	tgp_log_flush();
	ck_assert(!has_a_high_terminal());
}
END_TEST

static void flood_a_stuck_pipe(void)
{
	configure("gc:pipe::async=drop");
	configure("initcounters:stderr");
	flood();
	ck_assert_int_eq(tgp_log_flush(), -ETIMEDOUT);
}

START_TEST(stuck_output_that_drops_does_not_stop_exit)
{
	make_stuck_pipe();

	struct outcome child = run_function(flood_a_stuck_pipe);

	ck_assert_int_eq(child.status, 0);
	assert_contains(child.err, "Missing: log lines that were not written");
}
END_TEST

START_TEST(closed_pipe_raises_no_signal)
{
	int reader = make_stuck_pipe();

	capture_streams();
	configure("gc:pipe::async=stall");
	close(reader);
	flood();
	tgp_log_flush();
	ck_assert_uint_eq(loss_now("dropped_log_lines"), FLOOD);
}
END_TEST

START_TEST(an_output_can_stay_synchronous)
{
	configure("async");
	configure("gc:a.log::async=off");
	tgp_info("gc", "at once");
	ck_assert_uint_eq(lines_in("a.log"), 1);
	ck_assert_ptr_null(background_thread());
}
END_TEST

static long context_switches(const char *thread)
{
	const char *key = "\nvoluntary_ctxt_switches:";

	return strtol(strstr(read_file(format_text("%s/status", thread)), key) + strlen(key), NULL,
		      10);
}

START_TEST(background_thread_blocks_signals_sleeps_and_wakes)
{
	configure("gc:a.log::async=drop");
	ck_assert_ptr_null(background_thread());
	tgp_info("gc", "first");
	wait_for_lines("a.log", 1);

	const char *thread = background_thread();

	assert_matches(read_file(format_text("%s/status", thread)),
		       "^SigBlk:\tfffffff.7ff[bf].[ef]ff$");
	/* A thread that polled would never stand still for this long. */
	for (long before = -1, now; (now = context_switches(thread)) != before; before = now)
		usleep(200000);
	tgp_info("gc", "second");
	wait_for_lines("a.log", 2);
}
END_TEST

static void log_one_line(void)
{
	tgp_info("gc", "line");
}

static size_t mapped_pages(void)
{
	return strtoul(read_file("/proc/self/statm"), NULL, 10);
}

START_TEST(rings_are_reused_and_the_thread_ends_with_its_users)
{
	tgp_options_apply((const char *[]){ "-Xperf:logring=64m" }, 1, NULL, 0, NULL);
	configure("gc:a.log::async=stall");
	run_threads(1, log_one_line);

	size_t before = mapped_pages();

	for (int i = 0; i < 200; i++)
		run_threads(1, log_one_line);
	wait_for_lines("a.log", 201);
	ck_assert_uint_lt((mapped_pages() - before) * (size_t)getpagesize() >> 20, 200 * 64 / 4);
	while (background_thread())
		usleep(1000);
}
END_TEST

static void log_late(void)
{
	tgp_info("gc", "from an exit handler");
}

static void log_and_exit(void)
{
	configure("async");
	configure("gc,initcounters:a.log:none");
	atexit(log_late);
	for (int i = 0; i < 1000; i++)
		log_one_line();
}

START_TEST(exit_drains_the_rings)
{
	ck_assert_int_eq(run_function(log_and_exit).status, 0);
	ck_assert_uint_eq(count_occurrences(read_file("a.log"), "line\n"), 1000);
	assert_matches(read_file("a.log"), "^from an exit handler\nAt exit");
}
END_TEST

static void log_as_child(void)
{
	for (int i = 0; i < 100; i++)
		tgp_info("gc", "child");
	wait_for_lines("a.log", 200);
}

START_TEST(forked_child_logs_on_and_repeats_nothing)
{
	configure("gc:a.log:none:async=stall");
	for (int i = 0; i < 100; i++)
		tgp_info("gc", "parent");
	ck_assert_int_eq(run_function(log_as_child).status, 0);
	tgp_log_flush();
	ck_assert_uint_eq(count_occurrences(read_file("a.log"), "parent\n"), 100);
	ck_assert_uint_eq(count_occurrences(read_file("a.log"), "child\n"), 100);
}
END_TEST

static void on_crash(int number)
{
	tgp_error("gc", "signal %d", number);
	_exit(tgp_log_flush_on_crash() == 0 ? 42 : 1);
}

static void log_and_crash(void)
{
	configure("gc:a.log:none:async=stall");
	configure("gc:b.log:none:buffer=1m");
	signal(SIGABRT, on_crash);
	for (int i = 0; i < 5000; i++)
		tgp_info("gc", "%d %.2f", i, i / 8.0);
	abort();
}

START_TEST(crash_handler_gets_every_line_out)
{
	ck_assert_int_eq(run_function(log_and_crash).status, 42);
	ck_assert_uint_eq(lines_in("a.log"), 5001);
	ck_assert_uint_eq(lines_in("b.log"), 5001);
	assert_contains(read_file("a.log"), "4999 624.88\nsignal 6\n");
}
END_TEST

static volatile sig_atomic_t handled;

static void log_in_handler(int number)
{
	(void)number;
	log_one_line();
	handled = handled + 1;
}

START_TEST(statements_in_signal_handlers_are_written_or_counted)
{
	struct itimerval often = { { 0, 100 }, { 0, 100 } };
	size_t calls = 0;

	configure("gc:a.log:none:async=stall,filecount=0");
	log_in_handler(0);
	signal(SIGALRM, log_in_handler);
	setitimer(ITIMER_REAL, &often, NULL);
	for (; handled < 1000 && calls < 3000000; calls++)
		log_one_line();
	signal(SIGALRM, SIG_IGN);
	tgp_log_flush();
	ck_assert_uint_eq(count_occurrences(read_file("a.log"), "line\n") +
				  loss_now("dropped_log_lines"),
			  calls + (size_t)handled);
}
END_TEST

START_TEST(rotation_and_reconfiguring_lose_nothing)
{
	pthread_t flooder;
	size_t lines = 0;

	configure("gc:a.log:none:async=stall,filesize=1m,filecount=9");
	pthread_create(&flooder, NULL, flood_on_thread, NULL);
	for (int i = 0; i < 50; i++)
		configure(i % 2 ? "gc=debug:a.log:none" : "gc:a.log:none");
	pthread_join(flooder, NULL);
	configure("disable");
	for (int i = 0; i < 4; i++) {
		const char *archive = read_file(format_text("a.log.%d", i));

		ck_assert_uint_lt(strlen(archive), (1 << 20) + 100);
		lines += count_occurrences(archive, "\n");
	}
	ck_assert_uint_eq(lines + lines_in("a.log"), FLOOD);
}
END_TEST

static void log_again(const struct tgp_log_record *record, void *context)
{
	(void)record, (void)context;
	tgp_info("os", "from the callback");
	tgp_info("gc", "to itself");
}

START_TEST(callback_may_log)
{
	tgp_log_callback_register("again", log_again, NULL);
	configure("async:stall");
	configure("gc:callback=again");
	configure("os:a.log:none");
	tgp_info("os", "first");
	for (int i = 0; i < 9; i++)
		log_one_line();
	ck_assert_int_eq(tgp_log_flush(), 0);
	ck_assert_uint_eq(lines_in("a.log"), 10);
	assert_matches(read_file("a.log"), "^first\nfrom the callback$");
}
END_TEST

static void *read_slowly(void *reader)
{
	char block[4096];

	fcntl(*(int *)reader, F_SETFL, 0);
	while (read(*(int *)reader, block, sizeof(block)) > 0)
		usleep(200);
	return NULL;
}

static bool flushed;

static void *flood_until_flushed(void *unused)
{
	while (!__atomic_load_n(&flushed, __ATOMIC_RELAXED))
		tgp_info("gc", "%s", PADDING);
	return unused;
}

START_TEST(flush_ends_although_another_thread_outpaces_the_pipe)
{
	int reader = make_stuck_pipe();
	pthread_t flooder, slow_reader;

	use_small_rings();
	configure(_i ? "gc:pipe::async=stall" : "gc:pipe::async=drop");
	pthread_create(&slow_reader, NULL, read_slowly, &reader);
	pthread_create(&flooder, NULL, flood_until_flushed, NULL);
	flood();

	int rc = tgp_log_flush();

	__atomic_store_n(&flushed, true, __ATOMIC_RELAXED);
	pthread_join(flooder, NULL);
	configure("disable");
	pthread_join(slow_reader, NULL);
	ck_assert(rc == 0 || (!_i && rc == -ETIMEDOUT));
}
END_TEST

static pthread_mutex_t hosts_lock = PTHREAD_MUTEX_INITIALIZER;
static int calls_back;

static void take_hosts_lock(const struct tgp_log_record *record, void *context)
{
	(void)record, (void)context;
	pthread_mutex_lock(&hosts_lock);
	calls_back++;
	pthread_mutex_unlock(&hosts_lock);
	usleep(10000);
}

START_TEST(configuring_runs_no_callback_on_its_own_thread)
{
	tgp_log_callback_register("locking", take_hosts_lock, NULL);
	configure("gc:callback=locking::async=stall");
	pthread_mutex_lock(&hosts_lock);
	log_one_line();
	configure("logging=error");
	pthread_mutex_unlock(&hosts_lock);
	tgp_log_flush();
	ck_assert_int_eq(calls_back, 1);
}
END_TEST

START_TEST(change_waits_for_a_slow_drain)
{
	tgp_log_callback_register("slow", take_hosts_lock, NULL);
	configure("async:stall");
	configure("gc:callback=slow");
	configure("gc:a.log");
	for (int i = 0; i < 80; i++)
		log_one_line();
	configure("gc=off:a.log");
	ck_assert_uint_eq(lines_in("a.log"), 80);
}
END_TEST

static void log_and_daemonise(void)
{
	configure("gc:pipe:none:async=stall");
	for (int i = 0; i < 5000; i++)
		tgp_info("gc", "%s", PADDING);
	fork();
	_exit(0);
}

START_TEST(parent_that_leaves_after_fork_has_written_its_lines)
{
	int reader = make_stuck_pipe(), holder = open("pipe", O_WRONLY);
	struct child parent = spawn_function(log_and_daemonise);
	pthread_t copier;

	pthread_create(&copier, NULL, copy_pipe_to_file, &reader);
	child_finish(&parent);
	close(holder);
	pthread_join(copier, NULL);
	ck_assert_uint_eq(lines_in("read.log"), 5000);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, flush_ends_although_another_thread_outpaces_the_pipe, 0, 2);
	tcase_add_test(tests, configuring_runs_no_callback_on_its_own_thread);
	tcase_add_test(tests, change_waits_for_a_slow_drain);
	tcase_add_test(tests, parent_that_leaves_after_fork_has_written_its_lines);
	tcase_add_test(tests, stall_loses_nothing_and_merges_in_time_order);
	tcase_add_test(tests, a_line_never_comes_before_one_that_caused_it);
	tcase_add_test(tests, drop_never_waits_and_accounts_for_every_line);
	tcase_add_test(tests, stuck_output_holds_up_no_other_and_stall_waits_for_it);
	tcase_add_test(tests, terminal_is_waited_for_on_a_high_descriptor);
	tcase_add_loop_test(tests, stuck_terminal_holds_up_no_other_and_loses_nothing, 0, 2);
	tcase_add_test(tests, stuck_output_that_drops_does_not_stop_exit);
	tcase_add_test(tests, closed_pipe_raises_no_signal);
	tcase_add_test(tests, an_output_can_stay_synchronous);
	tcase_add_test(tests, background_thread_blocks_signals_sleeps_and_wakes);
	tcase_add_test(tests, rings_are_reused_and_the_thread_ends_with_its_users);
	tcase_add_test(tests, exit_drains_the_rings);
	/* ThreadSanitizer allows no new thread in the child of a process that has several. */
	if (!UNDER_TSAN)
		tcase_add_test(tests, forked_child_logs_on_and_repeats_nothing);
	tcase_add_test(tests, crash_handler_gets_every_line_out);
	tcase_add_test(tests, statements_in_signal_handlers_are_written_or_counted);
	tcase_add_test(tests, rotation_and_reconfiguring_lose_nothing);
	tcase_add_test(tests, callback_may_log);
}
