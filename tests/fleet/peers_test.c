/* Against Prometheus's own programs, which scripts/check --all unpacks into the build folder. */
#include "fleet.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define peer(name) build_path("peers/usr/bin/" name)
#define LISTENING "msg=\"Listening on\" address=127.0.0.1:"

/* Each picks a port of its own, and names it in its log. */
#define start_peer(...) \
	await_peer(spawn("sh", "-c", "exec \"$@\" --web.listen-address=127.0.0.1:0 2>&1", "sh", \
			 __VA_ARGS__))

static struct server await_peer(struct child child)
{
	for (const char *line, *found; (line = child_read_line(&child));)
		if ((found = strstr(line, LISTENING)))
			return (struct server){ child,
						(int)strtol(found + strlen(LISTENING), NULL, 10) };
	ck_abort_msg("the peer did not start");
}

static void assert_promtool_passes(const char *targets)
{
	ck_assert_int_eq(counterstat("--prometheus", "-o", "all.prom", targets).status, 0);

	struct outcome checked =
		run("sh", "-c", "\"$0\" check metrics <all.prom", peer("promtool"));

	ck_assert_msg(checked.status == 0, "%.1000s%.1000s", checked.out, checked.err);
}

START_TEST(promtool_passes_every_kind)
{
	struct child target = start_target(publish_every_kind);

	assert_promtool_passes(pid_of(target));
	child_finish(&target);
}
END_TEST

START_TEST(promtool_passes_awkward_names)
{
	assert_promtool_passes(start_awkward_targets());
	finish_awkward_targets();
}
END_TEST

START_TEST(promtool_passes_a_jvm)
{
	ck_assert_int_eq(
		run("java", "-XX:+PerfDataSaveToFile", "-XX:PerfDataSaveFile=jvm", "-version")
			.status,
		0);
	assert_promtool_passes("jvm");
	assert_contains(read_file("all.prom"), "\nperf_java_cls_loaded_Classes_total{");
}
END_TEST

START_TEST(node_exporter_takes_the_file)
{
	struct child target = start_target(publish_every_kind);

	ck_assert_int_eq(mkdir("texts", 0700), 0);
	ck_assert_int_eq(counterstat("--prometheus", "-o", "texts/a.prom", pid_of(target)).status,
			 0);
	child_finish(&target);

	struct server exporter =
		start_peer(peer("prometheus-node-exporter"), "--collector.disable-defaults",
			   "--collector.textfile", "--collector.textfile.directory=texts");
	const char *response = http_get(exporter.port, "/metrics");

	assert_contains(response, "\nnode_textfile_scrape_error 0\n");
	assert_matches(response, "^perf_class_size_bytes_total.*} 4096$");
	assert_matches(response, "^perf_request_duration_seconds_count.*} 3$");
	stop_child(&exporter.child, SIGKILL);
}
END_TEST

/* Nothing announces the first scrape, so ask until there is a result. */
static const char *query(struct server prometheus, const char *expression)
{
	const char *path = format_text("/api/v1/query?query=%s", expression), *response;

	while (!strstr(response = http_get(prometheus.port, path), "\"metric\""))
		spend_ms(100);
	return response;
}

START_TEST(prometheus_scrapes_and_answers)
{
	struct child one = start_target(publish_every_kind),
		     other = start_target(publish_every_kind);
	struct server server = start_server(pid_of(one), pid_of(other));

	write_file("prometheus.yml", format_text("scrape_configs:\n"
						 "- job_name: tagperf\n"
						 "  scrape_interval: 2s\n"
						 "  static_configs:\n"
						 "  - targets: ['127.0.0.1:%d']\n",
						 server.port));

	struct server prometheus = start_peer(peer("prometheus"), "--config.file=prometheus.yml",
					      "--storage.tsdb.path=data");

	assert_contains(query(prometheus, "sum(perf_class_size_bytes_total)"), ",\"8192\"]");
	assert_contains(query(prometheus, "perf_gc_pause_seconds_total"), ",\"1.500000001\"]");
	assert_contains(query(prometheus, "perf_vm_name_info"),
			"\"value\":\"a\\\"b\\\\c\\n\\\\x1b[2J\\\\xff\xc3\xa9,d\"");
	assert_contains(query(prometheus, "count(histogram_quantile(0.5,perf_request_duration_"
					  "seconds_bucket)%3E0.001)"),
			",\"2\"]");
	stop_child(&prometheus.child, SIGKILL);
	ck_assert_int_eq(stop_child(&server.child, SIGTERM), 0);
	child_finish(&other);
	child_finish(&one);
}
END_TEST

void add_tests(TCase *tests)
{
	if (!getenv("TAGPERF_TEST_ALL")) {
		puts("Skipping Prometheus: scripts/check --all runs it.");
		return;
	}
	tcase_add_test(tests, promtool_passes_every_kind);
	tcase_add_test(tests, promtool_passes_awkward_names);
	tcase_add_test(tests, promtool_passes_a_jvm);
	tcase_add_test(tests, node_exporter_takes_the_file);
	tcase_add_test(tests, prometheus_scrapes_and_answers);
}
