/* counterstat --log against processes that the test forks. */
#include "../support/own_counters.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOBODY 65534
#define ask(...) run(build_path("counterstat"), "--timeout", "60s", "--log", __VA_ARGS__, pid)
#define ask_briefly(text) run(build_path("counterstat"), "--timeout", "1ms", "--log", text, pid)

static struct child target;
static const char *pid;

/* What the target does between the test's orders. */
static void (*background)(void);

static void muted_statement(void)
{
	tgp_trace("idle", "muted");
}

static void statement_by_handle(void)
{
	static struct tgp_tagset *tagset;

	if (!tagset)
		tgp_tagset_register("idle", NULL, &tagset);
	tgp_tagset_log(tagset, TGP_LEVEL_TRACE, "muted");
}

static void nothing(void)
{
}

/* Each line of stdin is logged under gc at debug level, and then confirmed. */
static void serve_orders(void)
{
	char order[64];

	dup2(open("target.txt", O_WRONLY | O_CREAT | O_APPEND, 0600), STDERR_FILENO);
	tgp_init(NULL, NULL, 0);
	background();
	for (bool running = true; running;) {
		puts("ready");
		fflush(stdout);
		while (poll(&(struct pollfd){ .fd = STDIN_FILENO, .events = POLLIN }, 1, 1) == 0)
			background();
		running = fgets(order, sizeof(order), stdin);
		if (running)
			tgp_debug("gc", "%.*s", (int)strcspn(order, "\n"), order);
	}
}

static void start_target(void (*between_orders)(void))
{
	background = between_orders;
	target = spawn_function(serve_orders);
	pid = format_text("%d", (int)target.pid);
	ck_assert_pstr_eq(child_read_line(&target), "ready");
}

static void order(const char *text)
{
	fprintf(target.in, "%s\n", text);
	fflush(target.in);
	ck_assert_pstr_eq(child_read_line(&target), "ready");
}

static void assert_done(struct outcome outcome)
{
	ck_assert_msg(outcome.status == 0 && !*outcome.err, "%d: %s", outcome.status, outcome.err);
}

static void assert_failed(struct outcome outcome, const char *reason)
{
	ck_assert_int_eq(outcome.status, 1);
	assert_contains(outcome.err, reason);
}

static void (*const ways_in[])(void) = { muted_statement, statement_by_handle, tgp_log_poll };

START_TEST(muted_process_is_woken)
{
	start_target(ways_in[_i]);
	order("muted before");
	assert_done(ask("gc*=debug:stderr:tags"));
	order("heard");
	assert_matches(ask("list").out,
		       "^ #1: stderr all=off,gc\\*=debug tags .* \\(reconfigured\\)$");
	assert_done(ask("disable"));
	order("muted after");
	ck_assert_str_eq(read_file("target.txt"), "[gc] heard\n");
}
END_TEST

START_TEST(reply_has_the_reason_and_a_true_status)
{
	start_target(muted_statement);
	assert_failed(ask("gc=loud"), "Invalid level 'loud'");
	assert_failed(ask("gc:#7"), "Invalid output index '#7'");
	assert_failed(ask("@secret.yaml"), "Only the process itself");
	assert_failed(ask(format_text("gc:%02100d", 0)), "at most 2048 bytes");
	assert_contains(ask("help").out, "Available tag sets:");

	struct outcome misspelt = ask("startuptim:stderr");

	ck_assert_int_eq(misspelt.status, 0);
	assert_contains(misspelt.err, "Did you mean 'startuptime'?");
	ck_assert_str_eq(read_file("target.txt"), "");
}
END_TEST

START_TEST(idle_process_keeps_requests_pending_in_order)
{
	start_target(nothing);
	order("binds the site");
	assert_failed(ask_briefly("gc=off:stderr"), "pending");
	assert_failed(ask_briefly("gc:forbidden.log"), "pending");
	assert_failed(ask_briefly("gc=debug:stderr:none"), "pending");
	order("heard");
	assert_matches(read_file("target.txt"), "Can not open 'forbidden.log'.*\nheard$");
}
END_TEST

START_TEST(full_mailbox_refuses_more)
{
	const char *long_text = format_text("gc:%02000d", 0);

	start_target(nothing);
	assert_failed(ask_briefly(long_text), "pending");
	assert_failed(ask_briefly(long_text), "not sent");
}
END_TEST

static void wait_for_listing_without(const char *part)
{
	while (strstr(ask("list").out, part))
		continue;
}

START_TEST(timed_change_takes_back_only_itself)
{
	start_target(muted_statement);
	assert_done(ask("gc=debug:stderr:none", "--for", "1h"));
	assert_done(ask("tagperf=trace:stderr:pid", "--for", "300ms"));
	assert_done(ask("logging=error:stderr:none"));
	wait_for_listing_without("tagperf=trace");
	order("heard");
	ck_assert_str_eq(read_file("target.txt"), "heard\n");
	assert_contains(ask("list").out, "stderr all=off,gc=debug,logging=error none");
}
END_TEST

/* Only the statement that the request mutes is left to notice that the time is up. */
START_TEST(timed_silence_ends_and_archives_nothing)
{
	ck_assert_int_eq(tgp_log_configure("gc=debug:gc.log:none:filecount=0"), 0);
	start_target(nothing);
	order("before");
	run(build_path("counterstat"), "--timeout", "1ms", "--log", "disable", "--for", "50ms",
	    pid);
	order("silenced");
	spend_ms(50);
	order("after");
	assert_matches(read_file("gc.log"), "^before\nafter$");
}
END_TEST

START_TEST(new_files_need_the_hosts_permission)
{
	ck_assert_int_eq(tgp_log_configure("gc:open.log:none"), 0);
	start_target(muted_statement);
	assert_failed(ask("gc:new.log"), "-Xperf:logdir=DIR");
	assert_failed(ask("gc:syslog=x::socket=own.socket"), "can not name a socket");
	ck_assert_int_eq(access("new.log", F_OK), -1);
	assert_done(ask("gc=debug:open.log:none"));
	order("old");
	ck_assert_str_eq(ask("rotate").out, "Rotated 1 log file.\n");
	ck_assert_str_eq(read_file("open.log.0"), "old\n");
}
END_TEST

START_TEST(new_files_stay_in_the_allowed_directory)
{
	ck_assert_int_eq(mkdir("logs", 0700), 0);
	ck_assert_int_eq(
		tgp_options_apply((const char *[]){ "-Xperf:logdir=logs" }, 1, NULL, 0, NULL), 0);
	start_target(muted_statement);
	assert_failed(ask("gc:../outside.log"), "only directly in");
	assert_failed(ask(format_text("gc:%s/logs/../outside.log",
				      getcwd(format_text("%999s", ""), 999))),
		      "only directly in");
	ck_assert_int_eq(mkfifo("logs/pipe", 0600), 0);
	assert_failed(ask("gc:pipe"), "not a regular file");
	ck_assert_int_eq(symlink("../outside.log", format_text("logs/link-%s", pid)), 0);
	assert_failed(ask("gc:link-%p::filecount=0"), "not a regular file");
	ck_assert_int_eq(mkfifo(format_text("logs/pipe-%s", pid), 0600), 0);
	assert_failed(ask("gc:pipe-%p"), "not a regular file");
	assert_done(ask("gc=debug:gc.log:none"));
	assert_done(ask("gc=trace:gc.log:none"));
	order("heard");
	ck_assert_str_eq(read_file("logs/gc.log"), "heard\n");
	ck_assert_int_eq(access("outside.log", F_OK), -1);
}
END_TEST

static void ask_as_nobody(void)
{
	int program = open(build_path("counterstat"), O_RDONLY);
	char *argv[] = { format_text("counterstat"), format_text("--log=all"),
			 format_text("%s", pid), NULL };

	if (getuid() != 0 || setuid(NOBODY) == 0)
		fexecve(program, argv, environ);
}

static void make_region_read_only(void)
{
	fchmod(own_region_descriptor(), 0400);
	background = muted_statement;
}

START_TEST(only_who_may_write_the_region_can_ask)
{
	start_target(make_region_read_only);
	assert_failed(run_function(ask_as_nobody), "permission denied");
}
END_TEST

static void *spin_on_muted_statement(void *unused)
{
	for (;;)
		muted_statement();
	return unused;
}

static void start_spinning_threads(void)
{
	pthread_t thread;

	for (int i = 0; i < 2; i++)
		pthread_create(&thread, NULL, spin_on_muted_statement, NULL);
	background = nothing;
}

START_TEST(no_request_is_missed_by_racing_threads)
{
	start_target(start_spinning_threads);
	for (int i = 0; i < 200; i++)
		assert_done(ask(i % 2 ? "idle=debug:stderr" : "idle=off:stderr"));
	kill(target.pid, SIGKILL);
}
END_TEST

START_TEST(counterstat_ignores_the_variable)
{
	setenv("TAGPERF_OPTIONS", "-Xlog:help", 1);
	start_target(muted_statement);
	assert_lacks(ask("list").out, "Usage");
}
END_TEST

static const char *const wrong_usages[][4] = {
	{ "--for", "30s", "2147483647" },	  { "--log=gc", "--for=30", "2147483647" },
	{ "--log=gc", "2147483647", "1s" },	  { "--log=list", "--for=1s", "2147483647" },
	{ "--log=gc", "--log=os", "2147483647" }, { "--check-config=a.yaml", "2147483647" },
};

START_TEST(wrong_usage_is_status_2)
{
	const char *const *row = wrong_usages[_i];

	ck_assert_int_eq(run(build_path("counterstat"), row[0], row[1], row[2]).status, 2);
}
END_TEST

static pthread_mutex_t host_lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t called;

static void take_host_lock(const struct tgp_log_record *record, void *context)
{
	(void)record;
	sem_post(&called);
	pthread_mutex_lock(context);
}

static void *warn_at_length(void *unused)
{
	tgp_warning("os", "%500000s", "");
	return unused;
}

static void start_warning_thread(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, warn_at_length, NULL);
	background = muted_statement;
}

static void hold_up_a_callback(void)
{
	sem_init(&called, 0, 0);
	tgp_log_callback_register("host", take_host_lock, &host_lock);
	tgp_log_configure("disable");
	tgp_log_configure("os:callback=host");
	pthread_mutex_lock(&host_lock);
	start_warning_thread();
	sem_wait(&called);
}

START_TEST(request_does_not_wait_for_a_callback_that_waits_for_the_host)
{
	start_target(hold_up_a_callback);
	assert_done(ask("disable"));
	assert_lacks(ask("list").out, "callback=host");
	assert_done(ask("gc=debug:callback=other"));
	assert_done(ask("gc=debug:stderr:none"));
	order("heard");
	ck_assert_str_eq(read_file("target.txt"), "heard\n");
	kill(target.pid, SIGKILL);
}
END_TEST

static void wait_for_first_bytes(int fd)
{
	start_warning_thread();
	poll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, -1);
}

static void fill_stderr(void)
{
	int ends[2];

	if (pipe(ends) == 0 && dup2(ends[1], STDERR_FILENO) >= 0)
		wait_for_first_bytes(ends[0]);
}

START_TEST(stuck_stream_is_reported_as_busy)
{
	start_target(fill_stderr);
	assert_failed(ask("gc:stderr::format=json"), "stderr is busy");
	assert_lacks(ask("list").out, "format=json");
	kill(target.pid, SIGKILL);
}
END_TEST

static void fill_fifo(void)
{
	int reader = open("pipe", O_RDONLY | O_NONBLOCK);

	tgp_options_apply((const char *[]){ "-Xlog:disable", "-Xlog:os:pipe" }, 2, "file", 0, NULL);
	wait_for_first_bytes(reader);
}

START_TEST(stuck_fifo_can_be_turned_off)
{
	ck_assert_int_eq(mkfifo("pipe", 0600), 0);
	start_target(fill_fifo);
	assert_done(ask("gc:stderr", "--for", "1h"));
	assert_done(ask("disable"));
	assert_lacks(ask("list").out, "file=pipe");
	kill(target.pid, SIGKILL);
}
END_TEST

START_TEST(timed_request_ignores_the_options_of_an_existing_output)
{
	ck_assert_int_eq(tgp_log_configure("gc:a.log::format=json,filecount=0"), 0);
	start_target(muted_statement);
	if (_i)
		assert_done(ask("disable", "--for", "1h"));

	struct outcome timed = ask("gc=debug:a.log::buffer=4k", "--for", "1h");

	ck_assert_int_eq(timed.status, 0);
	assert_contains(timed.err, "Output options for existing outputs are ignored.");
	assert_matches(ask("list").out, "gc=debug .*filecount=0,filesize=20480K,format=json");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, muted_process_is_woken, 0, LENGTH(ways_in));
	tcase_add_test(tests, reply_has_the_reason_and_a_true_status);
	tcase_add_test(tests, idle_process_keeps_requests_pending_in_order);
	tcase_add_test(tests, full_mailbox_refuses_more);
	tcase_add_test(tests, timed_change_takes_back_only_itself);
	tcase_add_test(tests, timed_silence_ends_and_archives_nothing);
	tcase_add_test(tests, new_files_need_the_hosts_permission);
	tcase_add_test(tests, new_files_stay_in_the_allowed_directory);
	tcase_add_test(tests, only_who_may_write_the_region_can_ask);
	tcase_add_test(tests, no_request_is_missed_by_racing_threads);
	tcase_add_test(tests, counterstat_ignores_the_variable);
	tcase_add_loop_test(tests, wrong_usage_is_status_2, 0, LENGTH(wrong_usages));
	tcase_add_test(tests, request_does_not_wait_for_a_callback_that_waits_for_the_host);
	tcase_add_test(tests, stuck_stream_is_reported_as_busy);
	tcase_add_test(tests, stuck_fifo_can_be_turned_off);
	tcase_add_loop_test(tests, timed_request_ignores_the_options_of_an_existing_output, 0, 2);
}
