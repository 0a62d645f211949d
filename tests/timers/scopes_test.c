#include "../support/own_counters.h"

#include <signal.h>
#include <string.h>
#include <sys/time.h>

/* Each time is converted from ticks on its own, and so is rounded on its own. */
#define assert_same_time(a, b) ck_assert_uint_le((a) > (b) ? (a) - (b) : (b) - (a), 8)

static void work(unsigned int ms)
{
	PERF_COUNTER_SCOPE("work");
	spend_ms(ms);
}

START_TEST(scope_gives_count_total_self_and_max)
{
	uint64_t start = monotonic_ns();

	{
		PERF_COUNTER_SCOPE("outer");
		spend_ms(2);
		work(1);
		work(5);
	}

	uint64_t wall = monotonic_ns() - start;
	const struct tgp_snapshot *snapshot = take_snapshot();
	struct tgp_times outer = tgp_snapshot_find(snapshot, "outer")->times;
	struct tgp_times inner = tgp_snapshot_find(snapshot, "work")->times;

	ck_assert_uint_eq(outer.count, 1);
	ck_assert_uint_eq(inner.count, 2);
	ck_assert_uint_ge(inner.max_ns, 5 * NS_PER_MS);
	ck_assert_uint_ge(inner.total_ns, inner.max_ns + NS_PER_MS);
	ck_assert_uint_eq(inner.self_ns, inner.total_ns);
	ck_assert_uint_ge(outer.self_ns, 2 * NS_PER_MS);
	assert_same_time(outer.total_ns, outer.self_ns + inner.total_ns);
	ck_assert_uint_le(outer.total_ns, wall + wall / 1000);
	ck_assert_uint_eq(outer.open + inner.open, 0);
}
END_TEST

static int return_early(int value)
{
	PERF_COUNTER_SCOPE();
	if (value % 2)
		return 1;
	/* clang-format off */
	PERF_COUNTER_SCOPE("one"); PERF_COUNTER_SCOPE("two");
	/* clang-format on */
	return 0;
}

START_TEST(unnamed_scope_is_named_after_file_and_function)
{
	for (int i = 0; i < 5; i++)
		return_early(i);
	ck_assert_str_eq(tree_now(), "scopes_test.return_early:5(one:3(two:3))");
	ck_assert_uint_eq(entry_now("one").abandoned, 0);
}
END_TEST

static void recurse(unsigned int depth, unsigned int ms)
{
	PERF_COUNTER_SCOPE("recurse");
	if (depth > 1)
		recurse(depth - 1, ms);
	else
		spend_ms(ms);
}

START_TEST(recursion_adds_to_the_total_once)
{
	recurse(100, 3);

	const struct tgp_snapshot *snapshot = take_snapshot();
	const struct tgp_entry *entry = tgp_snapshot_find(snapshot, "recurse");

	ck_assert_uint_eq(entry->times.count, 100);
	ck_assert_uint_eq(entry->abandoned, 0);
	ck_assert_uint_ge(entry->times.total_ns, 3 * NS_PER_MS);
	ck_assert_uint_eq(entry->times.total_ns, snapshot->nodes[0]->times.total_ns);
	ck_assert_uint_eq(entry->times.self_ns, entry->times.total_ns);
}
END_TEST

START_TEST(calls_beyond_the_depth_limit_are_counted)
{
	cap_resources(64);
	recurse(1024, 0);
	ck_assert_uint_eq(entry_now("recurse").untimed, 0);
	recurse(3000, 1);
	ck_assert_uint_eq(entry_now("recurse").times.count, 4024);
	ck_assert_uint_eq(entry_now("recurse").untimed, 3000 - 1024);
	ck_assert_uint_ge(entry_now("recurse").times.total_ns, NS_PER_MS);
}
END_TEST

START_TEST(depth_option_reaches_a_thread_with_open_scopes)
{
	char program[] = "test", option[] = "-Xperf:depth=3";
	char *argv[] = { program, option, NULL };
	int argc = 2;

	PERF_COUNTER_SCOPE("main");
	ck_assert_int_eq(tgp_init(&argc, argv, 0), 0);
	recurse(10, 0);
	ck_assert_str_eq(tree_now(), "main:1(recurse:1(recurse:1))");
	ck_assert_uint_eq(entry_now("recurse").untimed, 8);
}
END_TEST

START_TEST(lower_depth_holds_for_paths_that_were_taken_before)
{
	recurse(6, 0);
	ck_assert_int_eq(tgp_options_apply((const char *[]){ "-Xperf:depth=2" }, 1, NULL, 0, NULL),
			 0);
	recurse(6, 0);
	ck_assert_uint_eq(entry_now("recurse").untimed, 4);
}
END_TEST

START_TEST(same_call_under_another_parent_has_its_own_node)
{
	for (int i = 0; i < 3; i++) {
		{
			PERF_COUNTER_SCOPE("first");
			recurse(2, 0);
		}
		PERF_COUNTER_SCOPE("second");
		recurse(2, 0);
		tgp_scope_end(tgp_scope_begin(NULL, NULL));
		PERF_COUNTER_SCOPE("not a name");
	}
	ck_assert_str_eq(tree_now(),
			 "first:3(recurse:3(recurse:3)) second:3(recurse:3(recurse:3))");
}
END_TEST

static void branch(unsigned int depth)
{
	if (!depth)
		return;
	{
		PERF_COUNTER_SCOPE("left");
		branch(depth - 1);
	}
	PERF_COUNTER_SCOPE("right");
	branch(depth - 1);
}

START_TEST(timers_stay_exact_when_the_tree_is_full)
{
	cap_resources(256);
	{
		PERF_COUNTER_SCOPE("parse");
		branch(18);
		work(2);
	}

	const struct tgp_snapshot *snapshot = take_snapshot();
	const struct tgp_entry *left = tgp_snapshot_find(snapshot, "left");
	uint64_t all_self = 0;

	ck_assert_uint_le(snapshot->node_count, 262144 + 3);
	ck_assert(snapshot->nodes[snapshot->node_count - 1]->unplaced);
	ck_assert_uint_eq(left->times.count, (1 << 18) - 1);
	ck_assert_uint_eq(left->untimed, 0);
	ck_assert_uint_ge(tgp_snapshot_find(snapshot, "work")->times.total_ns, 2 * NS_PER_MS);
	for (size_t i = 0; i < snapshot->entry_count; i++) {
		all_self += snapshot->entries[i]->times.self_ns;
		ck_assert_uint_le(snapshot->entries[i]->times.total_ns,
				  snapshot->nodes[0]->times.total_ns);
	}
	assert_same_time(all_self, snapshot->nodes[0]->times.total_ns);
}
END_TEST

static void compile(const char *script)
{
	PERF_COUNTER_SCOPE_LABEL("compile", script);
	work(0);
}

START_TEST(labels_split_the_tree_but_not_the_timer)
{
	char reused[] = "a.js";

	compile(reused);
	reused[0] = 'b';
	compile(reused);
	compile("a.js");
	compile(NULL);
	ck_assert_str_eq(tree_now(),
			 "compile[a.js]:2(work:2) compile[b.js]:1(work:1) compile:1(work:1)");
	ck_assert_uint_eq(entry_now("compile").times.count, 4);
}
END_TEST

START_TEST(long_label_is_cut_visibly)
{
	compile(format_text("%0255d", 1));
	compile(format_text("%0256d", 1));

	const struct tgp_snapshot *snapshot = take_snapshot();

	ck_assert_str_eq(snapshot->nodes[0]->label, format_text("%0255d", 1));
	ck_assert_str_eq(snapshot->nodes[2]->label, format_text("%0252d...", 0));
}
END_TEST

START_TEST(labels_beyond_the_limit_are_dropped_and_counted)
{
	char label[16];

	cap_resources(128);
	for (int i = 0; i < 65536 + 7; i++) {
		snprintf(label, sizeof(label), "%d", i);
		compile(label);
	}
	ck_assert_uint_eq(entry_now("compile").times.count, 65536 + 7);
	ck_assert_uint_eq(loss_now("dropped_labels"), 7);
}
END_TEST

NOINLINE static uint64_t begin_request(void)
{
	return PERF_SCOPE_BEGIN("request");
}

START_TEST(explicit_scope_outlives_its_function)
{
	struct tgp_timer *timer = NULL;
	uint64_t request = begin_request();

	ck_assert_int_eq(tgp_timer_register("made.at_run_time", "A timer", &timer), 0);
	tgp_scope_end(tgp_scope_begin(timer, "x"));
	work(0);
	tgp_scope_end(request);
	tgp_scope_end(tgp_scope_begin(NULL, NULL));
	ck_assert_str_eq(tree_now(), "request:1(made.at_run_time[x]:1 work:1)");
	ck_assert_uint_eq(entry_now("request").abandoned, 0);
}
END_TEST

static uint64_t foreign_token;

static void end_foreign_token(void)
{
	PERF_COUNTER_SCOPE("bystander");
	tgp_scope_end(foreign_token);
}

START_TEST(stale_and_foreign_tokens_do_nothing)
{
	uint64_t stale = begin_request();

	tgp_scope_end(stale);
	foreign_token = begin_request();
	tgp_scope_end(stale);
	run_threads(1, end_foreign_token);
	ck_assert_uint_eq(entry_now("request").times.open, 1);
	ck_assert_uint_eq(entry_now("bystander").abandoned, 0);
}
END_TEST

START_TEST(open_scopes_are_included)
{
	PERF_COUNTER_SCOPE("outer");
	work(2);
	PERF_COUNTER_SCOPE("inner");
	spend_ms(3);

	const struct tgp_snapshot *snapshot = take_snapshot();
	struct tgp_times outer = tgp_snapshot_find(snapshot, "outer")->times;
	struct tgp_times inner = tgp_snapshot_find(snapshot, "inner")->times;
	struct tgp_times ended = tgp_snapshot_find(snapshot, "work")->times;

	ck_assert_uint_eq(outer.count, 1);
	ck_assert_uint_eq(outer.open, 1);
	ck_assert_uint_ge(inner.total_ns, 3 * NS_PER_MS);
	assert_same_time(outer.total_ns, outer.self_ns + inner.total_ns + ended.total_ns);
}
END_TEST

static void serve(void)
{
	PERF_COUNTER_SCOPE("serve");
	for (int i = 0; i < 20000; i++)
		recurse(3, 0);
}

START_TEST(threads_merge_into_one_tree_with_main_first)
{
	run_threads(6, serve);
	work(0);
	run_threads(2, serve);
	assert_contains(tree_now(), "serve:8(recurse:160000(recurse:160000(recurse:160000)))");
	assert_matches(tree_now(), "^work:1 ");
}
END_TEST

static volatile sig_atomic_t handled;

static void on_alarm(int number)
{
	PERF_COUNTER_SCOPE("either");
	(void)number;
	handled = handled + 1;
}

START_TEST(scopes_in_signal_handlers_are_all_counted)
{
	struct itimerval often = { { 0, 50 }, { 0, 50 } };
	uint64_t calls = 0;

	on_alarm(0);
	signal(SIGALRM, on_alarm);
	setitimer(ITIMER_REAL, &often, NULL);
	for (; handled < 2000; calls++) {
		PERF_COUNTER_SCOPE("either");
	}
	signal(SIGALRM, SIG_IGN);
	ck_assert_uint_eq(entry_now("either").times.count, calls + (uint64_t)handled);
	ck_assert_uint_eq(entry_now("either").abandoned, 0);
	ck_assert_uint_eq(entry_now("either").times.open, 0);
}
END_TEST

START_TEST(startup_scope_logs_as_the_jvm_does)
{
	capture_streams();
	{
		PERF_STARTUP_SCOPE("Create VM");
		ck_assert_int_eq(tgp_log_configure("startuptime::tags"), 0);
		PERF_STARTUP_SCOPE_LABEL("js.compile", "100% \n.js");
		spend_ms(10);
	}
	assert_matches(captured_stdout(),
		       "^\\[startuptime] js.compile 100% \\\\x0a.js, [0-9]+\\.[0-9]{7} secs\n"
		       "\\[startuptime] Create VM, [0-9]+\\.[0-9]{7} secs$");
	assert_lacks(captured_stdout(), " 0.00");
	ck_assert_str_eq(tree_now(), "Create_VM:1(js.compile[100% \n.js]:1)");
}
END_TEST

START_TEST(log_scope_takes_any_tags_and_level)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure("gc+phases=debug::level"), 0);
	{
		PERF_LOG_SCOPE(TGP_LEVEL_DEBUG, "gc+phases", "Marking...");
		PERF_LOG_SCOPE(TGP_LEVEL_TRACE, "gc+phases", "Roots");
	}
	assert_matches(captured_stdout(), "^\\[debug] Marking\\.\\.\\., [0-9.]+ secs$");
	assert_lacks(captured_stdout(), "Roots");
	ck_assert_str_eq(tree_now(), "Marking___:1(Roots:1)");
}
END_TEST

START_TEST(titles_in_other_scripts_stay_apart)
{
	PERF_STARTUP_SCOPE("\xe5\x88\x9d");
	PERF_STARTUP_SCOPE("\xe8\xaa\xad");
	ck_assert_uint_eq(take_snapshot()->entry_count, 2);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, titles_in_other_scripts_stay_apart);
	tcase_add_test(tests, scope_gives_count_total_self_and_max);
	tcase_add_test(tests, unnamed_scope_is_named_after_file_and_function);
	tcase_add_test(tests, recursion_adds_to_the_total_once);
	tcase_add_test(tests, calls_beyond_the_depth_limit_are_counted);
	tcase_add_test(tests, depth_option_reaches_a_thread_with_open_scopes);
	tcase_add_test(tests, lower_depth_holds_for_paths_that_were_taken_before);
	tcase_add_test(tests, same_call_under_another_parent_has_its_own_node);
	tcase_add_test(tests, timers_stay_exact_when_the_tree_is_full);
	tcase_add_test(tests, labels_split_the_tree_but_not_the_timer);
	tcase_add_test(tests, long_label_is_cut_visibly);
	tcase_add_test(tests, labels_beyond_the_limit_are_dropped_and_counted);
	tcase_add_test(tests, explicit_scope_outlives_its_function);
	tcase_add_test(tests, stale_and_foreign_tokens_do_nothing);
	tcase_add_test(tests, open_scopes_are_included);
	tcase_add_test(tests, threads_merge_into_one_tree_with_main_first);
	tcase_add_test(tests, scopes_in_signal_handlers_are_all_counted);
	tcase_add_test(tests, startup_scope_logs_as_the_jvm_does);
	tcase_add_test(tests, log_scope_takes_any_tags_and_level);
}
