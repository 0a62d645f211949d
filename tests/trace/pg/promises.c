#include "promises.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MS 1000000

static const struct toolchain *current;
static char *traced_output;

void skip_all(const char *reason)
{
	printf("skipped: %s\n", reason);
	exit(77);
}

char *must_run(const char *command)
{
	struct outcome outcome = run("sh", "-c", command);

	ck_assert_msg(outcome.status == 0, "%s\ngave status %d and:\n%.2000s", command,
		      outcome.status, outcome.err);
	return outcome.out;
}

void build_program(const struct toolchain *toolchain, const char *source)
{
	current = toolchain;
	setenv("PROGRAMS", source_path("tests/trace/pg/programs"), 1);
	must_run(format_text("%s -g -pg %s -D_GNU_SOURCE -pthread -o program \"$PROGRAMS\"/%s "
			     "'-Wl,-rpath,$ORIGIN'",
			     strstr(source, ".cc") ? current->cxx : current->cc, current->flags,
			     source));
}

/* With a timeline, some returns take the library's slow paths. */
json_t *trace(const char *name)
{
	const char *set = current->setter;

	traced_output = must_run(format_text(
		"rm -rf regions && mkdir -m 700 regions && "
		"TAGPERF_OPTIONS=-Xperf:dir=regions,keep,timeline=1M %s %s LD_LIBRARY_PATH='%s' "
		"%s LD_PRELOAD=libtagperf-instrument.so ./program %s",
		current->launcher, set, current->libraries, set, name));

	json_t *report = json_loads(
		must_run(format_text("'%s' report --json regions", build_path("tagperf"))), 0,
		NULL);

	ck_assert_ptr_nonnull(report);
	return report;
}

json_int_t figure(json_t *report, const char *function, const char *key)
{
	json_t *row;
	size_t i;

	json_array_foreach(json_object_get(report, "functions"), i, row)
	{
		json_t *value = json_object_get(row, key);

		if (strcmp(json_string_value(json_object_get(row, "name")), function) == 0)
			return json_is_true(value) ? 1 : json_integer_value(value);
	}
	return 0;
}

/* @expected has words such as "f=2", followed by "!" if some call of f is abandoned. */
static json_t *expect_calls(const char *name, const char *expected)
{
	json_t *report = trace(name);
	char *words = format_text("main=1 %s=1 %s", name, expected);

	for (char *word; (word = strsep(&words, " ")) && *word;) {
		const char *function = strsep(&word, "=");
		const char *found = format_text("%lld%s", figure(report, function, "calls"),
						figure(report, function, "abandoned") ? "!" : "");

		ck_assert_msg(strcmp(found, word) == 0, "%s %s, %s: %s has %s calls, not %s",
			      current->cc, current->flags, name, function, found, word);
	}
	return report;
}

void check_registers(const struct toolchain *toolchain)
{
	build_program(toolchain, "registers.c");
	expect_calls("scalars",
		     "integers=1000 floats=1000 extended=1000 in_memory=1000 variadic=1000");
	expect_calls("vectors", "narrow_sum=1000");
	expect_calls(
		"frames",
		"aligned_with_alloca=24 aligned_with_tail_call=8 aligned=8 use=40 enclosing=8");
}

/* Only what a busy machine cannot change: lower bounds, and which call holds which. */
static void check_times(void)
{
	json_t *report = expect_calls("times", "quick=1 leaf=1 take_20_ms=1");
	json_int_t inner = figure(report, "take_20_ms", "total_ns");

	ck_assert_int_ge(inner, 19 * MS);
	ck_assert_int_ge(figure(report, "times", "self_ns"), 19 * MS);
	ck_assert_int_ge(figure(report, "times", "total_ns"), inner + 19 * MS);
}

static void check_forks(void)
{
	json_t *report = trace("forks");

	ck_assert_int_eq(figure(report, "leaf", "calls"), 3);
	if (!strstr(current->launcher, "qemu")) /* whose vfork() shares no memory */
		ck_assert_int_eq(figure(report, "leave_with", "calls"), 2);
	ck_assert_int_eq(figure(report, "fork_inside", "abandoned"), 0);
}

void check_control_flow(const struct toolchain *toolchain)
{
	build_program(toolchain, "plugin.c -shared -fPIC -o libplugin.so");
	build_program(toolchain, "control.c");
	expect_calls("no_gprof", "");
	check_times();
	expect_calls("jumps", "jump_from=100000! leaf=1");
	expect_calls("tail_calls", "is_even=10001 is_odd=10000");
	expect_calls("signals", "interrupted=2 handle=2 leaf=2");
	expect_calls("signal_storm", "");
	check_forks();
	expect_calls("threads", "thread_main=100! end_thread=100! clean_up=200");
	expect_calls("coroutines", "resume=11 yield=10!");
	expect_calls("loading", "start_plugin=1");
	expect_calls("backtraces", "print_frames=5 print_in_handler=1");
	ck_assert_int_ne(access("gmon.out", F_OK), 0);
	ck_assert_str_eq(traced_output,
			 must_run(format_text("%s ./program backtraces", toolchain->launcher)));
}

void check_exceptions(const struct toolchain *toolchain)
{
	build_program(toolchain, "exceptions.cc");
	expect_calls("exceptions",
		     "rethrower=101! guarded=101! tail_caller=101! thrower=101! destroy=101");
}
