#include "../support/own_counters.h"

#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#define counterstat(...) run(build_path("counterstat"), __VA_ARGS__)

static struct child target;

static void use_a_scope(void)
{
	PERF_COUNTER_SCOPE("brief");
}

static void hang_in_a_worker(void)
{
	prctl(PR_SET_NAME, "load\033er\n");
	PERF_COUNTER_SCOPE_LABEL("class.load", "Main\033");
	spend_ms(2);
	pause_for_test();
}

static void hang(void)
{
	PERF_COUNTER_SCOPE("start");
	run_threads(2, use_a_scope);
	PERF_COUNTER_SCOPE("wait");
	run_threads(1, hang_in_a_worker);
}

static const char *start_target(void)
{
	target = spawn_function(hang);
	ck_assert_pstr_eq(child_read_line(&target), "paused");
	return format_text("%d", target.pid);
}

START_TEST(stacks_show_where_each_live_thread_hangs)
{
	const char *pid = start_target(), *shown = counterstat("--stacks", pid).out;

	assert_matches(
		shown,
		format_text("^Thread %s \"[^\"]+\" \\(main\\):\n.*s  start\n.*s    wait$", pid));
	assert_matches(shown, "\"load\\\\x1ber\\\\x0a\":\n.*s  class.load \\[Main\\\\x1b\\]$");
	ck_assert_uint_eq(count_occurrences(shown, "Thread"), 2);
	counterstat("--save", "p", pid);
	assert_contains(counterstat("--stacks", "p").out, "\"load\\x1ber");
	assert_matches(counterstat("--tree", pid).out, "^ +1 .*s    wait  \\(1 still open\\)$");
	child_finish(&target);
}
END_TEST

START_TEST(killed_process_shows_where_it_was)
{
	struct child watcher = spawn(build_path("counterstat"), "--stacks", start_target(), "10ms");
	const char *line;

	child_read_line(&watcher);
	kill(target.pid, SIGKILL);
	child_finish(&target);
	while (!strstr(child_read_line(&watcher), "killed"))
		continue;
	while ((line = child_read_line(&watcher)) && !strstr(line, "class.load"))
		continue;
	ck_assert_ptr_nonnull(line);
	ck_assert_int_eq(child_finish(&watcher), 0);
}
END_TEST

START_TEST(json_gains_threads_and_the_tree)
{
	const char *pid = start_target(), *name, *label, *root;
	json_t *shown = json_loads(counterstat("--stacks", "--json", "--tree", pid).out, 0, NULL);
	json_int_t tid, elapsed;
	int is_main;

	ck_assert_int_eq(json_unpack(shown, "{s{} s[{sI sb} {ss s[{ss sI}!]}!] s[{ss}]}",
				     "counters", "threads", "tid", &tid, "main", &is_main, "name",
				     &name, "scopes", "label", &label, "elapsed_ns", &elapsed,
				     "call_tree", "name", &root),
			 0);
	ck_assert(is_main && tid == target.pid);
	ck_assert_str_eq(name, "load\033er\n");
	ck_assert_str_eq(label, "Main\033");
	ck_assert_int_ge(elapsed, NS_PER_MS);
	ck_assert_str_eq(root, "start");
	json_decref(shown);
	assert_lacks(counterstat("--json", "--tree", pid).out, "\"threads\"");
	ck_assert_int_eq(counterstat("--stacks", "--csv", pid).status, 2);
	ck_assert_int_eq(counterstat("--stacks", "--json", "--sum", pid).status, 2);
	ck_assert_int_eq(counterstat("--stacks", "--json").status, 2);
	child_finish(&target);
}
END_TEST

START_TEST(own_snapshot_follows_a_stack_as_it_grows)
{
	uint64_t mark = tgp_scope_mark();

	for (size_t depth = 1; depth <= 40; depth++) {
		(void)PERF_SCOPE_BEGIN("again");

		const struct tgp_snapshot *snapshot = take_snapshot();

		ck_assert_uint_eq(snapshot->thread_count, 1);
		ck_assert_uint_eq(snapshot->threads[0]->call_count, depth);
		ck_assert_ptr_eq(snapshot->threads[0]->calls[depth - 1]->node,
				 snapshot->nodes[depth - 1]);
	}
	tgp_scope_unwind(mark);
	ck_assert_uint_eq(take_snapshot()->threads[0]->call_count, 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, stacks_show_where_each_live_thread_hangs);
	tcase_add_test(tests, killed_process_shows_where_it_was);
	tcase_add_test(tests, json_gains_threads_and_the_tree);
	tcase_add_test(tests, own_snapshot_follows_a_stack_as_it_grows);
}
