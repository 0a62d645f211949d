/* Inlining decisions and sources: in the log, in the journal, and switched off. */
#include "posting.h"

#include <signal.h>
#include <sys/wait.h>

#define DUMPS 300

static const char square_dump[] =
	"--- FUNCTION SOURCE (a.js:sq) id{4,0} start{11} ---\n(x) { return x * x; }\n--- END ---\n";

static struct tgp_source source_of(const char *name, const char *text, int64_t start)
{
	struct tgp_source source = tgp_source_make(name, text, strlen(text), start);

	source.script = "a.js";
	return source;
}

/* sq goes into norm twice, and once into itself. */
static void compile(uint64_t id)
{
	struct tgp_compilation job = tgp_compilation_make(id, "norm", "jit");
	struct tgp_source norm = source_of("norm", "(a, b) { return sq(a) + sq(b); }", 82);
	struct tgp_source sq = source_of("sq", "(x) { return x * x; }", 11);

	tgp_source_post(&job, &norm);
	tgp_inlining_post(&job, TGP_INLINING_ROOT, 98, "norm", "sq", &sq, true, "small");

	int64_t second =
		tgp_inlining_post(&job, TGP_INLINING_ROOT, 106, "norm", "sq", &sq, 1, NULL);
	int64_t third = tgp_inlining_post(&job, second, 24, "sq", "sq", &sq, true, "hot");

	tgp_inlining_post(&job, third, 24, "sq", "sq", &sq, false, "too\ndeep");
}

static bool evaluates_arguments(void)
{
	struct tgp_compilation job = tgp_compilation_make(1, "f", "jit");
	int evaluated = 0;

	tgp_source_post(&job, (evaluated++, NULL));
	tgp_inlining_post(&job, TGP_INLINING_ROOT, evaluated++, "f", "g", NULL, true, NULL);
	return evaluated;
}

START_TEST(log_is_in_the_format_of_v8)
{
	apply("-Xlog:compiler*:file=dump.log:none");
	errno = EDOM;
	compile(4);
	ck_assert_int_eq(errno, EDOM);

	const char *dump = read_file("dump.log");

	assert_contains(dump, format_text("--- FUNCTION SOURCE (a.js:norm) id{4,-1} start{82} ---\n"
					  "(a, b) { return sq(a) + sq(b); }\n--- END ---\n"
					  "%sINLINE (sq) id{4,0} AS 0 AT <-1:98>\n",
					  square_dump));
	assert_contains(dump, "--- END ---\nINLINE (sq) id{4,2} AS 2 AT <1:24>\n");
	assert_lacks(dump, "refused");
}
END_TEST

START_TEST(reasons_and_refusals_are_at_debug)
{
	apply("-Xlog:compiler+inlining=debug:file=dump.log:none");
	compile(4);
	assert_contains(read_file("dump.log"), "#4 inlined (sq) into (norm) AT <-1:98>: small\n");
	assert_contains(read_file("dump.log"),
			"#4 refused (sq) into (sq) AT <2:24>: too\\x0adeep\n");
	assert_lacks(read_file("dump.log"), "SOURCE");
}
END_TEST

START_TEST(source_text_has_one_escape_for_each_unit)
{
	static const char *const expected[] = { "\\xc3\\xa9\\xf0\\x9f\\x98\\x80",
						"\\xe9\\ud83d\\ude00" };
	struct tgp_compilation job = tgp_compilation_make(0, "f", "jit");
	struct tgp_source source =
		source_of("f", "\xc3\xa9\xf0\x9f\x98\x80\\\x01\xff\t\r\n--- END ---\n", 0);

	apply("-Xlog:compiler+source:file=dump.log:none");
	source.flags = _i ? TGP_SOURCE_UTF16 : 0;
	tgp_source_post(&job, &source);
	assert_contains(read_file("dump.log"),
			format_text("---\n%s\\x5c\\x01\\xff\t\r\n\\x2d-- END ---\n\n--- END ---\n",
				    expected[_i]));
}
END_TEST

static void compile_often(void)
{
	for (int i = 0; i < DUMPS; i++)
		compile(4);
}

START_TEST(dumps_of_threads_stay_whole)
{
	apply("-Xlog:compiler*:file=dump.log:none");
	run_threads(4, compile_often);
	ck_assert_uint_eq(count_occurrences(read_file("dump.log"), square_dump), (size_t)4 * DUMPS);
}
END_TEST

START_TEST(arguments_are_evaluated_only_while_something_takes_them)
{
	static const char *const switches[][2] = {
		{ "-Xlog:compiler+inlining:file=dump.log", "-Xlog:disable" },
		{ "-Xlog:compiler+source:file=dump.log", "-Xlog:disable" },
		{ "-Xperf:timeline=1m", "-Xperf:off" },
	};

	ck_assert(!evaluates_arguments());
	apply(switches[_i][0]);
	ck_assert(evaluates_arguments());
	apply(switches[_i][1]);
	ck_assert(!evaluates_arguments());
}
END_TEST

START_TEST(recording_turns_no_log_statement_on)
{
	apply(RECORDING);
	for (int i = 0; i < 2; i++) {
		ck_assert(tgp_inlining_enabled());
		ck_assert(!tgp_log_enabled(TGP_LEVEL_INFO, "compiler+inlining"));
	}
}
END_TEST

static void compile_until_woken(void)
{
	evaluates_arguments();
	puts("ready");
	fflush(stdout);
	while (!evaluates_arguments())
		spend_ms(1);
	pause_for_test();
}

START_TEST(counterstat_wakes_a_site_that_is_off)
{
	struct child child = spawn_function(compile_until_woken);

	ck_assert_str_eq(child_read_line(&child), "ready");
	ck_assert_int_eq(run(build_path("counterstat"), "--timeout", "60s", "--log",
			     "compiler+source", format_text("%d", (int)child.pid))
				 .status,
			 0);
	ck_assert_int_eq(child_finish(&child), 0);
}
END_TEST

START_TEST(help_lists_the_tag_sets)
{
	capture_streams();
	ck_assert_int_eq(tgp_log_configure("help"), 1);
	assert_matches(captured_stdout(), "^  compiler.phase +Each phase");
	assert_matches(captured_stdout(), "compiler.inlining");
	assert_matches(captured_stdout(), "compiler.source");
}
END_TEST

static void assert_first_compilation_is_whole(const struct tgpi_compiler_events *events)
{
	const struct tgpi_inlining *inlinings = events->inlinings;

	ck_assert_uint_eq(events->source_count, 2);
	ck_assert_uint_eq(events->compilations->inlining_count, 4);
	ck_assert_int_eq(events->sources[events->compilations->source].start, 82);
	ck_assert_str_eq(events->sources[inlinings[2].source].text, "(x) { return x * x; }");
	ck_assert_uint_eq(inlinings[1].parent, TGPI_NO_INDEX);
	ck_assert_int_eq(inlinings[1].position, 106);
	ck_assert_uint_eq(inlinings[2].parent, 1);
	ck_assert_uint_eq(inlinings[3].parent, 2);
	ck_assert(!inlinings[3].succeeded);
	ck_assert_str_eq(inlinings[3].reason, "too\ndeep");
}

START_TEST(forked_child_that_is_killed_leaves_its_own_events)
{
	apply(RECORDING);
	compile(1);
	assert_first_compilation_is_whole(events_of(getpid()));
	tgp_fork_keep_values(_i);

	pid_t child = fork();

	if (!child) {
		compile(2);
		raise(SIGKILL);
	}
	ck_assert_int_eq(waitpid(child, NULL, 0), child);

	const struct tgpi_compiler_events *events = events_of(child);

	ck_assert_uint_eq(events->compilation_count, 1);
	ck_assert_uint_eq(events->compilations->id, 2);
	assert_first_compilation_is_whole(events);
}
END_TEST

START_TEST(source_of_many_compilations_is_stored_once)
{
	struct tgp_source source = source_of("big", format_text("%020000d", 0), 0);

	apply(RECORDING ",journal=64k");
	for (uint64_t id = 0; id < 100; id++) {
		struct tgp_compilation job = tgp_compilation_make(id, "f", "jit");

		tgp_inlining_post(&job, TGP_INLINING_ROOT, 0, "f", NULL, &source, true, NULL);
	}
	ck_assert_uint_eq(events_of(getpid())->inlining_count, 100);
}
END_TEST

START_TEST(bad_event_is_named_and_the_rest_is_kept)
{
	struct tgp_compilation job = tgp_compilation_make(1, "f", "jit"), unsized = { .id = 2 };
	struct tgp_source source = source_of("g", "", -5);

	capture_streams();
	apply(RECORDING);
	ck_assert_int_eq(tgp_inlining_post(&unsized, -1, 0, "f", "g", NULL, true, NULL),
			 TGP_INLINING_NONE);
	ck_assert_int_eq(tgp_inlining_post(&job, -1, 0, "f", "g", &source, true, NULL), 0);
	tgp_inlining_post(&job, TGP_INLINING_NONE, 0, "g", "orphan", NULL, true, NULL);
	assert_contains(captured_stderr(), "lacks its size");
	assert_contains(captured_stderr(), "its start is negative");

	const struct tgpi_compiler_events *events = trace_in(region_of(getpid()))->compiler;

	ck_assert_uint_eq(events->inlining_count, 1);
	ck_assert_uint_eq(events->problem_total, 1);
	assert_contains(events->problems[0], "orphan");
}
END_TEST

static void compile_and_save(void)
{
	apply("-Xperf:timeline=1m,save=own.prof");
	compile(1);
}

START_TEST(saved_profile_has_the_events)
{
	ck_assert_int_eq(run_function(compile_and_save).status, 0);

	const struct tgpi_compiler_events *events = trace_in("own.prof")->compiler;

	ck_assert_ptr_nonnull(events);
	assert_first_compilation_is_whole(events);
}
END_TEST

START_TEST(record_hands_on_the_size_of_the_journal)
{
	const char *tool = build_path("tagperf");

	assert_contains(run(tool, "record", "-q", "env").out, "journal=128m");
	assert_contains(run(tool, "record", "-q", "--journal", "1m", "env").out, "journal=1m");
	assert_contains(run(tool, "record", "--journal", "1k", "env").err, "64k to 512m");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, log_is_in_the_format_of_v8);
	tcase_add_test(tests, reasons_and_refusals_are_at_debug);
	tcase_add_loop_test(tests, source_text_has_one_escape_for_each_unit, 0, 2);
	tcase_add_test(tests, dumps_of_threads_stay_whole);
	tcase_add_loop_test(tests, arguments_are_evaluated_only_while_something_takes_them, 0, 3);
	tcase_add_test(tests, recording_turns_no_log_statement_on);
	tcase_add_test(tests, counterstat_wakes_a_site_that_is_off);
	tcase_add_test(tests, help_lists_the_tag_sets);
	tcase_add_loop_test(tests, forked_child_that_is_killed_leaves_its_own_events, 0, 2);
	tcase_add_test(tests, source_of_many_compilations_is_stored_once);
	tcase_add_test(tests, bad_event_is_named_and_the_rest_is_kept);
	tcase_add_test(tests, saved_profile_has_the_events);
	tcase_add_test(tests, record_hands_on_the_size_of_the_journal);
}
