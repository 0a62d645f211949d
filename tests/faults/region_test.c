/*
 * What has gone wrong for other libraries that share counters through a file. These faults have
 * their tests elsewhere:
 *
 * updates stall on writeback	reader/named_test: msync_causes_no_page_faults_on_a_tmpfs
 * two writers have one pid	reader/named_test: two_writers_with_pid_1_share_a_directory
 * no room to grow		reader/named_test: tmpfs_that_fills_before_growth_gives_a_loss
 * why a pid cannot be read	reader/counterstat_test: the three that end in _is_named
 * a name comes late		reader/reader_test: reader_follows_growth_and_outlives_the_writer
 * there are too many names	counters/counters_test: names_stop_at_the_limit
 * threads lose updates		counters/counters_test: no_update_is_lost_under_threads
 */
#include "helpers.h"
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

static const char *const places[] = { "-Xperf:depth=10", "-Xperf:dir=d" };
static const char *option;

static void apply_option(void)
{
	tgp_options_apply(&option, 1, NULL, 0, NULL);
}

START_TEST(directory_on_a_disk_gets_one_warning)
{
	if (!or_skip(!text_matches(shell("stat -f -c %%T ."), "^(tmp|ram)fs$"), "there is no disk"))
		return;
	capture_streams();

	struct child writer = start(WRITER, "-Xperf:dir=d", "grow");

	assert_matches(captured_stderr(), "^Warning: -Xperf:dir '.*/d' is not on a tmpfs");
	ck_assert_uint_eq(count_occurrences(captured_stderr(), "\n"), 1);
	ck_assert_str_eq(hits_of("d"), "hits=7\n");
	ck_assert_int_eq(child_finish(&writer), 0);
}
END_TEST

#define NO_MEMFD (-1)

static const struct obstacle {
	int resource;
	int reason;
} * obstacle, obstacles[] = {
	{ RLIMIT_NOFILE, EMFILE }, { RLIMIT_FSIZE, EFBIG },
	{ NO_MEMFD, ENOSYS },	   { NO_MEMFD, EPERM },
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
	{ RLIMIT_AS, ENOMEM },
#endif
};

static bool refuse_memfd(int error)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_memfd_create, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (unsigned int)error),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};

	return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
	       prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
		     &(struct sock_fprog){ LENGTH(steps), steps }) == 0;
}

/* No assertions here: Check writes to a file for each. */
static void count_against_the_obstacle(void)
{
	struct tgp_counter *counter = NULL;
	struct rlimit usual = { 0 };

	if (obstacle->resource == NO_MEMFD && !refuse_memfd(obstacle->reason))
		exit(77);
	if (getrlimit(obstacle->resource, &usual) == 0)
		setrlimit(obstacle->resource, &(struct rlimit){ 0, usual.rlim_max });
	apply_option();

	int rc = tgp_init(NULL, NULL, 0);

	PERF_COUNTER_ADD("hits", 7);
	tgp_counter_register("hits", TGP_UNIT_EVENTS, NULL, &counter);

	int status = tgp_sharing_status();

	setrlimit(obstacle->resource, &usual);
	printf("%d %d %d\n", rc, (int)tgp_counter_value(counter), -status);
}

START_TEST(failure_to_share_changes_neither_output_nor_status)
{
	obstacle = &obstacles[_i / 2];
	option = places[_i % 2];

	struct outcome host = run_function(count_against_the_obstacle);
	bool needs_no_memfd = _i % 2 && obstacle->resource == NO_MEMFD;

	if (!or_skip(host.status != 77, "there is no seccomp"))
		return;
	ck_assert_str_eq(output_of(host),
			 format_text("0 7 %d\n", needs_no_memfd ? 0 : obstacle->reason));
	ck_assert_uint_eq(count_files("d/*") + count_files("d/.t*"), 0);
}
END_TEST

START_TEST(program_that_may_write_no_file_runs_as_usual)
{
	capture_streams();

	struct child writer = start("sh", "-c", "ulimit -f 0; exec \"$@\"", "sh", WRITER,
				    "-Xperf:dir=d,save=profile", "-Xlog:gc:log", "grow");

	tell(writer, "lost");
	ck_assert_int_eq(child_finish(&writer), 0);
	ck_assert_uint_eq(count_files("d/*") + count_files("profile") + count_files(".t*"), 0);
}
END_TEST

START_TEST(writer_that_finds_its_tmpfs_full_is_read_by_pid)
{
	if (!has_namespaces())
		return;
	capture_streams();

	struct child writer = start_with_tmpfs("4k", "-Xperf:dir=d", "grow");

	assert_matches(captured_stderr(), "cannot use -Xperf:dir .*: No space left on device");
	assert_matches(output_of(counterstat("-snap", pid_of(writer))), "^n2999=2999$");
	ck_assert_str_eq(shell("ls -A /proc/%d/cwd/d", (int)writer.pid), "");
	ck_assert_int_eq(child_finish(&writer), 0);
}
END_TEST

START_TEST(attached_reader_follows_a_deleted_file)
{
	struct tgp_reader *reader;

	capture_streams();

	struct child writer = start(WRITER, "-Xperf:dir=d");

	ck_assert_int_eq(tgp_reader_open(first_file("d/*"), 0, &reader), 0);
	shell("rm -r d");
	tell(writer, "first");
	ck_assert_int_eq(sample(reader)->state, TGP_STATE_RUNNING);
	ck_assert_uint_eq(tgp_reader_find(reader, "line")->times.count, 1);
	ck_assert_str_eq(hits_of(pid_of(writer)), "hits=8\n");
	ck_assert_int_eq(child_finish(&writer), 0);
	ck_assert_int_eq(sample(reader)->state, TGP_STATE_EXITED);
	tgp_reader_close(reader);
}
END_TEST

START_TEST(writer_with_private_mounts_and_pids_is_read_by_its_outer_pid)
{
	if (!has_namespaces())
		return;

	struct child outer =
		start("unshare", "-Urpfm", "--mount-proc", "sh", "-ec",
		      "mkdir d; mount -t tmpfs none d; exec \"$@\"", "sh", WRITER, places[_i]);
	char *pid = shell("grep -ls '^PPid:.%d$' /proc/[0-9]*/status | tr -dc 0-9", (int)outer.pid);

	ck_assert_uint_eq(count_files("d/*"), 0);
	assert_matches(output_of(counterstat(pid)), format_text("^Process %s, running", pid));
	ck_assert_str_eq(hits_of(pid), "hits=7\n");
	ck_assert_int_eq(child_finish(&outer), 0);
}
END_TEST

START_TEST(reader_in_a_pid_namespace_follows_a_writer_to_its_death)
{
	if (!has_namespaces())
		return;
	capture_streams();

	struct child writer = start(WRITER, "-Xperf:dir=d");
	struct child watcher = spawn("unshare", "-Urpfm", "--mount-proc", COUNTERSTAT, "--json",
				     first_file("d/*"), "5ms");
	const char *last = child_read_line(&watcher);
	size_t deaths = 0;

	assert_matches(last, "\"running\".*\"value\": 7}");
	tell(writer, "last");
	kill_and_finish(writer);
	for (const char *line; (line = child_read_line(&watcher)); last = line)
		deaths += count_occurrences(line, "\"killed\"");
	assert_matches(last, "\"killed\".*\"value\": 8}");
	ck_assert_uint_eq(deaths, 1);
	ck_assert_int_eq(child_finish(&watcher), 0);
}
END_TEST

START_TEST(neither_reading_nor_the_next_writer_removes_a_dead_file)
{
	capture_streams();
	kill_and_finish(start(WRITER, "-Xperf:dir=d"));

	char *path = first_file("d/*");

	shell("cp %s before", path);
	assert_matches(output_of(counterstat(path)), "^Process [0-9]+, killed");
	shell("cmp %s before; '%s' -Xperf:dir=d </dev/null", path, WRITER);
	ck_assert_str_eq(hits_of(path), "hits=7\n");
}
END_TEST

START_TEST(stranger_with_a_dead_writers_pid_is_neither_shown_nor_signalled)
{
	if (!has_namespaces())
		return;
	write_file("script", "mkfifo input output; exec 3<>input 4<>output\n"
			     "echo 499 >/proc/sys/kernel/ns_last_pid\n"
			     "\"$1\" -Xperf:dir=d <&3 >&4 & read -r paused <&4; kill -9 $!; wait\n"
			     "echo 499 >/proc/sys/kernel/ns_last_pid\n"
			     "cat <&3 >&4 & echo up >&3; read -r word <&4; echo \"stranger $!\"\n"
			     "\"$2\" d; \"$2\" 500; \"$2\" --log gc 500; \"$2\" >list\n"
			     "echo alive >&3; read -r word <&4; echo \"$word\"");

	struct outcome seen =
		run("unshare", "-Urpfm", "--mount-proc", "sh", "script", WRITER, COUNTERSTAT);

	assert_matches(seen.out, "^stranger 500\nProcess 500, killed");
	assert_matches(seen.out, "^alive$");
	ck_assert_uint_eq(count_occurrences(seen.err, "500: no counters"), 2);
	ck_assert_str_eq(read_file("list"), "");
}
END_TEST

/* tagperf(7) warns of this. */
START_TEST(truncation_kills_the_writer_but_not_a_waiting_request)
{
	capture_streams();
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });

	struct child writer = start("env", "ASAN_OPTIONS=handle_sigbus=0",
				    "TSAN_OPTIONS=handle_sigbus=0", WRITER, "-Xperf:dir=d");
	struct child request =
		spawn(COUNTERSTAT, "--log", "gc=trace", "--timeout", "100s", pid_of(writer));

	while (run("grep", "-q", "gc=trace", first_file("d/*")).status != 0)
		continue;
	ck_assert_int_eq(truncate(first_file("d/*"), 0), 0);
	ck_assert_int_eq(child_finish(&request), 1);
	assert_contains(captured_stderr(), "counterstat: the region is truncated");
	fputs("next\n", writer.in);
	ck_assert_int_eq(child_finish(&writer), 128 + SIGBUS);
}
END_TEST

static void keep_damaging_a_live_copy(void)
{
	int original = open(first_file("d/*"), O_RDONLY), fd = open("copy", O_RDWR);
	size_t size = (size_t)lseek(fd, 0, SEEK_END);
	const char *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, original, 0);
	unsigned int seed = 1;

	fcntl(fd, F_OFD_SETLK, &(struct flock){ .l_type = F_WRLCK, .l_len = 1 });
	pause_for_test();
	for (unsigned int round = 0;; round++) {
		size_t at = (size_t)rand_r(&seed) % size;

		while (!bytes[at])
			at = (at + 1) % size;
		if (round % 4 ? pwrite(fd, &seed, 1, (off_t)at) < 0 : ftruncate(fd, (off_t)at) < 0)
			exit(1);
		sched_yield();
		if (pwrite(fd, bytes, size, 0) < 0)
			exit(1);
		sched_yield();
	}
}

START_TEST(region_that_is_damaged_while_it_is_read_gives_errors_only)
{
	const struct tgp_snapshot *snapshot;
	struct tgp_reader *reader;

	shell("echo line | '%s' -Xperf:dir=d,keep; cp d/* copy", WRITER);

	struct child vandal = paused(spawn_function(keep_damaging_a_live_copy));

	ck_assert_int_eq(tgp_reader_open("copy", 0, &reader), 0);
	fputs("\n", vandal.in);
	fflush(vandal.in);
	for (size_t read = 0, refused = 0; read < 100 || refused < 100;) {
		int rc = tgp_reader_sample(reader, &snapshot);

		if (rc != 0 &&
		    (rc != -EBADMSG || !text_matches(tgp_reader_error(), "^the region[ -~]+$")))
			ck_abort_msg("%d: %s", rc, tgp_reader_error());
		refused += rc != 0;
		read += rc == 0;
		sched_yield();
	}
	ck_assert_int_eq(kill_and_finish(vandal), 128 + SIGKILL);
	tgp_reader_close(reader);
}
END_TEST

static void publish_every_text(void)
{
	apply_option();
	tgp_counter_register("MARK0", TGP_UNIT_NONE, "MARK1", NULL);
	PERF_STRING_SET("text", "MARK2");
	PERF_COUNTER_SCOPE_LABEL("scope", "MARK3");
	tgp_milestone("MARK4");
	_exit(0);
}

START_TEST(control_characters_in_a_damaged_region_never_reach_the_terminal)
{
	static const char *const layouts[] = { "-v",	 "-snap",    "-list",
					       "--tree", "--stacks", "--json" };

	option = "-Xperf:dir=d";
	succeeded(run_function(publish_every_text));
	shell("LC_ALL=C sed 's/MARK%d/\\x1b[2J\\x07/' d/* >bad; ! cmp -s d/* bad", _i);
	for (size_t i = 0; i < LENGTH(layouts); i++) {
		struct outcome shown = counterstat(layouts[i], "bad");

		ck_assert(shown.status == 0 || count_occurrences(shown.err, "is corrupt"));
		ck_assert(!strpbrk(shown.out, "\033\a") && !strpbrk(shown.err, "\033\a"));
	}
}
END_TEST

static void count_once_and_pause(void)
{
	apply_option();
	PERF_COUNTER_ADD("hits", 7);
	pause_for_test();
}

/* A file has its name only once it is whole. Until then, a process has no counters. */
static struct tgp_reader *open_at_the_first_moment(pid_t pid, bool by_file)
{
	struct tgp_reader *reader = NULL;

	while (!reader) {
		int rc = !by_file	      ? tgp_reader_attach(pid, &reader)
			 : count_files("d/*") ? tgp_reader_open(first_file("d/*"), 0, &reader)
					      : 0;

		if (rc != 0 && (by_file || rc != -ENODATA))
			ck_abort_msg("%s", tgp_reader_error());
	}
	return reader;
}

START_TEST(reader_that_races_the_start_sees_nothing_or_a_whole_region)
{
	capture_streams();
	option = places[_i > 0];
	for (int round = 0; round < 30; round++) {
		struct child writer = spawn_function(count_once_and_pause);
		struct tgp_reader *reader = open_at_the_first_moment(writer.pid, _i == 2);
		const struct tgp_entry *hits;

		do {
			const struct tgp_snapshot *snapshot = sample(reader);

			if (snapshot->state != TGP_STATE_RUNNING || snapshot->pid != writer.pid ||
			    snapshot->loss_count)
				ck_abort_msg("a sample of round %d is wrong", round);
			hits = tgp_reader_find(reader, "hits");
		} while (!hits || !hits->counter);
		ck_assert_uint_eq(hits->counter, 7);
		tgp_reader_close(reader);
		shell("kill -9 %d; rm -f d/*", (int)writer.pid);
		child_finish(&writer);
	}
}
END_TEST

static void time_calls_with_gaps(void)
{
	apply_option();
	tgp_timer_register("call", NULL, NULL);
	pause_for_test();
	for (;;) {
		{
			PERF_COUNTER_SCOPE("call");
		}
		for (uint64_t end_ns = monotonic_ns() + 30000; monotonic_ns() < end_ns;)
			continue;
		sched_yield();
	}
}

START_TEST(one_count_is_never_seen_with_two_totals)
{
	struct tgp_times before = { 0 };
	struct tgp_reader *reader;

	capture_streams();
	option = places[_i];

	struct child writer = paused(spawn_function(time_calls_with_gaps));

	ck_assert_int_eq(tgp_reader_attach(writer.pid, &reader), 0);
	fputs("\n", writer.in);
	fflush(writer.in);
	for (int changes = 0; changes < 300;) {
		sample(reader);

		struct tgp_times now = tgp_reader_find(reader, "call")->times;

		if (now.open)
			continue;
		if (now.count == before.count && now.total_ns != before.total_ns)
			ck_abort_msg("call %ju has two totals", (uintmax_t)now.count);
		changes += now.count != before.count;
		before = now;
	}
	kill_and_finish(writer);
	tgp_reader_close(reader);
}
END_TEST

static void let_a_child_count_and_exit(void)
{
	apply_option();
	PERF_COUNTER_ADD("hits", 7);
	if (fork() == 0) {
		PERF_COUNTER_ADD("hits", 100);
		exit(0);
	}
	wait(NULL);
	pause_for_test();
}

START_TEST(child_neither_adds_to_its_parents_file_nor_removes_it)
{
	capture_streams();
	option = "-Xperf:dir=d";

	struct child parent = paused(spawn_function(let_a_child_count_and_exit));

	ck_assert_str_eq(hits_of("d"), "hits=7\n");
	ck_assert_int_eq(child_finish(&parent), 0);
}
END_TEST

START_TEST(process_in_several_files_counts_once)
{
	shell("mkdir d; for i in 1 2; do '%s' -Xperf:dir=d,keep,save=d/%%p.prof </dev/null; done",
	      WRITER);
	ck_assert_uint_eq(count_files("d/*"), 4);
	ck_assert_str_eq(hits_of("d"), "hits=14\n");
	shell("ln -s ../%s d/latest; ln %s d/hard", first_file("d/*.prof"), first_file("d/*-*"));
	ck_assert_str_eq(hits_of("d"), "hits=14\n");
}
END_TEST

/* Containers give the same pids, and a JVM knows its start only to the millisecond. */
START_TEST(jvms_with_one_pid_and_start_count_each)
{
	shell("mkdir hsperfdata_a hsperfdata_b; '%s' -Xperf:save=profile </dev/null;"
	      "'%s' --hsperfdata -o hsperfdata_a/4194999 profile; cp hsperfdata_a/* hsperfdata_b;"
	      "ln -s 4194999 hsperfdata_b/latest",
	      WRITER, COUNTERSTAT);

	const char *samples = output_of(counterstat("--json", "hsperfdata_a", "hsperfdata_b"));

	ck_assert_uint_eq(count_occurrences(samples, "\"state\": \"killed\""), 2);
}
END_TEST

START_TEST(watched_sum_stays_right_when_a_profile_joins_its_region)
{
	capture_streams();
	shell("mkdir d");

	struct child writer =
		start(WRITER, _i ? "-Xperf:dir=d,keep" : "-Xperf:dir=d", "-Xperf:save=d/p");
	struct child watcher = spawn(COUNTERSTAT, "--sum", "--json", "-s", "hits", "d", "1ms");
	const char *line = child_read_line(&watcher);

	ck_assert_int_eq(child_finish(&writer), 0);
	for (int ended = 0; ended < 5; line = child_read_line(&watcher)) {
		assert_contains(line, "\"value\": 7}");
		ended += !count_occurrences(line, "\"running\"");
	}
	kill_and_finish(watcher);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, directory_on_a_disk_gets_one_warning);
	tcase_add_loop_test(tests, failure_to_share_changes_neither_output_nor_status, 0,
			    2 * LENGTH(obstacles));
	/* ThreadSanitizer's runtime writes a file of its own as it starts. */
	if (!UNDER_TSAN)
		tcase_add_test(tests, program_that_may_write_no_file_runs_as_usual);
	tcase_add_test(tests, writer_that_finds_its_tmpfs_full_is_read_by_pid);
	tcase_add_test(tests, attached_reader_follows_a_deleted_file);
	tcase_add_loop_test(tests, writer_with_private_mounts_and_pids_is_read_by_its_outer_pid, 0,
			    2);
	tcase_add_test(tests, reader_in_a_pid_namespace_follows_a_writer_to_its_death);
	tcase_add_test(tests, neither_reading_nor_the_next_writer_removes_a_dead_file);
	tcase_add_test(tests, stranger_with_a_dead_writers_pid_is_neither_shown_nor_signalled);
	tcase_add_test(tests, truncation_kills_the_writer_but_not_a_waiting_request);
	tcase_add_test(tests, region_that_is_damaged_while_it_is_read_gives_errors_only);
	tcase_add_loop_test(tests, control_characters_in_a_damaged_region_never_reach_the_terminal,
			    0, 5);
	tcase_add_loop_test(tests, reader_that_races_the_start_sees_nothing_or_a_whole_region, 0,
			    3);
	tcase_add_loop_test(tests, one_count_is_never_seen_with_two_totals, 0, 2);
	tcase_add_test(tests, child_neither_adds_to_its_parents_file_nor_removes_it);
	tcase_add_test(tests, process_in_several_files_counts_once);
	tcase_add_test(tests, jvms_with_one_pid_and_start_count_each);
	tcase_add_loop_test(tests, watched_sum_stays_right_when_a_profile_joins_its_region, 0, 2);
}
