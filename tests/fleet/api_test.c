#include "fleet.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static struct server server;

struct answer {
	int status;
	const char *sample; /* "" if it names none */
	const char *text;
};

/* Every answer must be JSON. */
static struct answer ask(const char *query)
{
	const char *response = http_get(server.port, format_text("/api/v1/%s", query));
	const char *sample = strstr(response, "Tagperf-Sample: ");

	assert_contains(response, "Content-Type: application/json\r\n");

	json_t *body = json_loads(strstr(response, "\r\n\r\n"), 0, NULL);
	char *compact = json_dumps(body, JSON_COMPACT);

	ck_assert_msg(compact, "not JSON: %.3000s", response);

	struct answer answer = {
		(int)strtol(strchr(response, ' '), NULL, 10),
		sample ? format_text("%lld", strtoll(strchr(sample, ' '), NULL, 10)) : "",
		format_text("%s", compact),
	};

	free(compact);
	json_decref(body);
	return answer;
}

static struct answer get(const char *query)
{
	struct answer answer = ask(query);

	ck_assert_msg(answer.status == 200, "%s gave %d: %s", query, answer.status, answer.text);
	return answer;
}

static void assert_refused(const char *query, int status, const char *cause)
{
	struct answer answer = ask(query);

	ck_assert_msg(answer.status == status, "%s gave %d: %s", query, answer.status, answer.text);
	assert_matches(answer.text, format_text("^\\{\"error\":\".*%s", cause));
}

static void stop_server(void)
{
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
}

static void work(void)
{
	PERF_COUNTER_ADD("jobs", 5);
	PERF_COUNTER_SCOPE("outer");
	PERF_COUNTER_SCOPE("inner");
}

static void work_twice(void)
{
	work();
	pause_for_test();
	PERF_COUNTER_ADD("jobs", 1229);
	PERF_COUNTER_SCOPE("later");
}

static void work_in_the_directory(void)
{
	tgp_options_apply((const char *[]){ "-Xperf:dir=regions" }, 1, NULL, 0, NULL);
	work();
}

static void go_on(struct child *child)
{
	fputc('\n', child->in);
	fflush(child->in);
	ck_assert_pstr_eq(child_read_line(child), "paused");
}

static void save(const char *path, void (*body)(void))
{
	struct child target = start_target(body);

	ck_assert_int_eq(counterstat("--save", path, pid_of(target)).status, 0);
	child_finish(&target);
}

START_TEST(page_may_be_neither_framed_nor_embedded)
{
	save("saved", work);
	server = start_server("saved");

	const char *response = http_get(server.port, "/");

	assert_contains(response, "Content-Type: text/html; charset=utf-8\r\n");
	assert_contains(response, "Content-Security-Policy: frame-ancestors 'none'\r\n");
	assert_contains(response, "Cross-Origin-Resource-Policy: same-origin\r\n");
	assert_contains(response, "<!doctype html>");
	stop_server();
}
END_TEST

START_TEST(metrics_only_leaves_out_the_viewer)
{
	save("saved", work);
	server = start_server("--metrics-only", "saved");
	assert_contains(http_get(server.port, "/metrics"), "perf_jobs_total");
	assert_contains(http_get(server.port, "/"), " 404 ");
	assert_refused("profiles", 404, "no such page");
	stop_server();
}
END_TEST

static const struct {
	const char *query;
	int status;
	const char *cause;
} mistakes[] = {
	{ "nothing", 404, "no such page" },
	{ "profiles?a=b", 400, "no parameter 'a'" },
	{ "summary", 400, "either a profile or a sample" },
	{ "counters?profile=1&sample=1", 400, "either a profile or a sample" },
	{ "summary?profile=1&profile=1", 400, "'profile' is repeated" },
	{ "summary?profile=1%002", 400, "null byte" },
	{ "summary?a&b&c&d&e&f&g&h&i&j&k&l&m&n&o&p&q", 400, "too many" },
	{ "summary?profile=2", 404, "no profile '2'" },
	{ "summary?profile=unlisted", 404, "no profile 'unlisted'" },
	{ "counters?profile=%22%0a%ff", 404, "no profile" },
	{ "summary?sample=18446744073709551616", 400, "'sample' takes a whole number" },
	{ "summary?sample=18446744073709551615", 404, "no sample" },
	{ "summary?sample=1", 410, "expired" },
	{ "tree?profile=1&direction=up", 400, "takes top-down.bottom-up, not 'up'" },
	{ "tree?profile=1&by=", 400, "'by' takes" },
	{ "tree?profile=1&root=all", 400, "'root' takes" },
	{ "tree?profile=1&sort=size", 400, "'sort' takes" },
	{ "tree?profile=1&reverse=1", 400, "'reverse' takes" },
	{ "tree?profile=1&offset=-1", 400, "'offset' takes" },
	{ "tree?profile=1&limit=100001", 400, "up to 100000," },
	{ "tree?profile=1&parent=0", 400, "needs the sample" },
	{ "subtree?profile=1&min_ns=1.5", 400, "'min_ns' takes" },
	{ "search?profile=1", 400, "'text' is missing" },
	{ "timeline?profile=1&max_calls=1000001", 400, "up to 1000000," },
	{ "comparison?profile=1", 400, "'baseline' is missing" },
	{ "comparison?profile=1&baseline=1", 410, "expired" },
};

START_TEST(mistakes_are_refused_with_their_cause)
{
	cap_resources(512);
	save("saved", work);
	ck_assert_int_eq(link("saved", "unlisted"), 0);
	server = start_server("saved");
	for (size_t i = 0; i < LENGTH(mistakes); i++)
		assert_refused(mistakes[i].query, mistakes[i].status, mistakes[i].cause);
	get("tree?profile=1&limit=100000");
	ck_assert_int_ne(ask("timeline?profile=1&max_calls=1000000").status, 400);

	const char *sample = get("summary?profile=1").sample;

	assert_refused(format_text("tree?sample=%s&parent=99", sample), 404, "no row 99");
	assert_refused(format_text("subtree?sample=%s&parent=99&direction=bottom-up", sample), 404,
		       "no row 99");
	stop_server();
	server = start_server("--run", "2", "saved");
	assert_refused("summary?profile=1", 404, "no run 2");
	stop_server();
}
END_TEST

START_TEST(every_document_is_served)
{
	static const char *const names[] = { "summary?",       "tree?",	     "subtree?",
					     "search?text=n&", "functions?", "timeline?",
					     "counters?",      "phases?",    "inlining?" };

	save("saved", work);
	server = start_server("saved");

	const char *sample = get("summary?profile=1").sample;

	for (size_t i = 0; i < LENGTH(names); i++) {
		struct answer answer = get(format_text("%sprofile=1", names[i]));

		ck_assert_str_eq(answer.sample, sample);
		ck_assert(!strcmp(answer.text,
				  get(format_text("%ssample=%s", names[i], sample)).text));
	}
	assert_contains(get(format_text("comparison?profile=1&baseline=%s", sample)).text,
			"\"old_runs\":1,");
	stop_server();
}
END_TEST

START_TEST(sample_stands_still_while_counters_follow_the_process)
{
	struct child target = start_target(work_twice);

	server = start_server(pid_of(target));
	assert_matches(get("profiles").text,
		       format_text("pid %s\\)\",\"is_live\":true", pid_of(target)));

	const char *first = get("summary?profile=1").sample;
	const char *query = format_text("subtree?sample=%s", first), *rows = get(query).text;

	assert_contains(rows, "inner");
	go_on(&target);
	assert_matches(get("counters?profile=1").text, "[\":]1234[\",}]");
	ck_assert_str_eq(get("counters?profile=1").sample, "");
	while (strcmp(get("summary?profile=1").sample, first) == 0)
		spend_ms(50);
	assert_contains(get("tree?profile=1").text, "later");
	ck_assert_str_eq(get(query).text, rows);
	stop_server();
	child_finish(&target);
}
END_TEST

START_TEST(young_sample_is_reused)
{
	struct child target = start_target(work);
	uint64_t samples = 0, start_ns = monotonic_ns();
	const char *latest = "";

	server = start_server(pid_of(target));
	for (int i = 0; i < 20; i++) {
		const char *sample = get("summary?profile=1").sample;

		samples += strcmp(sample, latest) != 0;
		latest = sample;
	}
	ck_assert_uint_le(samples, 1 + (monotonic_ns() - start_ns) / (1000 * NS_PER_MS));
	stop_server();
	child_finish(&target);
}
END_TEST

START_TEST(ended_process_shows_its_last_calls)
{
	struct child target = start_target(work_twice);

	server = start_server(pid_of(target));
	if (_i)
		assert_lacks(get("tree?profile=1").text, "later");
	go_on(&target);
	stop_child(&target, SIGKILL);
	assert_contains(get("tree?profile=1").text, "later");
	assert_contains(get("summary?profile=1").text, "killed");
	assert_contains(get("profiles").text, "\"is_live\":false");
	stop_server();
}
END_TEST

static void work_twice_in_the_directory(void)
{
	tgp_options_apply((const char *[]){ "-Xperf:dir=regions" }, 1, NULL, 0, NULL);
	work_twice();
}

START_TEST(process_is_followed_without_its_file)
{
	struct child target = start_target(work_twice_in_the_directory);
	const char *query = _i ? "tree?profile=2" : "tree?profile=1";

	server = start_server(_i ? "regions" : pid_of(target));
	get("profiles");
	ck_assert_int_eq(run("rm", "-r", "regions").status, 0);
	assert_contains(get(query).text, "outer");
	go_on(&target);
	while (!strstr(get(query).text, "later"))
		spend_ms(50);
	child_finish(&target);
	stop_server();
}
END_TEST

static void keep_region_and_save(void)
{
	tgp_options_apply((const char *[]){ "-Xperf:keep,save=regions/exit" }, 1, NULL, 0, NULL);
	work_in_the_directory();
}

START_TEST(directory_has_a_process_once_and_lists_both_its_files)
{
	ck_assert_int_eq(mkdir("regions", 0700), 0);
	ck_assert_int_eq(run_function(keep_region_and_save).status, 0);
	server = start_server("regions");
	ck_assert_uint_eq(count_occurrences(get("counters?profile=1").text, "\"jobs\""), 1);
	assert_matches(get("tree?profile=1").text, "\"outer\"[^}]*\"calls\":1,");
	ck_assert_uint_eq(count_occurrences(get("profiles").text, "\"id\""), 1 + 2);
	stop_server();
}
END_TEST

START_TEST(directory_lists_those_there_and_the_latest_gone)
{
	ck_assert_int_eq(mkdir("regions", 0700), 0);
	write_file("regions/notes", "not a profile");
	server = start_server("regions");
	assert_refused("summary?profile=1", 404, "no process or profile in regions");
	for (size_t id = 2; id < 20; id++) {
		struct child target = start_target(work_in_the_directory);

		assert_matches(get("profiles").text,
			       format_text("\"id\":\"%zu\"[^}]*pid %s\\)\",\"is_live\":true}]", id,
					   pid_of(target)));
		assert_contains(get("counters?profile=1").text, pid_of(target));
		child_finish(&target);
		assert_matches(get("profiles").text, "\"is_live\":false}]");
		assert_contains(get(format_text("tree?profile=%zu", id)).text, "outer");
	}
	ck_assert_uint_eq(count_occurrences(get("profiles").text, "\"id\""), 1 + 16);
	assert_refused("summary?profile=3", 410, "left its directory");
	assert_contains(get("summary?profile=4").text, "exited");
	stop_server();
}
END_TEST

START_TEST(browsed_sample_outlasts_those_only_summed_up)
{
	const char *samples[10];

	ck_assert_int_eq(mkdir("saved", 0700), 0);
	save("copy", work);
	for (size_t i = 0; i < 11; i++)
		ck_assert_int_eq(link("copy", format_text("saved/%zu", i)), 0);
	server = start_server("saved");
	get("profiles");

	const char *browsing = format_text("tree?sample=%s", get("summary?profile=12").sample);

	get(browsing);
	for (size_t i = 0; i < LENGTH(samples); i++)
		samples[i] = get(format_text("summary?profile=%zu", i + 2)).sample;
	assert_refused(format_text("tree?sample=%s", samples[1]), 410, "expired");
	get(browsing);
	for (size_t i = 2; i < LENGTH(samples); i++)
		get(format_text("tree?sample=%s", samples[i]));
	assert_refused(browsing, 410, "expired");
	stop_server();
}
END_TEST

static void do_other_work(void)
{
	PERF_COUNTER_SCOPE("other");
}

START_TEST(changed_file_is_read_again)
{
	save("saved", work);
	server = start_server("saved");

	struct answer old = get("tree?profile=1");

	save("saved", do_other_work);
	assert_contains(get("tree?profile=1").text, "other");
	ck_assert_str_eq(get(format_text("tree?sample=%s", old.sample)).text, old.text);
	ck_assert_int_eq(truncate("saved", 40), 0);
	assert_refused("tree?profile=1", 500, "Cannot read .*saved: .");
	stop_server();
}
END_TEST

START_TEST(connection_is_kept_alive)
{
	const char *request = "GET /api/v1/profiles HTTP/1.1\r\nHost: localhost\r\n";

	save("saved", work);
	server = start_server("saved");

	const char *both = format_text("%s\r\n%sConnection: close\r\n\r\n", request, request);

	ck_assert_uint_eq(count_occurrences(exchange(server.port, both), " 200 OK"), 2);
	stop_server();
}
END_TEST

START_TEST(half_sent_requests_keep_nobody_out)
{
	int slow[300];

	save("saved", work);
	server = start_server("saved");
	for (size_t i = 0; i < LENGTH(slow); i++) {
		ck_assert_int_ge(slow[i] = connect_to(server.port), 0);
		send(slow[i], "GET /", strlen("GET /"), MSG_NOSIGNAL);
		if (i % 20 == 19)
			assert_contains(get("tree?profile=1").text, "outer");
	}
	stop_server();
	for (size_t i = 0; i < LENGTH(slow); i++)
		close(slow[i]);
}
END_TEST

START_TEST(load_stops_neither_scrapes_nor_newcomers)
{
	struct child lasting = start_target(work_in_the_directory);

	server = start_server("regions");

	struct child wrk =
		spawn("wrk", "-t1", "-c32", "-d2s", "--timeout", "30s",
		      format_text("http://127.0.0.1:%d/api/v1/subtree?profile=1", server.port));
	const char *report = "";

	for (uint64_t end_ns = monotonic_ns() + 2000 * NS_PER_MS; monotonic_ns() < end_ns;) {
		struct child target = start_target(work_in_the_directory);

		assert_contains(http_get(server.port, "/metrics"),
				format_text("pid=\"%s\"", pid_of(target)));
		assert_contains(get("counters?profile=1").text, pid_of(target));
		child_finish(&target);
	}
	for (const char *line; (line = child_read_line(&wrk));)
		report = format_text("%s%s\n", report, line);
	ck_assert_int_eq(child_finish(&wrk), 0);
	assert_matches(report, "^ +[1-9][0-9]* requests in");
	assert_lacks(report, "Non-2xx");
	assert_lacks(report, "Socket errors");
	stop_server();
	child_finish(&lasting);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, page_may_be_neither_framed_nor_embedded);
	tcase_add_test(tests, metrics_only_leaves_out_the_viewer);
	tcase_add_test(tests, mistakes_are_refused_with_their_cause);
	tcase_add_test(tests, every_document_is_served);
	tcase_add_test(tests, sample_stands_still_while_counters_follow_the_process);
	tcase_add_test(tests, young_sample_is_reused);
	tcase_add_loop_test(tests, ended_process_shows_its_last_calls, 0, 2);
	tcase_add_loop_test(tests, process_is_followed_without_its_file, 0, 2);
	tcase_add_test(tests, directory_has_a_process_once_and_lists_both_its_files);
	tcase_add_test(tests, directory_lists_those_there_and_the_latest_gone);
	tcase_add_test(tests, browsed_sample_outlasts_those_only_summed_up);
	tcase_add_test(tests, changed_file_is_read_again);
	tcase_add_test(tests, connection_is_kept_alive);
	tcase_add_test(tests, half_sent_requests_keep_nobody_out);
	if (getenv("TAGPERF_TEST_ALL"))
		tcase_add_test(tests, load_stops_neither_scrapes_nor_newcomers);
	else
		puts("Skipping wrk: scripts/check --all runs it.");
}
