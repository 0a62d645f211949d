/* Programs that run with the hooks of -finstrument-functions, and the traces that they leave. */
#include "../support/harness.h"
#include "reader/traced.h"
#include "symbols/symbols.h"
#include <glob.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED true
#else
#define IS_SANITIZED false
#endif

#define MS UINT64_C(1000000)

static const char *const compilers[] = {
	"gcc -O2 -finstrument-functions",
	"gcc -O0 -no-pie -finstrument-functions",
	"clang -O2 -finstrument-functions",
	"clang -O2 -finstrument-functions-after-inlining",
};

static const char *program = BUILD_DIR "/tests/trace/programs/calls";
static struct tgpi_snapshot *snapshot;
static const struct tgpi_trace *trace;

static void ignore_warning(void *context, const char *text)
{
	(void)context;
	(void)text;
}

static void take_trace(struct tgp_reader *reader)
{
	struct tgpi_symbols *symbols = tgpi_symbols_new(TGPI_DEBUG_FOLDER, ignore_warning, NULL);
	const struct tgp_snapshot *sample;

	ck_assert_msg(tgp_reader_sample(reader, &sample) == 0, "%s", tgp_reader_error());
	tgpi_snapshot_free(snapshot);
	snapshot = tgpi_reader_close_keeping_latest(reader);
	trace = snapshot->trace;
	ck_assert_int_eq(tgpi_symbols_name_sites(symbols, snapshot), 0);
	tgpi_symbols_free(symbols);
}

/* That of @pid, or with 0 the first. */
static void load_region(long pid)
{
	glob_t files;
	bool found = false;

	ck_assert_int_eq(glob("regions/*", 0, NULL, &files), 0);
	for (size_t i = 0; i < files.gl_pathc && !found; i++) {
		struct tgp_reader *reader;

		ck_assert_int_eq(tgpi_reader_open(files.gl_pathv[i], 0, true, &reader), 0);
		take_trace(reader);
		found = !pid || snapshot->view.pid == pid;
	}
	globfree(&files);
	ck_assert(found);
}

static char *options_with(const char *settings)
{
	mkdir("regions", 0700);
	return format_text("TAGPERF_OPTIONS=-Xperf:dir=regions,keep,%s", settings);
}

/* Return: the number that the program prints, if any. */
static long record(const char *settings, const char *name)
{
	struct outcome outcome = run("env", options_with(settings), program, name);

	ck_assert_msg(outcome.status == 0, "status %d: %s", outcome.status, outcome.err);
	load_region(0);
	return strtol(outcome.out, NULL, 10);
}

static void build(const char *compiler, const char *source, const char *flags)
{
	struct outcome outcome = run(
		"sh", "-c",
		format_text("%s -g -D_GNU_SOURCE -I\"$0/include\" \"$0/tests/trace/programs/%s\" "
			    "-L\"$1\" -Wl,-rpath,\"$1\" -ltagperf-instrument -ltagperf -o built %s",
			    compiler, source, flags),
		SOURCE_DIR, build_path(".libs"));

	ck_assert_msg(outcome.status == 0, "%s", outcome.err);
	program = "./built";
}

/* 0 stands for the program that make has built. */
static void choose_compiler(int index)
{
	if (index)
		build(compilers[index - 1], "calls.c", "");
}

static const char *name_of(uint32_t node)
{
	return trace->sites[trace->nodes[node].site].name;
}

static char *path_of(uint32_t node)
{
	char *path = format_text("%s", name_of(node));

	while ((node = trace->nodes[node].parent) != TGPI_NO_INDEX)
		path = format_text("%s/%s", name_of(node), path);
	return path;
}

/* A line for each node that has calls. */
static char *tree(void)
{
	char *text = format_text("\n");

	for (uint32_t i = 0; i < trace->node_count; i++)
		if (trace->nodes[i].calls)
			text = format_text(
				"%s%s %" PRIu64 "%s%s\n", text, path_of(i), trace->nodes[i].calls,
				trace->nodes[i].flags & TGPI_CALL_OPEN ? " open" : "",
				trace->nodes[i].flags & TGPI_CALL_ABANDONED ? " abandoned" : "");
	return text;
}

static struct tgpi_trace_node sum_of(const char *name)
{
	struct tgpi_trace_node sum = { 0 };

	for (uint32_t i = 0; i < trace->node_count; i++) {
		if (strcmp(name_of(i), name) != 0)
			continue;
		sum.calls += trace->nodes[i].calls;
		sum.total_ns += trace->nodes[i].total_ns;
		sum.self_ns += trace->nodes[i].self_ns;
		sum.flags |= trace->nodes[i].flags;
	}
	return sum;
}

static uint64_t lost(const char *kind)
{
	for (size_t i = 0; i < snapshot->view.loss_count; i++)
		if (strcmp(snapshot->view.losses[i]->name, kind) == 0)
			return snapshot->view.losses[i]->count;
	return 0;
}

static size_t on_timeline(const char *name)
{
	size_t count = 0;

	for (size_t i = 0; i < trace->call_count; i++)
		count += strcmp(name_of(trace->calls[i].node), name) == 0;
	return count;
}

static void assert_timeline_is_ordered(void)
{
	for (size_t i = 1; i < trace->call_count; i++) {
		const struct tgpi_trace_call *call = &trace->calls[i];

		if (call->start_ns < call[-1].start_ns || call->overhead_ns > call->duration_ns ||
		    (call->duration_ns + 1 < trace->shortest_call_ns &&
		     !(call->flags & TGPI_CALL_OPEN)))
			ck_abort_msg("call %zu, of %s, is out of place", i, name_of(call->node));
	}
}

START_TEST(every_call_is_counted_under_its_caller)
{
	choose_compiler(_i);
	record("timeline=1m", "plain");
	assert_matches(tree(), "^main/plain/(inlined/)?leaf 1000$");
	assert_contains(tree(), "\nmain/plain/recurse/recurse/recurse 1\n");
	assert_contains(tree(), "\nmain/plain/with_alloca/with_alloca/leaf 1\n");
	assert_contains(tree(), "\nmain/plain/with_alloca/leaf 1\n");
	assert_lacks(tree(), "abandoned");
	assert_lacks(tree(), "open");
	ck_assert_uint_eq(on_timeline("leaf"), 1002);
	ck_assert_uint_eq(snapshot->view.loss_count, 0);
	ck_assert(!trace->timeline_was_full);
	assert_timeline_is_ordered();
}
END_TEST

START_TEST(counts_equal_those_of_uftrace)
{
	static const char *const names[] = { "main", "leaf", "inlined", "recurse", "with_alloca" };

	build(compilers[0], "calls.c", "");
	ck_assert_int_eq(
		run("uftrace", "record", "--no-libcall", "--no-event", program, "plain").status, 0);

	const char *report = run("uftrace", "report", "-f", "call").out;

	record("timeline=0", "plain");
	for (size_t i = 0; i < sizeof(names) / sizeof(names[0]); i++)
		assert_matches(report, format_text("^ *%" PRIu64 " +%s$", sum_of(names[i]).calls,
						   names[i]));
}
END_TEST

START_TEST(cost_of_the_hooks_is_measured)
{
	record("timeline=1m", "plain");
	ck_assert_uint_gt(trace->inner_overhead_ps, 0);
	ck_assert_uint_gt(trace->outer_overhead_ps, 0);
	ck_assert_str_eq(name_of(trace->calls[0].node), "main");
	ck_assert_uint_gt(trace->calls[0].overhead_ns, 0);
}
END_TEST

START_TEST(calldepth_folds_deeper_calls_into_their_caller)
{
	choose_compiler(_i);
	record("timeline=0,calldepth=3", "plain");
	assert_contains(tree(), "\nmain/plain/recurse 1\nmain/plain/with_alloca 1\n");
	assert_lacks(tree(), "recurse/");
	assert_lacks(tree(), "abandoned");
	ck_assert_uint_eq(snapshot->view.loss_count, 0);
	ck_assert(!trace->has_timeline);
}
END_TEST

START_TEST(calls_past_the_greatest_depth_are_a_counted_loss)
{
	cap_resources(256);
	record("timeline=0", "deep");
	ck_assert_uint_eq(sum_of("recurse").calls, 32768 - 2);
	ck_assert_uint_eq(lost("untraced_calls"), 33000 - (32768 - 2));
	ck_assert_uint_eq(sum_of("recurse").flags, 0);
	ck_assert_str_eq(path_of((uint32_t)trace->node_count - 1), "main/deep/leaf");
}
END_TEST

START_TEST(full_tree_keeps_the_counts_and_adds_no_time_twice)
{
	record("timeline=0,nodes=2", "busy");
	ck_assert_uint_eq(sum_of("recurse").calls, 50000);
	ck_assert_uint_eq(sum_of("recurse").flags, TGPI_CALL_UNPLACED);
	ck_assert_uint_le(sum_of("recurse").total_ns + sum_of("slow").total_ns,
			  sum_of("busy").total_ns);
	ck_assert_uint_eq(trace->node_count, 4);
}
END_TEST

static void assert_thrower_ended_in_time(void)
{
	assert_contains(tree(), "\nmain/jump/leaf 1\n");
	ck_assert_uint_eq(sum_of("thrower").calls, 1);
	ck_assert_uint_ge(sum_of("thrower").self_ns, 19 * MS / 10);
	ck_assert_uint_ge(sum_of("jump").self_ns, 19 * MS);
}

START_TEST(longjmp_ends_the_calls_that_it_skips)
{
	choose_compiler(_i);
	record("timeline=1m", "jump");
	ck_assert_uint_eq(sum_of("thrower").flags, TGPI_CALL_ABANDONED);
#ifdef __x86_64__
	assert_thrower_ended_in_time();
#endif
}
END_TEST

START_TEST(exception_ends_the_calls_that_it_skips)
{
	build(compilers[_i], "calls_throw.cc", "-lstdc++");
	record("timeline=1m", NULL);
	assert_thrower_ended_in_time();
}
END_TEST

#ifdef __x86_64__
START_TEST(jump_that_is_not_seen_is_found_at_the_next_call)
{
	choose_compiler(_i);
	record("timeline=1m", "unseen_jump");
	assert_contains(tree(), "\nmain/unseen_jump/unseen_thrower 3 abandoned\n"
				"main/unseen_jump/large_frame 1\n");
}
END_TEST

START_TEST(calls_of_a_vforked_child_do_not_stay_open)
{
	choose_compiler(_i);
	record("timeline=1m", "vforks");
	assert_contains(tree(),
			"\nmain/vforks/replace_program 1 abandoned\nmain/vforks/large_frame 1\n");
}
END_TEST

START_TEST(tracing_goes_on_after_a_handler_jumps_out_of_a_hook)
{
	choose_compiler(_i);
	record("timeline=64k", "alarms_jump");
	assert_contains(tree(), "\nmain/alarms_jump/large_frame 1\n");
	ck_assert_uint_le(sum_of("leaf").total_ns, sum_of("main").total_ns);
}
END_TEST
#endif

START_TEST(handler_on_its_own_stack_is_a_callee)
{
	choose_compiler(_i);
	record("timeline=1m", "signal_stack");
	assert_contains(tree(), "\nmain/signal_stack/interrupted/handler/leaf 1\n"
				"main/signal_stack/interrupted/recurse 1\n");
	assert_lacks(tree(), "abandoned");
}
END_TEST

START_TEST(handlers_are_traced_or_counted_as_lost)
{
	long alarms = record("timeline=64k", "alarms_return");

	ck_assert_int_eq(sum_of("count_alarm").calls + lost("interrupting_calls"), alarms);
	assert_lacks(tree(), "abandoned");
}
END_TEST

START_TEST(coroutines_keep_their_counts)
{
	choose_compiler(_i);
	record("timeline=1m", "coroutines");
	assert_contains(tree(), "\nmain/coroutines/resume 4\n");
	assert_contains(tree(), "\nmain/coroutines/leaf 1\n");
	ck_assert_uint_eq(sum_of("yield").calls, 3);
	ck_assert_uint_eq(sum_of("yield").flags, TGPI_CALL_ABANDONED);
}
END_TEST

START_TEST(each_thread_has_its_tree_while_there_is_a_timeline)
{
	record("timeline=1m", "threads");
	ck_assert_uint_eq(trace->thread_count, 3);
	ck_assert(trace->threads[0].is_main);
	ck_assert_str_eq(trace->threads[1].name, "first");
	ck_assert_str_eq(trace->threads[2].name, "second");
	ck_assert_int_ne(trace->threads[1].tid, trace->threads[2].tid);
	ck_assert_uint_eq(count_occurrences(tree(), "\nworker/leaf 1\n"), 2);
	assert_lacks(tree(), "open");
}
END_TEST

START_TEST(threads_share_a_tree_without_a_timeline)
{
	record("timeline=0", "threads");
	ck_assert_uint_eq(trace->thread_count, 2);
	ck_assert_int_eq(trace->threads[1].tid, 0);
	assert_contains(tree(), "\nworker/leaf 2\n");
}
END_TEST

START_TEST(open_calls_carry_over_into_a_forked_child)
{
	load_region(record("timeline=1m", "forks"));
	ck_assert_str_eq(tree(), "\nmain 1\nmain/forks 1\nmain/forks/leaf 1\n");
	ck_assert_uint_eq(trace->call_count, 3);
	ck_assert_uint_eq(trace->calls[0].start_ns, 0);
	ck_assert_str_eq(name_of(trace->calls[0].node), "main");
}
END_TEST

START_TEST(library_in_the_place_of_a_closed_one_has_its_own_names)
{
	const char *calls = program;

	build(compilers[0], "calls_plugin.c", "-shared -fPIC -DNAME=from_one && mv built one.so");
	build(compilers[0], "calls_plugin.c", "-shared -fPIC -DNAME=from_two && mv built two.so");
	ck_assert_int_eq(
		run("env", options_with("timeline=0"), calls, "plugins", "./one.so", "./two.so")
			.status,
		0);
	load_region(0);
	assert_contains(tree(), "\nmain/plugins/plugin/from_one 1\n");
	assert_contains(tree(), "\nmain/plugins/plugin/from_two 1\n");
	ck_assert_uint_eq(trace->module_count, 3);
	assert_matches(trace->modules[2].path, "^/.*/two.so$");
	assert_matches(trace->modules[2].build_id, "^[0-9a-f]{16,}$");
}
END_TEST

START_TEST(allocator_may_be_traced)
{
	build(compilers[_i], "calls_malloc.c", "");
	record("timeline=1m", NULL);
	assert_contains(tree(), "\nmain/malloc 1\n");
	ck_assert_uint_eq(snapshot->view.loss_count, 0);
}
END_TEST

START_TEST(scopes_stand_among_functions_and_keep_their_own_tree)
{
	choose_compiler(_i);
	record("timeline=1m", "scopes");
	ck_assert_str_eq(tree(), "\nmain 1\nmain/scopes 1\nmain/scopes/begin_phase 1\n"
				 "main/scopes/phase 1\nmain/scopes/phase/in_scope 1\n"
				 "main/scopes/phase/in_scope/inner 1\n"
				 "main/scopes/phase/in_scope/inner/leaf 1\n"
				 "main/scopes/end_phase 1\nmain/scopes/leaf 1\n");

	const struct tgp_node *const *nodes = snapshot->view.nodes;

	ck_assert_uint_eq(snapshot->view.node_count, 2);
	ck_assert_ptr_eq(nodes[1]->parent, nodes[0]);
	ck_assert_uint_eq(nodes[1]->times.self_ns, nodes[1]->times.total_ns);
}
END_TEST

START_TEST(process_that_is_not_traced_gives_its_scopes)
{
	build("gcc -Wl,--as-needed", "calls.c", "");
	record("depth=8", "scopes");
	ck_assert_str_eq(tree(), "\nphase 1\nphase/inner 1\n");
	ck_assert_str_eq(trace->sites[trace->nodes[0].site].label, "one");
	ck_assert_int_eq(trace->threads[0].tid, snapshot->view.pid);
}
END_TEST

START_TEST(full_timeline_keeps_the_longest_calls_and_says_so)
{
	record("timeline=16k", "busy");
	ck_assert(trace->timeline_was_full);
	ck_assert_uint_gt(trace->shortest_call_ns, 0);
	ck_assert_uint_le(trace->call_count, (16 + 4) * 1024 / 32);
	ck_assert_uint_eq(on_timeline("slow"), 1);
	ck_assert_uint_eq(sum_of("recurse").calls, 50000);
	assert_timeline_is_ordered();
}
END_TEST

START_TEST(shortest_filters_the_timeline_alone)
{
	record("timeline=1m,shortest=10ms", "busy");
	ck_assert(!trace->timeline_was_full);
	ck_assert_uint_eq(trace->shortest_call_ns, 10 * MS);
	ck_assert_uint_eq(on_timeline("slow"), 1);
	ck_assert_uint_lt(on_timeline("recurse"), 1000);
	ck_assert_uint_eq(sum_of("recurse").calls, 50000);
}
END_TEST

static void assert_endless_so_far(void)
{
	assert_contains(tree(), "\nmain 1 open\nmain/endless 1 open\nmain/endless/slow 1\n");
	ck_assert_uint_eq(trace->calls[0].flags, TGPI_CALL_OPEN);
	ck_assert_uint_ge(trace->calls[0].duration_ns, 19 * MS);
	ck_assert_uint_eq(on_timeline("slow"), 1);
	assert_timeline_is_ordered();
}

START_TEST(trace_can_be_read_while_it_is_written_and_after_a_kill)
{
	struct child child = spawn("env", options_with("timeline=64k"), program, "endless");

	ck_assert_str_eq(child_read_line(&child), "running");
	for (int i = 0; i < 10; i++) {
		struct tgp_reader *reader;

		ck_assert_int_eq(tgpi_reader_attach(child.pid, true, &reader), 0);
		take_trace(reader);
		assert_endless_so_far();
	}
	kill(child.pid, SIGKILL);
	child_finish(&child);
	load_region(0);
	assert_endless_so_far();
}
END_TEST

START_TEST(saved_profile_has_the_trace)
{
	struct tgp_reader *reader;

	run("env", "TAGPERF_OPTIONS=-Xperf:save=own.tgp", program, "plain");
	ck_assert_int_eq(tgpi_reader_open("own.tgp", 0, true, &reader), 0);
	take_trace(reader);
	ck_assert_uint_eq(sum_of("leaf").calls, 1002);
}
END_TEST

START_TEST(bad_setting_is_named)
{
	static const char *const settings[] = { "timeline=1k",	  "timeline=1g", "shortest=5",
						"shortest=9999s", "calldepth=0", "nodes=8000001" };

	for (size_t i = 0; i < sizeof(settings) / sizeof(settings[0]); i++)
		assert_contains(
			run("env", options_with(settings[i]), program).err,
			format_text("%.*s must be", (int)strcspn(settings[i], "="), settings[i]));
}
END_TEST

static void add_unsanitized_tests(TCase *tests, int compiler_count, int builds)
{
	tcase_add_loop_test(tests, exception_ends_the_calls_that_it_skips, 0, compiler_count);
	tcase_add_loop_test(tests, allocator_may_be_traced, 0, compiler_count);
	tcase_add_loop_test(tests, coroutines_keep_their_counts, 0, builds);
	tcase_add_loop_test(tests, handler_on_its_own_stack_is_a_callee, 0, builds);
	tcase_add_test(tests, library_in_the_place_of_a_closed_one_has_its_own_names);
	tcase_add_test(tests, process_that_is_not_traced_gives_its_scopes);
	tcase_add_test(tests, calls_past_the_greatest_depth_are_a_counted_loss);
#ifdef __x86_64__
	tcase_add_loop_test(tests, jump_that_is_not_seen_is_found_at_the_next_call, 0, builds);
	tcase_add_loop_test(tests, calls_of_a_vforked_child_do_not_stay_open, 0, builds);
	tcase_add_loop_test(tests, tracing_goes_on_after_a_handler_jumps_out_of_a_hook, 0, builds);
#endif
}

void add_tests(TCase *tests)
{
	bool is_all = getenv("TAGPERF_TEST_ALL") && !IS_SANITIZED;
	int compiler_count = is_all ? (int)(sizeof(compilers) / sizeof(compilers[0])) : 1;
	int builds = is_all ? 1 + compiler_count : 1;

	if (IS_SANITIZED)
		puts("SKIP: programs without the sanitizer, and cases that it cannot follow");
	else
		add_unsanitized_tests(tests, compiler_count, builds);
	tcase_add_loop_test(tests, every_call_is_counted_under_its_caller, 0, builds);
	tcase_add_loop_test(tests, calldepth_folds_deeper_calls_into_their_caller, 0, builds);
	tcase_add_loop_test(tests, longjmp_ends_the_calls_that_it_skips, 0, builds);
	tcase_add_loop_test(tests, scopes_stand_among_functions_and_keep_their_own_tree, 0, builds);
	if (is_all)
		tcase_add_test(tests, counts_equal_those_of_uftrace);
	tcase_add_test(tests, cost_of_the_hooks_is_measured);
	tcase_add_test(tests, full_tree_keeps_the_counts_and_adds_no_time_twice);
	tcase_add_test(tests, handlers_are_traced_or_counted_as_lost);
	tcase_add_test(tests, each_thread_has_its_tree_while_there_is_a_timeline);
	tcase_add_test(tests, threads_share_a_tree_without_a_timeline);
	tcase_add_test(tests, open_calls_carry_over_into_a_forked_child);
	tcase_add_test(tests, full_timeline_keeps_the_longest_calls_and_says_so);
	tcase_add_test(tests, shortest_filters_the_timeline_alone);
	tcase_add_test(tests, trace_can_be_read_while_it_is_written_and_after_a_kill);
	tcase_add_test(tests, saved_profile_has_the_trace);
	tcase_add_test(tests, bad_setting_is_named);
}
