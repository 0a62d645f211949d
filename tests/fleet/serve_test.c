#include "fleet.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define tagperf(...) run(build_path("tagperf"), __VA_ARGS__)
#define METRIC "^perf_jobs_total\\{.*} "

static void count_five_jobs(void)
{
	PERF_COUNTER_ADD("jobs", 5);
	PERF_GAUGE_SET("busy", 1);
}

static void count_in_the_directory(void)
{
	tgp_options_apply((const char *[]){ "-Xperf:dir=regions" }, 1, NULL, 0, NULL);
	count_five_jobs();
}

START_TEST(help_and_version_go_to_stdout)
{
	assert_matches(tagperf("--help").out, "^  serve +serve the viewer");
	assert_matches(tagperf("--version").out, "^tagperf [0-9.]+$");
	assert_contains(tagperf("serve", "--help").out, "Usage: tagperf serve");
	ck_assert_int_eq(run(build_path("tagperf")).status, 2);
}
END_TEST

static const char *const misuses[][5] = {
	{ "not 'sevre'", "sevre" },
	{ "name a target", "serve" },
	{ "Try 'tagperf serve --help'", "serve", "--bogus", "." },
	{ "an IP address and a port", "serve", "--listen", "127.0.0.1", "." },
	{ "an IP address and a port", "serve", "--listen", "127.0.0.1:65536", "." },
	{ "without a port", "serve", "--allow-host", "a:80", "." },
	{ "an IP address and a port", "serve", "--listen", ":0", "." },
	{ "an IP address and a port", "serve", "--listen", "::1:0", "." },
};

START_TEST(wrong_usage_is_explained)
{
	const char *const *words = misuses[_i];
	struct outcome outcome = tagperf(words[1], words[2], words[3], words[4]);

	ck_assert_int_eq(outcome.status, 2);
	assert_contains(outcome.err, words[0]);
}
END_TEST

START_TEST(failure_to_start_names_the_cause)
{
	ck_assert_int_eq(mkdir("regions", 0700), 0);

	struct server server = start_server("regions");
	struct outcome taken =
		tagperf("serve", "--listen", format_text("127.0.0.1:%d", server.port), "regions");
	struct outcome missing = tagperf("serve", "--listen", "127.0.0.1:0", "nowhere");

	ck_assert_int_eq(taken.status, 1);
	assert_contains(taken.err, "cannot listen: Address already in use");
	ck_assert_int_eq(missing.status, 1);
	assert_contains(missing.err, "nowhere: ");
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
}
END_TEST

START_TEST(ended_process_keeps_its_last_values)
{
	struct child target = start_target(count_five_jobs);
	struct server server = start_server("--select", "jobs", pid_of(target));
	const char *response = http_get(server.port, "/metrics");

	assert_contains(response, "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n");
	assert_contains(response, "state=\"running\"} 1\n");
	assert_lacks(response, "perf_busy");
	stop_child(&target, SIGKILL);
	for (int i = 0; i < 2; i++) {
		response = http_get(server.port, "/metrics");
		assert_contains(response, "state=\"killed\"} 1\n");
		assert_matches(response, METRIC "5$");
	}
	ck_assert_int_eq(stop_child(&server.child, SIGINT), 0);
}
END_TEST

static const char *const exchanges[][2] = {
	{ "GET /metrics?a=b HTTP/1.1\r\nHost: localhost", "200" },
	{ "GET /metrics HTTP/1.1\r\nHost: LOCALHOST:1", "200" },
	{ "GET /metrics HTTP/1.1\r\nHost: [::1]", "200" },
	{ "GET /metrics HTTP/1.0", "200" },
	{ "HEAD /metrics HTTP/1.1\r\nHost: [::1]:80", "200" },
	{ "GET /metrics HTTP/1.1\r\nHost: other.invalid", "403" },
	{ "GET /metrics HTTP/1.1\r\nHost: localhost.other.invalid:80", "403" },
	{ "GET /metrics HTTP/1.1\r\nHost: 127.0.0.1.other.invalid", "403" },
	{ "GET /metrics HTTP/1.1\r\nHost: Proxy.invalid:80", "200" },
	{ "GET /metrics HTTP/1.1\r\nHost: proxy.invalid.other.invalid", "403" },
	{ "GET / HTTP/1.1\r\nHost: other.invalid", "403" },
	{ "GET /api/v1/profiles HTTP/1.1\r\nHost: other.invalid", "403" },
	{ "GET /api/v1/profiles HTTP/1.0\r\nSec-Fetch-Site: cross-site", "403" },
	{ "GET /regions HTTP/1.1\r\nHost: localhost", "404" },
	{ "POST /metrics HTTP/1.1\r\nHost: localhost", "405" },
	{ "GET /metrics HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999", "400" },
};

START_TEST(only_local_reading_is_answered)
{
	ck_assert_int_eq(mkdir("regions", 0700), 0);

	struct server server = start_server("--allow-host", "proxy.invalid", "regions");

	for (size_t i = 0; i < LENGTH(exchanges); i++) {
		const char *request = exchanges[i][0], *status = exchanges[i][1];
		const char *response = exchange(
			server.port, format_text("%s\r\nConnection: close\r\n\r\n", request));

		assert_matches(response, format_text("^HTTP/1.[01] %s ", status));
		ck_assert_int_eq(!!strstr(response, "# TYPE"), *request == 'G' && *status == '2');
	}
	assert_contains(exchange(server.port,
				 format_text("GET /metrics HTTP/1.0\r\nA: %030000d\r\n\r\n", 0)),
			"# TYPE");
	assert_lacks(exchange(server.port,
			      format_text("GET /metrics HTTP/1.0\r\nA: %040000d\r\n\r\n", 0)),
		     "# TYPE");
	assert_contains(http_get(server.port, "/metrics"), "\ntagperf_read_failures_total 0\n");
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
}
END_TEST

START_TEST(idle_clients_hold_up_neither_a_scrape_nor_the_end)
{
	int idle[300];

	ck_assert_int_eq(mkdir("regions", 0700), 0);

	struct server server = start_server("regions");

	for (size_t i = 0; i < LENGTH(idle); i++) {
		ck_assert_int_ge(idle[i] = connect_to(server.port), 0);
		if (i % 50 == 49)
			assert_contains(http_get(server.port, "/metrics"), " 200 OK");
	}
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
	for (size_t i = 0; i < LENGTH(idle); i++)
		close(idle[i]);
}
END_TEST

static size_t regions_held_by(struct child child)
{
	return count_occurrences(run("ls", "-l", format_text("/proc/%d/fd", (int)child.pid)).out,
				 "/regions/");
}

START_TEST(processes_come_and_go_and_leave_nothing_held)
{
	bool is_summed = _i;

	ck_assert_int_eq(mkdir("regions", 0700), 0);

	struct server server = start_server("regions", is_summed ? "--sum" : NULL);

	for (int round = 1; round <= 3; round++) {
		struct child target = start_target(count_in_the_directory);
		const char *jobs = format_text(METRIC "%d$", is_summed ? 5 * round : 5);

		assert_matches(http_get(server.port, "/metrics"), jobs);
		assert_matches(http_get(server.port, "/metrics"), "^perf_busy.*} 1$");
		ck_assert_uint_gt(regions_held_by(server.child), 0);
		child_finish(&target);
		assert_matches(http_get(server.port, "/metrics"), jobs);
		ck_assert_int_eq(text_matches(http_get(server.port, "/metrics"), jobs), is_summed);
		ck_assert_uint_eq(regions_held_by(server.child), 0);
	}
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
}
END_TEST

START_TEST(sum_keeps_the_counts_of_those_gone_but_not_their_levels)
{
	struct child target = start_target(count_five_jobs);

	ck_assert_int_eq(mkdir("saved", 0700), 0);

	struct server server = start_server("--sum", "saved", pid_of(target));

	for (int round = 1; round <= 3; round++) {
		const char *jobs = format_text(METRIC "%d$", 5 + 5 * round);

		ck_assert_int_eq(counterstat("--save", "saved/copy", pid_of(target)).status, 0);
		assert_matches(http_get(server.port, "/metrics"), jobs);
		assert_matches(http_get(server.port, "/metrics"), jobs);
		ck_assert_int_eq(unlink("saved/copy"), 0);
		assert_matches(http_get(server.port, "/metrics"), jobs);
		assert_matches(http_get(server.port, "/metrics"), "^perf_busy.*} 1$");
	}
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
	child_finish(&target);
}
END_TEST

START_TEST(server_does_not_start_the_core)
{
	struct outcome outcome = run("env", "TAGPERF_OPTIONS=-Xlog:all=trace:file=started",
				     build_path("tagperf"), "--version");

	ck_assert_int_eq(outcome.status, 0);
	ck_assert_int_ne(access("started", F_OK), 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, help_and_version_go_to_stdout);
	tcase_add_loop_test(tests, wrong_usage_is_explained, 0, LENGTH(misuses));
	tcase_add_test(tests, failure_to_start_names_the_cause);
	tcase_add_test(tests, ended_process_keeps_its_last_values);
	tcase_add_test(tests, only_local_reading_is_answered);
	tcase_add_test(tests, idle_clients_hold_up_neither_a_scrape_nor_the_end);
	tcase_add_loop_test(tests, processes_come_and_go_and_leave_nothing_held, 0, 2);
	tcase_add_test(tests, sum_keeps_the_counts_of_those_gone_but_not_their_levels);
	tcase_add_test(tests, server_does_not_start_the_core);
}
