/* Time before main. The programs sleep in each stage, which gives each time a floor. */
#include "../support/harness.h"

#include "reader/traced.h"
#include "snapshot/trace.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#ifdef HAVE_AUDIT

#define MS UINT64_C(1000000)
#define program(name) build_path("tests/trace/programs/" name)
#define record(...) run(build_path("tagperf"), "record", __VA_ARGS__)

static const struct tgpi_snapshot *process;
static const struct tgpi_trace *trace;

static const char *path_of(uint32_t index)
{
	const char *path = trace->sites[trace->nodes[index].site].name;

	while ((index = trace->nodes[index].parent) != TGPI_NO_INDEX)
		path = format_text("%s/%s", trace->sites[trace->nodes[index].site].name, path);
	return path;
}

static struct tgpi_trace_node at(const char *path)
{
	for (uint32_t i = 0; i < trace->node_count; i++)
		if (strcmp(path_of(i), path) == 0)
			return trace->nodes[i];
	return (struct tgpi_trace_node){ 0 };
}

/* No moment is counted twice, and the timeline is in order. */
static void check_consistency(void)
{
	uint64_t self_ns = 0;

	for (size_t i = 0; i < trace->node_count; i++)
		self_ns += trace->nodes[i].self_ns;
	ck_assert_uint_le(self_ns, process->view.uptime_ns + MS);
	for (size_t i = 1; i < trace->call_count; i++)
		ck_assert_uint_le(trace->calls[i - 1].start_ns, trace->calls[i].start_ns);
}

static bool load(size_t index)
{
	static struct tgp_reader *reader;
	const struct tgp_snapshot *sample;

	tgp_reader_close(reader);
	reader = NULL;
	if (tgpi_reader_open("tagperf.prof", index, true, &reader) < 0)
		return false;
	ck_assert_int_eq(tgp_reader_sample(reader, &sample), 0);
	process = (const struct tgpi_snapshot *)sample;
	trace = process->trace;
	check_consistency();
	return true;
}

static void load_first(struct outcome outcome, int status)
{
	ck_assert_msg(outcome.status == status, "status %d: %.2000s", outcome.status, outcome.err);
	ck_assert(load(0));
}

START_TEST(each_delay_is_found_in_its_stage)
{
	load_first(record(program("slow_start")), 0);
	ck_assert_str_eq(path_of(0), "exec");
	ck_assert_uint_eq(trace->calls[0].start_ns, 0);
	ck_assert_uint_eq(at("loading/load libslow.so").calls, 1);
	ck_assert_uint_ge(at("relocation").self_ns, 20 * MS);
	ck_assert_uint_ge(at("constructors/init libslow.so").self_ns, 30 * MS);
	ck_assert_uint_ge(at("constructors/init slow_start").self_ns, 10 * MS);
	ck_assert_uint_ge(at("main to exit").self_ns, 5 * MS);
	ck_assert_str_eq(process->view.program, "slow_start");
	ck_assert_int_eq(process->view.state, TGP_STATE_EXITED);
}
END_TEST

START_TEST(stages_can_be_left_out)
{
	load_first(record("--no-loader", program("slow_traced")), 0);
	ck_assert_uint_eq(at("main/pause_for").calls, 1);
	ck_assert_uint_eq(at("loading").calls, 0);
}
END_TEST

START_TEST(own_libraries_are_told_apart)
{
	load_first(record(program("slow_start")), 0);
	ck_assert_uint_eq(at("loading/tagperf: load libtagperf.so.0").calls, 1);
	ck_assert_uint_eq(at("constructors/tagperf: init libtagperf.so.0").calls, 1);
	ck_assert_uint_eq(at("loading/load libtagperf-instrument.so.0").calls, 0);
	load_first(record(program("slow_traced")), 0);
	ck_assert_uint_eq(at("constructors/init slow_traced/tagperf: open the region").calls, 1);
}
END_TEST

START_TEST(traced_constructors_lie_under_their_stage)
{
	load_first(_i ? record("--no-timeline", program("slow_traced"))
		      : record(program("slow_traced")),
		   0);

	const char *stage = _i ? "constructors" : "constructors/init slow_traced";

	ck_assert_uint_ge(at(format_text("%s/construct_program/pause_for", stage)).total_ns,
			  9 * MS);
	ck_assert_uint_eq(at("main/pause_for").calls, 1);
	ck_assert_uint_eq(at("main to exit").calls, 0);
}
END_TEST

START_TEST(scope_is_split_between_constructors_and_main)
{
	load_first(record(program("slow_scopes")), 0);

	struct tgpi_trace_node early = at("constructors/init slow_scopes/pause");

	ck_assert_uint_eq(early.calls, 1);
	ck_assert_uint_ge(early.total_ns, 9 * MS);
	ck_assert_uint_eq(at("main to exit/pause").calls, 1);
}
END_TEST

START_TEST(milestones_count_from_exec)
{
	load_first(record(program("slow_scopes")), 0);
	ck_assert_uint_eq(process->view.milestone_count, 1);
	ck_assert_uint_ge(process->view.milestones[0]->uptime_ns, 60 * MS);
	ck_assert_uint_le(process->view.milestones[0]->uptime_ns, process->view.uptime_ns);
}
END_TEST

START_TEST(stages_survive_a_kill_in_a_constructor)
{
	setenv("DIE_EARLY", "1", 1);
	load_first(record(program("slow_start")), 128 + SIGKILL);
	ck_assert_uint_ge(at("constructors/init slow_start").total_ns, 10 * MS);
	ck_assert(at("constructors").flags & TGPI_CALL_OPEN);
	ck_assert_uint_eq(at("main to exit").calls, 0);
}
END_TEST

START_TEST(dlopen_lies_under_its_caller)
{
	load_first(record(program("slow_start"), "dlopen"), 0);
	ck_assert_uint_eq(at("main to exit/dlopen libresolv.so.2").calls, 1);
	load_first(record(program("slow_traced"), "dlopen"), 0);
	ck_assert_uint_eq(at("main/open_library/dlopen libresolv.so.2").calls, 1);
}
END_TEST

START_TEST(fork_has_no_stages_and_leaves_its_parent_alone)
{
	load_first(record(program("slow_traced"), "fork"), 0);
	for (uint32_t i = 0; i < trace->node_count; i++)
		assert_lacks(path_of(i), "dlopen");
	ck_assert(load(1));
	ck_assert_uint_eq(at("loading").calls, 0);
}
END_TEST

START_TEST(exec_starts_a_new_process)
{
	load_first(record(program("slow_start"), "exec"), 0);
	ck_assert_uint_ge(at("main to exit").total_ns, 5 * MS);
	ck_assert(load(1));
	assert_contains(process->view.command, "slow_start again");
	ck_assert_uint_eq(at("exec").calls, 0);
	ck_assert_uint_ge(at("relocation").total_ns, 20 * MS);
}
END_TEST

START_TEST(no_descriptor_stays_open)
{
	const char *alone = run("ls", "/proc/self/fd").out;

	ck_assert_str_eq(record("-q", "ls", "/proc/self/fd").out, alone);
}
END_TEST

START_TEST(program_runs_where_the_file_cannot_be_made)
{
	const char *directories[] = { "missing", "." };
	const struct rlimit small = { 4096, 4096 };

	setenv("TAGPERF_OPTIONS", format_text("-Xperf:dir=\"%s\"", directories[_i]), 1);
	setenv("LD_AUDIT", build_path(".libs/libtagperf-audit.so"), 1);
	if (_i)
		ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &small), 0);

	struct outcome outcome = run("echo", "unharmed");

	ck_assert_str_eq(outcome.out, "unharmed\n");
	ck_assert_str_eq(outcome.err, "");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, each_delay_is_found_in_its_stage);
	tcase_add_test(tests, stages_can_be_left_out);
	tcase_add_test(tests, own_libraries_are_told_apart);
	tcase_add_loop_test(tests, traced_constructors_lie_under_their_stage, 0, 2);
	tcase_add_test(tests, scope_is_split_between_constructors_and_main);
	tcase_add_test(tests, milestones_count_from_exec);
	tcase_add_test(tests, stages_survive_a_kill_in_a_constructor);
	tcase_add_test(tests, dlopen_lies_under_its_caller);
	tcase_add_test(tests, fork_has_no_stages_and_leaves_its_parent_alone);
	tcase_add_test(tests, exec_starts_a_new_process);
	tcase_add_test(tests, no_descriptor_stays_open);
	tcase_add_loop_test(tests, program_runs_where_the_file_cannot_be_made, 0, 2);
}

#else

#define EXIT_SKIPPED 77

void add_tests(TCase *tests)
{
	(void)tests;
	puts("skipped: this build has no audit module");
	exit(EXIT_SKIPPED);
}

#endif
