/* Phases: their names, their timers, and their place in a trace. */
#include "posting.h"

#include <setjmp.h>
#include <stdlib.h>

#define NAMES 200
#define ROUNDING_NS 1000

static struct tgp_compilation compilation;

static void start_compilation(void)
{
	compilation = tgp_compilation_make(7, "f", "jit");
}

static struct tgp_phase *phase_named(const char *name)
{
	struct tgp_phase *phase = NULL;

	ck_assert_int_eq(tgp_phase_register(name, &phase), 0);
	return phase;
}

static void run_phase(const char *name)
{
	PERF_PHASE_SCOPE(&compilation, phase_named(name), 1);
}

static struct tgp_times times_in(const struct tgp_snapshot *snapshot, const char *name)
{
	const struct tgp_entry *entry = tgp_snapshot_find(snapshot, name);

	ck_assert_msg(entry, "no timer %s", name);
	return entry->times;
}

static size_t phases_called_once(void)
{
	const struct tgp_snapshot *snapshot = take_snapshot();
	size_t count = 0;

	for (size_t i = 0; i < snapshot->entry_count; i++)
		count += strncmp(snapshot->entries[i]->name, "compiler.phase.", 15) == 0 &&
			 snapshot->entries[i]->times.count == 1;
	return count;
}

START_TEST(different_names_never_share_a_timer)
{
	const char *names[] = { "Iter GVN 1",
				"Iter_GVN_1",
				"Iter-GVN.1",
				"\xe8\xa7\xa3",
				"\xe6\x9e\x90",
				"\n",
				format_text("%01022da", 0),
				format_text("%01022db", 0) };

	for (size_t i = 0; i < LENGTH(names); i++)
		run_phase(names[i]);
	ck_assert_uint_eq(phases_called_once(), LENGTH(names));
	ck_assert_str_eq(entry_now("compiler.phase.Iter_GVN_1").description, "Iter GVN 1");
	ck_assert_ptr_eq(TGP_PHASE("Iter GVN 1"), phase_named("Iter GVN 1"));
}
END_TEST

START_TEST(bad_name_is_refused_with_its_cause)
{
	capture_streams();
	ck_assert_int_eq(tgp_phase_register(NULL, NULL), -EINVAL);
	ck_assert_int_eq(tgp_phase_register(format_text("%01024d", 0), NULL), -E2BIG);
	PERF_COUNTER_INC("compiler.phase.taken");
	ck_assert_int_eq(tgp_phase_register("taken", NULL), -EEXIST);
	{
		PERF_PHASE_SCOPE(&compilation, TGP_PHASE(""), 0);
		PERF_PHASE_SCOPE(&compilation, NULL, 0);
	}
	ck_assert_uint_eq(phases_called_once(), 0);
	assert_contains(captured_stderr(), "at most 1023 bytes");
}
END_TEST

static void run_many_phases(void)
{
	for (int i = 0; i < NAMES; i++) {
		char name[32];
		struct tgp_phase *phase = NULL;

		snprintf(name, sizeof(name), "pass %d", i);
		tgp_phase_register(name, &phase);

		PERF_PHASE_SCOPE(&compilation, phase, 1);
	}
}

START_TEST(threads_agree_on_names_and_lose_no_event)
{
	apply(RECORDING);
	run_threads(4, run_many_phases);

	const struct tgpi_compiler_events *events = events_of(getpid());

	ck_assert_uint_eq(events->phase_name_count, NAMES);
	ck_assert_uint_eq(events->phase_count, (size_t)4 * NAMES);
	ck_assert_uint_eq(events->compilation_count, 1);
	ck_assert_uint_eq(entry_now("compiler.phase.pass_9").times.count, 4);
}
END_TEST

START_TEST(late_name_reaches_an_attached_reader)
{
	struct tgp_reader *reader;
	const struct tgp_snapshot *sample;

	run_phase("early");
	ck_assert_int_eq(tgp_reader_attach(getpid(), &reader), 0);
	ck_assert_int_eq(tgp_reader_sample(reader, &sample), 0);
	run_phase("late");
	ck_assert_int_eq(tgp_reader_sample(reader, &sample), 0);
	ck_assert_uint_eq(times_in(sample, "compiler.phase.late").count, 1);
	tgp_reader_close(reader);
}
END_TEST

static NOINLINE struct tgp_ticks start_in_helper(void)
{
	PERF_COUNTER_SCOPE("helper");

	return tgp_ticks_now();
}

static NOINLINE void post_in_helper(const struct tgp_ticks *start)
{
	PERF_COUNTER_SCOPE("helper");

	tgp_phase_post(&compilation, TGP_PHASE("outer"), 1, start);
}

/* The outer phase has 4 ms of its own, and is posted after all that ran inside it. */
static void compile(bool uses_helpers)
{
	PERF_COUNTER_SCOPE("all");

	run_phase("before");
	spend_ms(2);

	struct tgp_ticks outer = uses_helpers ? start_in_helper() : tgp_ticks_now();

	spend_ms(2);

	struct tgp_ticks inner = tgp_ticks_now();

	spend_ms(3);
	tgp_phase_post(&compilation, TGP_PHASE("inner"), 2, &inner);
	{
		PERF_COUNTER_SCOPE("scope");
		spend_ms(3);
	}
	spend_ms(2);
	if (uses_helpers)
		post_in_helper(&outer);
	else
		tgp_phase_post(&compilation, TGP_PHASE("outer"), 1, &outer);
}

START_TEST(outer_phase_posted_last_counts_no_time_twice)
{
	compile(_i);

	const struct tgp_snapshot *snapshot = take_snapshot();
	struct tgp_times all = times_in(snapshot, "all");
	struct tgp_times outer = times_in(snapshot, "compiler.phase.outer");
	uint64_t self_ns = 0;

	for (size_t i = 0; i < snapshot->entry_count; i++)
		self_ns += snapshot->entries[i]->times.self_ns;
	ck_assert_uint_le(self_ns, all.total_ns + ROUNDING_NS);
	ck_assert_uint_ge(self_ns + ROUNDING_NS, all.total_ns);
	ck_assert_uint_gt(outer.total_ns, 9 * NS_PER_MS);
	ck_assert_uint_gt(outer.self_ns, 3 * NS_PER_MS);
	ck_assert_uint_gt(all.self_ns, NS_PER_MS);
}
END_TEST

START_TEST(posted_phase_joins_the_trace_under_its_own_name)
{
	apply(RECORDING);
	compile(_i);

	const struct tgpi_trace *trace = trace_in(region_of(getpid()));
	uint64_t parts_ns = trace->nodes[0].self_ns, outer_ns = 0;

	for (size_t i = 1; i < trace->node_count; i++) {
		const struct tgpi_site *site = &trace->sites[trace->nodes[i].site];

		ck_assert_uint_eq(trace->nodes[i].parent, 0);
		parts_ns += trace->nodes[i].total_ns;
		if (site->kind == TGPI_SITE_PHASE && strcmp(site->name, "outer") == 0)
			outer_ns = trace->nodes[i].self_ns;
	}
	ck_assert_uint_le(parts_ns, trace->nodes[0].total_ns + ROUNDING_NS);
	ck_assert_uint_gt(outer_ns, 3 * NS_PER_MS);
}
END_TEST

START_TEST(view_marks_a_phase_whose_total_lacks_what_ran_inside)
{
	apply(RECORDING);
	compile(false);

	char *tagperf = build_path("tagperf"), *region = region_of(getpid());
	struct outcome view = run(tagperf, _i ? "tree" : "report", region);

	assert_matches(view.out, "outer .*partial");
	ck_assert_uint_eq(count_occurrences(view.out, "partial"), 1);
	assert_contains(view.err, "partial phases");
	assert_lacks(run(tagperf, "replay", region).err, "partial");
}
END_TEST

START_TEST(replay_nests_phases_that_were_posted_from_one_start)
{
	apply(RECORDING);

	struct tgp_ticks start = tgp_ticks_now();

	spend_ms(1);
	run_phase("innermost");
	tgp_phase_post(&compilation, TGP_PHASE("inner"), 1, &start);
	spend_ms(1);
	tgp_phase_post(&compilation, TGP_PHASE("outer"), 0, &start);

	struct outcome replay = run(build_path("tagperf"), "replay", region_of(getpid()));

	assert_matches(replay.out, "[|] outer.*\n.*[|]   inner.*\n.*[|]     innermost");
}
END_TEST

static void overlap_phases(bool shares_start)
{
	PERF_COUNTER_SCOPE("all");

	struct tgp_ticks start = tgp_ticks_now();

	spend_ms(1);
	if (shares_start) {
		tgp_phase_post(&compilation, TGP_PHASE("first"), 1, &start);
		spend_ms(1);
		tgp_phase_post(&compilation, TGP_PHASE("second"), 1, &start);
	} else {
		PERF_PHASE_SCOPE(&compilation, TGP_PHASE("second"), 1);

		spend_ms(1);
		tgp_phase_post(&compilation, TGP_PHASE("first"), 1, &start);
		spend_ms(1);
	}
}

START_TEST(overlapping_phases_do_not_lengthen_their_caller_in_a_replay)
{
	apply(RECORDING);
	overlap_phases(_i);

	char *region = region_of(getpid());
	char *replay = run(build_path("tagperf"), "replay", "--json", region).out;
	const char *member = strstr(replay, "\"duration_ns\":");

	ck_assert_ptr_nonnull(member);

	uint64_t shown_ns = strtoull(strchr(member, ':') + 1, NULL, 10);

	ck_assert_uint_gt(shown_ns, NS_PER_MS);
	ck_assert_uint_le(shown_ns, trace_in(region)->nodes[0].total_ns + NS_PER_MS / 2);
}
END_TEST

static const struct tgpi_trace *recorded_trace(void)
{
	char *program = build_path("tests/compiler/programs/phases");

	ck_assert_int_eq(run(build_path("tagperf"), "record", "-o", "a.prof", program).status, 0);
	return trace_in("a.prof");
}

START_TEST(phase_posted_before_and_in_main_counts_no_time_twice)
{
	const struct tgpi_trace *trace = recorded_trace();
	uint64_t posted_ns = 0, in_tree_ns = 0;

	for (size_t i = 0; i < trace->compiler->phase_count; i++)
		if (trace->compiler->phases[i].level == 0)
			posted_ns += trace->compiler->phases[i].duration_ns;
	for (size_t i = 0; i < trace->node_count; i++)
		if (trace->sites[trace->nodes[i].site].kind == TGPI_SITE_PHASE)
			in_tree_ns += trace->nodes[i].total_ns;
	ck_assert_uint_gt(in_tree_ns, 19 * NS_PER_MS);
	ck_assert_uint_le(in_tree_ns, posted_ns + NS_PER_MS);
}
END_TEST

/* A recording counts from the exec, which is earlier than the region's own start. */
#ifdef HAVE_AUDIT
START_TEST(recorded_event_starts_when_its_call_does)
{
	const struct tgpi_trace *trace = recorded_trace();
	size_t count = 0;

	ck_assert_str_eq(trace->sites[trace->nodes[0].site].name, TGPI_STAGE_EXEC);
	ck_assert_uint_eq(trace->compiler->phase_count, 4);
	for (size_t i = 0; i < trace->call_count; i++) {
		const struct tgpi_trace_node *node = &trace->nodes[trace->calls[i].node];

		if (trace->sites[node->site].kind != TGPI_SITE_PHASE)
			continue;
		ck_assert_uint_lt(count, 4);

		uint64_t start_ns = trace->compiler->phases[count++].start_ns;

		ck_assert_uint_le(start_ns, trace->calls[i].start_ns + ROUNDING_NS);
		/* A call is moved up to the start of its stage, which another clock gives. */
		ck_assert_uint_ge(start_ns + NS_PER_MS / 5, trace->calls[i].start_ns);
		ck_assert_str_eq(trace->sites[trace->nodes[node->parent].site].name,
				 count <= 2 ? "init phases" : "main to exit");
	}
	ck_assert_uint_eq(count, 4);
}
END_TEST
#endif

START_TEST(event_keeps_its_compilation_level_thread_and_time)
{
	struct tgp_compilation other = tgp_compilation_make(7, "g", "aot");
	struct tgp_phase_scope scope;

	apply(RECORDING);
	tgp_phase_begin(&scope, &compilation, TGP_PHASE("Iter GVN 1"), 3);
	spend_ms(2);
	tgp_phase_end(&scope);
	tgp_phase_end(&scope);

	struct tgp_ticks start = tgp_ticks_now();

	tgp_phase_post(&other, TGP_PHASE("emit"), 0, &start);

	const struct tgpi_compiler_events *events = events_of(getpid());

	ck_assert_uint_eq(events->phase_count, 2);
	ck_assert_str_eq(events->phase_names[events->phases[0].name], "Iter GVN 1");
	ck_assert_uint_eq(events->phases[0].level, 3);
	ck_assert_int_eq(events->phases[0].tid, gettid());
	ck_assert_uint_gt(events->phases[0].duration_ns, NS_PER_MS);
	ck_assert_str_eq(events->compilations[events->phases[0].compilation].name, "f");
	ck_assert_str_eq(events->compilations[events->phases[1].compilation].compiler, "aot");
}
END_TEST

START_TEST(full_journal_counts_what_it_loses)
{
	apply(RECORDING ",journal=64k");
	for (int i = 0; i < 5000; i++)
		run_phase("pass");

	uint64_t lost = loss_now("unrecorded_compiler_events");

	ck_assert_uint_gt(lost, 0);
	ck_assert_uint_eq(events_of(getpid())->phase_count + lost, 5000);
	ck_assert_uint_eq(entry_now("compiler.phase.pass").times.count, 5000);
}
END_TEST

START_TEST(nothing_is_kept_without_a_timeline)
{
	apply("-Xperf:dir=regions,keep,timeline=0");
	run_phase("pass");
	ck_assert_ptr_null(trace_in(region_of(getpid()))->compiler);
}
END_TEST

START_TEST(phase_is_logged_even_when_timers_are_off)
{
	if (_i)
		apply("-Xperf:off");
	apply("-Xlog:compiler+phase:file=phases.log:none");
	errno = EDOM;
	run_phase("a\033b");

	struct tgp_ticks start = tgp_ticks_now();

	errno = EDOM;
	tgp_phase_post(&compilation, TGP_PHASE("late"), 2, &start);
	ck_assert_int_eq(errno, EDOM);
	assert_matches(read_file("phases.log"), "^jit #7 \\(f\\) level 1: a\\\\x1bb, [0-9.]+ secs\n"
						"jit #7 \\(f\\) level 2: late, [0-9.]+ secs$");
}
END_TEST

START_TEST(skipped_phase_is_abandoned)
{
	static jmp_buf target;

	{
		PERF_PHASE_SCOPE(&compilation, TGP_PHASE("outer"), 0);

		if (!setjmp(target)) {
			PERF_PHASE_SCOPE(&compilation, TGP_PHASE("bails"), 1);
			longjmp(target, 1);
		}
	}
	ck_assert_uint_eq(entry_now("compiler.phase.bails").abandoned, 1);
}
END_TEST

void add_tests(TCase *tests)
{
	start_compilation();
	tcase_add_test(tests, different_names_never_share_a_timer);
	tcase_add_test(tests, bad_name_is_refused_with_its_cause);
	tcase_add_test(tests, threads_agree_on_names_and_lose_no_event);
	tcase_add_test(tests, late_name_reaches_an_attached_reader);
	tcase_add_loop_test(tests, outer_phase_posted_last_counts_no_time_twice, 0, 2);
	tcase_add_loop_test(tests, posted_phase_joins_the_trace_under_its_own_name, 0, 2);
	tcase_add_loop_test(tests, view_marks_a_phase_whose_total_lacks_what_ran_inside, 0, 2);
	tcase_add_test(tests, replay_nests_phases_that_were_posted_from_one_start);
	tcase_add_loop_test(tests, overlapping_phases_do_not_lengthen_their_caller_in_a_replay, 0,
			    2);
	tcase_add_test(tests, phase_posted_before_and_in_main_counts_no_time_twice);
#ifdef HAVE_AUDIT
	tcase_add_test(tests, recorded_event_starts_when_its_call_does);
#endif
	tcase_add_test(tests, event_keeps_its_compilation_level_thread_and_time);
	tcase_add_test(tests, full_journal_counts_what_it_loses);
	tcase_add_test(tests, nothing_is_kept_without_a_timeline);
	tcase_add_loop_test(tests, phase_is_logged_even_when_timers_are_off, 0, 2);
	tcase_add_test(tests, skipped_phase_is_abandoned);
}
