/* counterstat beside a real JVM and the real jstat. */
#include "helpers.h"
#include <pwd.h>
#include <sys/wait.h>
#include <time.h>

#define jstat(...) \
	output_of(run("jstat", "-J-Duser.language=en", "-J-XX:-UsePerfData", __VA_ARGS__))

static struct child start_jvm(const char *collector)
{
	struct child jvm = spawn("java", collector, "-Xmx64m", "-XX:TieredStopAtLevel=1",
				 source_path("tests/jvm/Workload.java"));

	ck_assert_pstr_eq(child_read_line(&jvm), "ready");
	return jvm;
}

static char *file_of(pid_t pid)
{
	return format_text("/tmp/hsperfdata_%s/%d", getpwuid(geteuid())->pw_name, pid);
}

static char *url_of(const char *name)
{
	char folder[4096];

	return format_text("file://%s/%s", getcwd(folder, sizeof(folder)), name);
}

static void copy_a_jvms_file(const char *collector)
{
	struct child jvm = start_jvm(collector);

	output_of(run("cp", file_of(jvm.pid), "copy"));
	ck_assert_int_eq(child_finish(&jvm), 0);
}

START_TEST(jvm_is_listed_and_counts_once_with_its_file)
{
	struct child jvm = start_jvm("-XX:+UseSerialGC");
	char *pid = format_text("%d", jvm.pid);

	assert_matches(output_of(run(build_path("counterstat"))), format_text("^%s .", pid));
	assert_matches(output_of(counterstat("--json")),
		       format_text("^[{]\"pid\": %s, \"program\": .*Workload.java\"}$", pid));
	ck_assert_str_eq(output_of(counterstat("--sum", "-snap", "-s", "sun.os.hrt.frequency", pid,
					       file_of(jvm.pid))),
			 "sun.os.hrt.frequency=1000000000\n");
	ck_assert_int_eq(child_finish(&jvm), 0);
}
END_TEST

START_TEST(jvm_outside_the_readers_pid_namespace_runs_until_it_ends)
{
	if (run("unshare", "-Urpfm", "--mount-proc", "true").status != 0) {
		puts("Skipped: namespaces are not allowed here.");
		return;
	}

	struct child jvm = start_jvm("-XX:+UseSerialGC");
	struct child watcher =
		spawn("unshare", "-Urpfm", "--mount-proc", build_path("counterstat"), "--json",
		      "-s", "sun.os.hrt.frequency", file_of(jvm.pid), "20ms");
	const char *last = NULL;

	for (int i = 0; i < 2; i++)
		assert_contains(last = child_read_line(&watcher), "\"running\"");
	if (_i)
		kill(jvm.pid, SIGKILL);
	child_finish(&jvm);
	for (const char *line; (line = child_read_line(&watcher));)
		last = line;
	/* Another test's JVM may have cleared a killed one's file already. */
	assert_matches(last, _i ? "\"(killed|exited)\"" : "\"exited\"");
	ck_assert_int_eq(child_finish(&watcher), 0);
	unlink(file_of(jvm.pid));
}
END_TEST

START_TEST(every_value_is_jstats)
{
	copy_a_jvms_file("-XX:+UseG1GC");

	char *theirs = format_text(
		"\n%s", jstat("-J-Djstat.showUnsupported=true", "-snap", url_of("copy")));
	struct tgp_reader *reader = open_file("copy");
	const struct tgp_snapshot *snapshot = sample(reader);

	ck_assert_uint_eq(snapshot->loss_count, 0);
	ck_assert_uint_eq(snapshot->entry_count,
			  count_occurrences(theirs, "\n") - 1 -
				  count_occurrences(theirs, "\nsun.perfdata."));
	ck_assert_uint_gt(find(reader, "sun.gc.collector.0.invocations")->counter, 0);
	ck_assert_uint_gt(find(reader, "sun.ci.totalCompiles")->counter, 0);
	for (size_t i = 0; i < snapshot->entry_count; i++) {
		const struct tgp_entry *entry = snapshot->entries[i];
		long long number =
			entry->kind == TGP_KIND_COUNTER ? (long long)entry->counter : entry->gauge;

		assert_contains(theirs,
				entry->kind == TGP_KIND_STRING
					? format_text("\n%s=\"%s\"\n", entry->name, entry->string)
					: format_text("\n%s=%lld\n", entry->name, number));
	}
	tgp_reader_close(reader);

	char *ours = output_of(counterstat("-snap", "copy"));

	ck_assert_uint_gt(count_occurrences(ours, "\n"), 100);
	for (const char *line; *(line = strsep(&ours, "\n"));)
		if (!strchr(line, '\\'))
			assert_contains(theirs, format_text("\n%s\n", line));
}
END_TEST

static const char *const collectors[] = { "-XX:+UseG1GC", "-XX:+UseSerialGC", "-XX:+UseZGC" };

/* The cells of @table, with one blank after each. */
static char *cells_of(char *table)
{
	char *cells = format_text("%s", "");

	for (const char *cell; (cell = strsep(&table, " \n"));)
		if (*cell)
			cells = format_text("%s%s ", cells, cell);
	return cells;
}

START_TEST(views_give_jstats_figures)
{
	static const char *const views[] = { "-class", "-compiler", "-gc", "-gcutil" };

	copy_a_jvms_file(collectors[_i]);
	for (int i = 0; i < LENGTH(views); i++) {
		char *ours = cells_of(output_of(counterstat(views[i], "copy")));
		char *theirs = cells_of(jstat(views[i], url_of("copy")));

		ck_assert_str_eq(ours, theirs);
	}
}
END_TEST

START_TEST(exported_jvm_keeps_its_figures)
{
	copy_a_jvms_file("-XX:+UseG1GC");
	output_of(counterstat("--hsperfdata", "-o", "ours", "copy"));
	ck_assert_str_eq(jstat("-gc", url_of("ours")), jstat("-gc", url_of("copy")));
}
END_TEST

START_TEST(jstat_reads_our_counters)
{
	PERF_COUNTER_ADD("work.count", 42);
	PERF_GAUGE_SET("level", -5);
	PERF_STRING_SET("phase", "warm up");
	for (int i = 0; i < 3; i++) {
		PERF_COUNTER_SCOPE("work");
	}
	output_of(counterstat("--hsperfdata", "-o", "ours", format_text("%d", getpid())));

	char *all = jstat("-snap", url_of("ours"));

	assert_matches(all, "^work.count=42$");
	assert_matches(all, "^work:count=3$");
	assert_matches(all, "^work:total=[0-9]+$");
	assert_matches(all, "^level=-5$");
	assert_matches(all, "^phase=\"warm up\"$");
	assert_matches(jstat("-name", "work.count", url_of("ours")), "^42 3 ?$");
	assert_matches(jstat("-class", "-t", url_of("ours")), "^ +[0-9]{1,3}\\.[0-9] +-");
}
END_TEST

START_TEST(live_jvm_is_followed_to_its_end)
{
	bool is_killed = _i;
	time_t before = time(NULL);
	struct child jvm = start_jvm("-XX:+UseSerialGC");
	struct tgp_reader *by_pid = attach(jvm.pid), *by_file = open_file(file_of(jvm.pid));
	struct tgp_snapshot live = *sample(by_pid);
	enum tgp_state end = is_killed ? TGP_STATE_KILLED : TGP_STATE_EXITED;

	ck_assert_int_eq(live.state, TGP_STATE_RUNNING);
	ck_assert_int_eq(live.pid, jvm.pid);
	assert_contains(live.command, "Workload.java");
	ck_assert_int_ge(live.start_unix_ns / 1000000000, before);
	ck_assert_uint_gt(live.uptime_ns, 0);
	ck_assert_int_le(live.start_unix_ns + (int64_t)live.uptime_ns, live.unix_ns + 1000000000);
	ck_assert_int_eq(sample(by_file)->state, TGP_STATE_RUNNING);
	/* Any JVM that starts would remove the file of a dead one, but not of a zombie. */
	if (is_killed)
		kill(jvm.pid, SIGKILL);
	else
		ck_assert(fputc('\n', jvm.in) != EOF && fflush(jvm.in) == 0);
	ck_assert_int_eq(waitid(P_PID, (id_t)jvm.pid, &(siginfo_t){ 0 }, WEXITED | WNOWAIT), 0);
	ck_assert_int_eq(sample(by_pid)->state, end);
	ck_assert_uint_ge(sample(by_pid)->uptime_ns, live.uptime_ns);
	ck_assert_uint_gt(find(by_pid, "sun.gc.collector.1.invocations")->counter, 0);
	ck_assert_int_eq(sample(by_file)->state, end);
	if (is_killed) {
		ck_assert_int_eq(state_of_file(file_of(jvm.pid)), TGP_STATE_KILLED);
		ck_assert_int_eq(unlink(file_of(jvm.pid)), 0);
	}
	child_finish(&jvm);
	tgp_reader_close(by_pid);
	tgp_reader_close(by_file);
}
END_TEST

void add_tests(TCase *tests)
{
	if (!getenv("TAGPERF_TEST_ALL")) {
		puts("Skipping the JDK: scripts/check --all runs it.");
		return;
	}
	tcase_add_test(tests, jvm_is_listed_and_counts_once_with_its_file);
	tcase_add_loop_test(tests, jvm_outside_the_readers_pid_namespace_runs_until_it_ends, 0, 2);
	tcase_add_test(tests, every_value_is_jstats);
	tcase_add_loop_test(tests, views_give_jstats_figures, 0, LENGTH(collectors));
	tcase_add_test(tests, exported_jvm_keeps_its_figures);
	tcase_add_test(tests, jstat_reads_our_counters);
	tcase_add_loop_test(tests, live_jvm_is_followed_to_its_end, 0, 2);
}
