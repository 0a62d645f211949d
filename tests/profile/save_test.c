#include "../support/own_counters.h"
#include "../support/shorthands.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <tagperf/reader.h>
#include <unistd.h>

#define HOST build_path("tests/runtime/host")

static struct tgp_reader *reader;

static const struct tgp_snapshot *load(const char *path, size_t index)
{
	const struct tgp_snapshot *snapshot;

	tgp_reader_close(reader);
	ck_assert_msg(tgp_reader_open(path, index, &reader) == 0, "%s", tgp_reader_error());
	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
	return snapshot;
}

static size_t count_files(const char *pattern)
{
	glob_t found = { 0 };
	size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;

	globfree(&found);
	return count;
}

static void exit_elsewhere_inside_a_scope(void)
{
	apply("-Xperf:save=p");
	tgp_milestone("ready");
	PERF_COUNTER_SCOPE("leaving");
	ck_assert_int_eq(mkdir("elsewhere", 0700) | chdir("elsewhere"), 0);
	exit(3);
}

START_TEST(profile_is_written_at_exit_where_it_was_named)
{
	ck_assert_int_eq(run_function(exit_elsewhere_inside_a_scope).status, 3);

	const struct tgp_snapshot *saved = load("p", 0);

	ck_assert_int_eq(saved->state, TGP_STATE_EXITED);
	ck_assert_str_eq(saved->milestones[0]->name, "ready");
	ck_assert_str_eq(saved->threads[0]->calls[0]->node->timer->name, "leaving");
	ck_assert_uint_eq(count_files("elsewhere/*") + count_files(".tagperf*"), 0);
}
END_TEST

START_TEST(next_run_replaces_the_profile_and_destructors_are_in_it)
{
	setenv("TAGPERF_OPTIONS", "-Xperf:save=p", 1);
	for (int i = 0; i < 2; i++) {
		struct child host = spawn(HOST, "-Xperf:save=./p");

		ck_assert_int_eq(child_finish(&host), 0);
		ck_assert_int_eq(load("p", 0)->pid, host.pid);
		ck_assert_str_eq(load("p", 0)->program, "host");
		ck_assert_uint_eq(tgp_reader_find(reader, "steps")->counter, 3);
	}
	ck_assert_uint_eq(count_files("p*"), 1);
}
END_TEST

START_TEST(histograms_are_saved)
{
	ck_assert_int_eq(run(HOST, "-Xperf:histogram=*,save=p").status, 0);

	const struct tgp_histogram *histogram = load("p", 0)->nodes[0]->timer->histogram;

	ck_assert_uint_eq(histogram->count, 2);
	ck_assert_uint_ge(histogram->p99_ns, histogram->buckets[0].lower_ns);
}
END_TEST

#ifdef HAVE_YAML
START_TEST(yaml_has_a_key_for_it)
{
	write_file("c.yaml", "version: 1\nperf:\n  save: a,B\n");
	assert_contains(run(build_path("counterstat"), "--check-config", "c.yaml").out,
			"-Xperf:save=\"a,B\"");
}
END_TEST
#endif

static void count_once(void)
{
	PERF_COUNTER_INC("child");
}

static void do_nothing(void)
{
}

static pid_t run_child(struct child child)
{
	ck_assert_int_eq(child_finish(&child), 0);
	return child.pid;
}

START_TEST(children_write_files_of_their_own)
{
	const char *option = _i ? "-Xperf:save=p.%p" : "-Xperf:save=p";

	apply(option);
	setenv("TAGPERF_OPTIONS", option, 1);

	pid_t forked = run_child(spawn_function(count_once)), executed = run_child(spawn(HOST));

	run_child(spawn_function(do_nothing));
	ck_assert_int_eq(load(format_text("p.%d", forked), 0)->pid, forked);
	ck_assert_int_eq(load(format_text("p.%d", executed), 0)->pid, executed);
	ck_assert_uint_eq(count_files("p*"), 2);
	apply("-Xperf:save=/dev/null");
}
END_TEST

START_TEST(place_that_cannot_work_is_refused_at_once)
{
	struct outcome missing = run(HOST, "-Xperf:save=missing/p");

	ck_assert_int_eq(missing.status, 1);
	assert_contains(missing.err, "does not exist");
	assert_contains(run(HOST, "-Xperf:save=.").err, "not a directory");
}
END_TEST

static void exceed_the_file_size_limit(void)
{
	apply("-Xperf:save=p");
	PERF_STRING_SET("long", format_text("%4000d", 0));
	ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 2000, 2000 }), 0);
}

START_TEST(failure_warns_and_keeps_the_old_file)
{
	write_file("p", "old");

	struct outcome ended = run_function(exceed_the_file_size_limit);

	ck_assert_int_eq(ended.status, 0);
	assert_matches(ended.err, "Cannot save the profile .*File too large");
	ck_assert_str_eq(read_file("p"), "old");
	ck_assert_uint_eq(count_files(".tagperf*"), 0);
}
END_TEST

static void count_and_pause(void)
{
	count_once();
	pause_for_test();
}

START_TEST(counterstat_saves_several_targets_in_one_profile)
{
	struct child live = spawn_function(count_and_pause);

	child_read_line(&live);
	run(HOST, "-Xperf:save=ended");
	ck_assert_int_eq(run(build_path("counterstat"), "--save", "both",
			     format_text("%d", live.pid), "ended")
				 .status,
			 0);
	ck_assert_int_eq(load("both", 0)->state, TGP_STATE_SAVED);
	ck_assert_uint_eq(tgp_reader_find(reader, "child")->counter, 1);
	ck_assert_int_eq(load("both", 1)->state, TGP_STATE_EXITED);
	child_finish(&live);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, profile_is_written_at_exit_where_it_was_named);
	tcase_add_test(tests, next_run_replaces_the_profile_and_destructors_are_in_it);
	tcase_add_test(tests, histograms_are_saved);
#ifdef HAVE_YAML
	tcase_add_test(tests, yaml_has_a_key_for_it);
#endif
	tcase_add_loop_test(tests, children_write_files_of_their_own, 0, 2);
	tcase_add_test(tests, place_that_cannot_work_is_refused_at_once);
	tcase_add_test(tests, failure_warns_and_keeps_the_old_file);
	tcase_add_test(tests, counterstat_saves_several_targets_in_one_profile);
}
