/* -Xperf:dir and keep, daemonising, and the jobs of counterstat that rest on them. */
#include "../../src/base/format.h"
#include "../support/own_counters.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <tagperf/reader.h>
#include <unistd.h>

#define counterstat(...) run(build_path("counterstat"), __VA_ARGS__)
#define shell(...) run("sh", "-c", format_text(__VA_ARGS__))
#define assert_files(count) ck_assert_uint_eq(count_occurrences(shell("ls -A d").out, "\n"), count)

static const char *option = "-Xperf:dir=d";
static struct child writer;

static void apply_option(void)
{
	tgp_options_apply(&option, 1, NULL, 0, NULL);
}

static void count_and_pause(void)
{
	apply_option();
	PERF_COUNTER_SCOPE("work");
	PERF_COUNTER_ADD("hits", 7);
	if (chdir("/") == 0)
		pause_for_test();
}

static const char *start(void (*body)(void))
{
	writer = spawn_function(body);
	ck_assert_pstr_eq(child_read_line(&writer), "paused");
	return format_text("%d", (int)writer.pid);
}

static void crash(void)
{
	start(count_and_pause);
	kill(writer.pid, SIGKILL);
	child_finish(&writer);
}

START_TEST(file_lasts_as_long_as_its_process)
{
	const char *pid = start(count_and_pause);

	assert_matches(counterstat("d").out, "hits +7");
	assert_matches(run(build_path("counterstat")).out, format_text("^%s .*named_test$", pid));
	child_finish(&writer);
	assert_files(0);
}
END_TEST

START_TEST(deleted_file_is_found_by_pid)
{
	const char *pid = start(count_and_pause);

	ck_assert_int_eq(shell("rm d/*").status, 0);
	assert_matches(counterstat(pid).out, "hits +7");
	child_finish(&writer);
}
END_TEST

START_TEST(only_old_unkept_files_are_swept_and_gc_takes_the_dead)
{
	crash();
	option = "-Xperf:dir=d,keep";
	crash();
	assert_files(2);
	shell("touch -d yesterday d/*; echo text >d/1-0123456789abcdef");
	start(count_and_pause);
	assert_files(3);
	ck_assert_uint_eq(count_occurrences(counterstat("--gc", "-v", "d").out, "\n"), 1);
	assert_files(2);
	child_finish(&writer);
}
END_TEST

START_TEST(damage_is_named)
{
	crash();
	assert_contains(counterstat("--json", "d").out, "killed");
	shell("head -c 9000 d/* >short; cp d/* bad; printf x | dd of=bad bs=1 seek=20736 conv=notrunc");
	assert_contains(counterstat("short").err, "truncated: it has 9000 bytes");
	assert_contains(counterstat("bad").err, "process record at offset 20736");
}
END_TEST

static void time_and_pause(void)
{
	apply_option();
	{
		PERF_HISTOGRAM_SCOPE("work");
	}
	pause_for_test();
}

START_TEST(buckets_whose_sum_would_wrap_are_damage)
{
	const size_t units = (sizeof(struct tgpi_buckets_record) - 1) / TGPI_RECORD_ALIGN + 1;
	const struct tgpi_record head = { (uint32_t)(units * TGPI_RECORD_ALIGN),
					  TGPI_RECORD_BUCKETS };

	start(time_and_pause);
	shell("cp d/* bad");
	child_finish(&writer);

	int fd = open("bad", O_RDWR);
	size_t size = (size_t)lseek(fd, 0, SEEK_END);
	char *region = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	struct tgpi_buckets_record *record = memmem(region, size, &head, sizeof(head));

	ck_assert_ptr_nonnull(record);
	ck_assert_int_eq(counterstat("bad").status, 0);
	record->counts[200] = record->counts[300] = UINT64_C(1) << 63;
	assert_contains(counterstat("bad").err, "has an impossible number of calls");
}
END_TEST

static void register_many(void)
{
	for (int i = 0; i < 2000; i++)
		tgp_counter_register(format_text("n%d", i), TGP_UNIT_NONE, NULL, NULL);
}

static void close_all_and_grow(void)
{
	apply_option();
	PERF_COUNTER_INC("early");
	close_all_but_streams();
	register_many();
	close_all_but_streams();
	pause_for_test();
}

START_TEST(daemon_without_descriptors_grows_and_is_found)
{
	const char *shown = counterstat("--json", start(close_all_and_grow)).out;

	assert_contains(shown, "n1999");
	assert_contains(shown, "running");
	child_finish(&writer);
}
END_TEST

static void daemonise(void)
{
	apply_option();
	PERF_COUNTER_SCOPE("work");
	PERF_COUNTER_ADD("hits", 7);
	tgp_fork_keep_values(true);
	for (int i = 0; i < 2; i++)
		if (fork() != 0)
			_exit(0);
	PERF_COUNTER_INC("hits");
	pause_for_test();
}

START_TEST(double_fork_keeps_the_values_in_one_file)
{
	start(daemonise);
	assert_matches(counterstat("d").out, "hits +8");
	assert_contains(counterstat("--stacks", "d").out, "work");
	assert_files(1);
	child_finish(&writer);
}
END_TEST

START_TEST(late_option_moves_the_values_and_readers_follow)
{
	const struct tgp_snapshot *snapshot;
	struct tgp_reader *reader;

	PERF_COUNTER_ADD("hits", 7);
	ck_assert_int_eq(tgp_reader_attach(getpid(), &reader), 0);
	apply_option();
	PERF_COUNTER_INC("hits");
	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
	ck_assert_int_eq(snapshot->state, TGP_STATE_RUNNING);
	ck_assert_uint_eq(tgp_reader_find(reader, "hits")->counter, 8);
	tgp_reader_close(reader);
	/* TSan may run a thread of its own. */
	if (!UNDER_TSAN)
		assert_matches(counterstat("d").out, "hits +8");
}
END_TEST

START_TEST(late_option_is_refused_among_threads)
{
	PERF_COUNTER_ADD("hits", 7);
	capture_streams();
	run_threads(1, apply_option);
	ck_assert_int_eq(tgp_sharing_status(), -EBUSY);
	assert_contains(captured_stderr(), "other threads");
	ck_assert_uint_eq(entry_now("hits").counter, 7);
}
END_TEST

START_TEST(symbolic_link_is_refused)
{
	shell("mkdir real; ln -s real d");
	option = "-Xperf:dir=d/";
	capture_streams();
	apply_option();
	ck_assert_int_eq(tgp_sharing_status(), -ELOOP);
	assert_contains(captured_stderr(), "symbolic link");
}
END_TEST

#define HOST "tests/reader/named_host"

START_TEST(command_leaves_its_counters_and_status)
{
	struct outcome killed = counterstat("--", build_path(HOST), "kill");

	ck_assert_int_eq(killed.status, 128 + SIGKILL);
	assert_matches(killed.out, "hits +7");
	assert_contains(killed.err, "killed by signal 9");
	ck_assert_int_eq(counterstat("--", "./missing").status, 127);
	ck_assert_int_eq(counterstat("--", "/").status, 126);
	ck_assert_int_eq(counterstat("--", "sh", "-c", "kill -INT $PPID; exit 3").status, 3);
	assert_contains(counterstat("--", "true").err, "no counters");
}
END_TEST

static bool has_namespaces(void)
{
	if (shell("unshare -Urpfm mount -t tmpfs none .").status == 0)
		return true;
	puts("Skipped: namespaces are not allowed here.");
	return false;
}

START_TEST(two_writers_with_pid_1_share_a_directory)
{
	struct child writers[2];

	if (!has_namespaces())
		return;
	for (size_t i = 0; i < LENGTH(writers); i++) {
		writers[i] = spawn("unshare", "-Urpfm", "--mount-proc", build_path(HOST), option);
		ck_assert_pstr_eq(child_read_line(&writers[i]), "paused");
	}
	ck_assert_uint_eq(count_occurrences(counterstat("--json", "d").out, "running"), 2);
	child_finish(&writers[1]);
	assert_files(1);
	child_finish(&writers[0]);
}
END_TEST

START_TEST(full_tmpfs_warns_and_harms_nothing)
{
	if (!has_namespaces())
		return;

	struct outcome full = shell(
		"mkdir d; unshare -Urm sh -c 'mount -t tmpfs -o size=4k none d; \"$0\" %s; ls -A d' '%s' </dev/null",
		option, build_path(HOST));

	ck_assert_str_eq(full.out, "paused\n");
	assert_contains(full.err, "No space left");
}
END_TEST

START_TEST(msync_causes_no_page_faults_on_a_tmpfs)
{
	char directory[] = "/dev/shm/tagperf-test-XXXXXX";
	struct rusage before, after;
	glob_t files;

	ck_assert_ptr_nonnull(mkdtemp(directory));
	option = format_text("-Xperf:dir=%s", directory);
	apply_option();
	ck_assert_int_eq(tgp_sharing_status(), 0);
	ck_assert_int_eq(glob(format_text("%s/*", directory), 0, NULL, &files), 0);

	int fd = open(files.gl_pathv[0], O_RDWR);
	void *mapping = mmap(NULL, 32768, PROT_READ, MAP_SHARED, fd, 0);
	int failures = 0;

	globfree(&files);
	run("rm", "-r", directory);
	getrusage(RUSAGE_SELF, &before);
	for (int i = 0; i < 100; i++) {
		PERF_COUNTER_INC("hits");
		failures -= msync(mapping, 32768, MS_SYNC);
	}
	getrusage(RUSAGE_SELF, &after);
	ck_assert_int_eq(failures, 0);
	/* A disk would give one for each round; the first round has some of its own. */
	ck_assert_int_lt(after.ru_minflt - before.ru_minflt, 100);
}
END_TEST

static void spin_in_scopes(void)
{
	apply_option();
	PERF_COUNTER_INC("hits");
	puts("paused");
	fflush(stdout);
	for (;;) {
		PERF_COUNTER_SCOPE("work");
	}
}

START_TEST(file_that_shrinks_under_a_reader_is_an_error)
{
	const struct tgp_snapshot *snapshot;
	struct tgp_reader *reader;

	start(spin_in_scopes);
	ck_assert_int_eq(tgp_reader_attach(writer.pid, &reader), 0);
	for (int i = 0; i < 200; i++) {
		ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
		ck_assert_uint_eq(snapshot->loss_count, 0);
	}
	kill(writer.pid, SIGKILL);
	child_finish(&writer);
	shell("truncate -s 4096 d/*");
	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), -EBADMSG);
	assert_contains(tgp_reader_error(), "truncated");
	tgp_reader_close(reader);
}
END_TEST

/* The file's pid is 1, which outside the namespace is another process that lives on. */
START_TEST(writer_in_a_namespace_is_live_then_dead_whoever_has_its_pid)
{
	if (!has_namespaces())
		return;
	writer = spawn("unshare", "-Urpfm", "--mount-proc", build_path(HOST), option);
	ck_assert_pstr_eq(child_read_line(&writer), "paused");

	const char *children =
		shell("grep -l '^PPid:.%d$' /proc/[0-9]*/status", (int)writer.pid).out;
	long pid = strtol(children + strlen("/proc/"), NULL, 10);

	ck_assert_int_gt(pid, 1);
	assert_contains(counterstat("--json", format_text("%ld", pid)).out, "running");
	kill((pid_t)pid, SIGKILL);
	child_finish(&writer);
	assert_contains(counterstat("--json", "d").out, "killed");
	assert_matches(counterstat("d").out, "hits +7");
}
END_TEST

START_TEST(file_mode_follows_the_directory)
{
	shell("mkdir -m 750 d");
	start(count_and_pause);
	ck_assert_str_eq(shell("stat -c %%a d/*").out, "640\n");
	child_finish(&writer);
}
END_TEST

static void fork_a_worker(void)
{
	apply_option();
	PERF_COUNTER_ADD("hits", 7);
	if (fork() == 0) {
		PERF_COUNTER_ADD("hits", 100);
		exit(0);
	}
	wait(NULL);
}

START_TEST(forked_child_keeps_a_file_of_its_own)
{
	option = "-Xperf:dir=d,keep";
	run_function(fork_a_worker);
	assert_files(2);
	assert_matches(counterstat("--sum", "d").out, "hits +107");
}
END_TEST

static void poll_until_killed(void)
{
	count_and_pause();
	for (;;)
		tgp_log_poll();
}

START_TEST(log_request_reaches_a_named_file)
{
	const char *pid = start(poll_until_killed);

	fputs("\n", writer.in);
	fflush(writer.in);

	struct outcome listed = counterstat("--log", "list", "--timeout", "30s", pid);

	kill(writer.pid, SIGKILL);
	child_finish(&writer);
	assert_contains(listed.out, "stdout");
}
END_TEST

START_TEST(newer_and_foreign_files_are_named)
{
	crash();
	shell("cp d/* newer; printf cccc | dd of=newer bs=1 seek=8 conv=notrunc");
	shell("cp d/* foreign; head -c 8 d/* | LC_ALL=C tac -rs . | dd of=foreign conv=notrunc");
	assert_contains(counterstat("newer").err, "version 1667457891, which is newer");
	assert_contains(counterstat("foreign").err, "the other byte order");
	ck_assert_int_eq(counterstat("foreign").status, 1);
}
END_TEST

START_TEST(tmpfs_that_fills_before_growth_gives_a_loss)
{
	if (!has_namespaces())
		return;
	write_file("script", "mkdir d; mount -t tmpfs -o size=64k none d; mkfifo input\n"
			     "\"$1\" -Xperf:dir=d grow <input | {\n"
			     "	exec 3>input; read -r paused; \"$2\" d; }");

	char *out =
		run("unshare", "-Urm", "sh", "script", build_path(HOST), build_path("counterstat"))
			.out;

	assert_matches(out, "^Process [0-9]+, running");
	assert_matches(out, "^hits +7$");
	assert_matches(out, "^Missing: .*: [0-9]+$");
}
END_TEST

static void drop_all_and_grow(void)
{
	apply_option();
	PERF_COUNTER_INC("early");
	close_all_but_streams();
	if (setuid(65534) != 0)
		return;
	register_many();
	PERF_COUNTER_INC("early");
	pause_for_test();
}

/* It can no longer open its file, and so cannot make it larger. */
START_TEST(daemon_that_drops_privileges_too_stays_readable_and_tells_its_loss)
{
	if (geteuid() != 0) {
		puts("Skipped: only root has privileges to drop.");
		return;
	}

	const char *targets[] = { start(drop_all_and_grow), "d" };

	for (size_t i = 0; i < LENGTH(targets); i++) {
		const char *shown = counterstat("--json", targets[i]).out;

		assert_matches(shown,
			       "\"running\".*\"early\": [^}]*\"value\": 2}.*unshared_records");
	}
	kill(writer.pid, SIGKILL);
	child_finish(&writer);
}
END_TEST

/* In a namespace of its own, the next pid can be chosen. */
START_TEST(dead_process_stays_dead_when_another_writer_gets_its_pid)
{
	if (!has_namespaces())
		return;
	write_file("script", "mkfifo input output; exec 3<>input 4<>output\n"
			     "start() { echo 499 >/proc/sys/kernel/ns_last_pid\n"
			     "	\"$1\" -Xperf:dir=d <&3 >&4 & read -r paused <&4; }\n"
			     "start \"$1\"; kill -9 $!; wait; start \"$1\"; \"$2\" d");

	char *out = run("unshare", "-Urpfm", "--mount-proc", "sh", "script", build_path(HOST),
			build_path("counterstat"))
			    .out;

	assert_matches(out, "^Process +500 +500\nState +(killed +running|running +killed)$");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, newer_and_foreign_files_are_named);
	tcase_add_test(tests, tmpfs_that_fills_before_growth_gives_a_loss);
	tcase_add_test(tests, daemon_that_drops_privileges_too_stays_readable_and_tells_its_loss);
	tcase_add_test(tests, dead_process_stays_dead_when_another_writer_gets_its_pid);
	tcase_add_test(tests, forked_child_keeps_a_file_of_its_own);
	tcase_add_test(tests, log_request_reaches_a_named_file);
	tcase_add_test(tests, msync_causes_no_page_faults_on_a_tmpfs);
	tcase_add_test(tests, file_that_shrinks_under_a_reader_is_an_error);
	tcase_add_test(tests, writer_in_a_namespace_is_live_then_dead_whoever_has_its_pid);
	tcase_add_test(tests, file_mode_follows_the_directory);
	tcase_add_test(tests, file_lasts_as_long_as_its_process);
	tcase_add_test(tests, deleted_file_is_found_by_pid);
	tcase_add_test(tests, only_old_unkept_files_are_swept_and_gc_takes_the_dead);
	tcase_add_test(tests, damage_is_named);
	tcase_add_test(tests, buckets_whose_sum_would_wrap_are_damage);
	tcase_add_test(tests, daemon_without_descriptors_grows_and_is_found);
	tcase_add_test(tests, double_fork_keeps_the_values_in_one_file);
	tcase_add_test(tests, late_option_moves_the_values_and_readers_follow);
	tcase_add_test(tests, late_option_is_refused_among_threads);
	tcase_add_test(tests, symbolic_link_is_refused);
	tcase_add_test(tests, command_leaves_its_counters_and_status);
	tcase_add_test(tests, two_writers_with_pid_1_share_a_directory);
	tcase_add_test(tests, full_tmpfs_warns_and_harms_nothing);
}
