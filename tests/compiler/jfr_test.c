#include "loaded.h"

#include "base/compiler.h"
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#define OPENING "\uFEFF{\r\n  \"recording\": {\r\n    \"events\": ["
#define EVENT(type, values) \
	"{\"type\": \"jdk." type "\", \"values\": {\"compileId\": 4, " values "}},"
#define PHASE(name, start, duration) \
	EVENT("CompilerPhase", \
	      "\"phase\": \"" name "\", \"phaseLevel\": 2, \"startTime\": \"" start \
	      "\", \"duration\": \"" duration "\", \"eventThread\": {\"osThreadId\": 9}")
#define METHOD(name) \
	"{\"type\": {\"name\": \"p/C\"}, \"name\": \"" name "\", \"descriptor\": \"()V\"}"
#define CALL(caller, callee, bci, succeeded) \
	EVENT("CompilerInlining", \
	      "\"caller\": " METHOD( \
		      #caller) ", \"callee\": {\"type\": \"p/C\", \"name\": \"" #callee \
			       "\", \"descriptor\": \"()V\"}, \"message\": \"m\", " \
			       "\"bci\": " #bci ", \"succeeded\": " #succeeded)
#define COMPILED(name) EVENT("Compilation", "\"compiler\": \"c2\", \"method\": " METHOD(#name))

static const char *load(const char *const *events, const char *ending)
{
	const char *text = OPENING;

	while (*events)
		text = format_text("%s%s", text, *events++);
	return describe_events(
		import_text(format_text("%.*s%s", (int)strlen(text) - 1, text, ending)));
}

#define LOAD(...) load((const char *[]){ __VA_ARGS__, NULL }, "]}}")

START_TEST(times_are_exact_in_any_zone)
{
	ck_assert_str_eq(
		LOAD(PHASE("b  }", "2024-03-01T01:30:00.000000007+01:30", "PT1H2M3.000000004S"),
		     EVENT("Other", "\"text\": \"\\\"} \\ud800\""),
		     PHASE("a", "2024-02-29T19:00-05:00", "PT0S"),
		     PHASE("a", "2024-03-01T00:00:01.5Z", "PT2M"), COMPILED(f)),
		"compilation 4 'p.C.f()V' 'c2' s-1\n"
		"phase 'a' of 4 0+0 t9 l2\n"
		"phase 'b  }' of 4 7+3723000000004 t9 l2\n"
		"phase 'a' of 4 1500000000+120000000000 t9 l2\n");
	ck_assert_int_eq(imported.view.start_unix_ns, INT64_C(1709251200000000000));
}
END_TEST

START_TEST(bad_events_are_named_and_the_rest_loads)
{
	const char *text = load((const char *[]){ PHASE("a", "yesterday", "PT1S"),
						  PHASE("a", "2024-03-01T00:00Z", "PT-1S"),
						  EVENT("CompilerPhase", "oops"),
						  PHASE("kept", "2024-03-01T00:00Z", "PT1S"),
						  CALL(g, h, 1, true), COMPILED(f), NULL },
				", {\"type\": \"jdk.Comp");

	assert_contains(text, "phase 'kept'");
	assert_contains(text, "! event 1 (jdk.CompilerPhase) has no valid startTime\n"
			      "! event 2 (jdk.CompilerPhase) has no valid duration\n"
			      "! event 3 is not JSON");
	assert_contains(text, "! compilation 4 (p.C.f()V) lacks its first decisions");
	assert_contains(text, "! the recording is cut off at event 7\n");
}
END_TEST

START_TEST(order_tells_two_copies_apart)
{
	assert_matches(LOAD(CALL(f, g, 1, true), CALL(g, h, 2, true), CALL(f, g, 3, true),
			    CALL(g, h, 2, false)),
		       " 0 in -1: .*\n 1 in 0: .*\n 2 in -1: .*\n"
		       " -1 in 2: p.C.g..V>p.C.h..V @2 s-1 refused 'm'\n");
}
END_TEST

START_TEST(recursion_is_ambiguous)
{
	assert_matches(LOAD(CALL(f, f, 1, true), CALL(f, f, 1, false), CALL(f, f, 5, false),
			    CALL(f, f, 5, true)),
		       " 0 in -1: .*\n -1 in 0[?]: .*\n -1 in 0[?]: .*\n 1 in -1[?]: ");
}
END_TEST

START_TEST(late_body_is_ambiguous_only_among_copies)
{
	assert_matches(LOAD(CALL(f, g, 1, true), CALL(f, h, 2, true), CALL(f, h, 3, true),
			    CALL(g, x, 0, true), CALL(h, y, 0, true), CALL(unknown, z, 0, true)),
		       " 3 in 0: .*\n 4 in 2[?]: .*\n 5 in -1[?]: ");
}
END_TEST

START_TEST(command_reads_a_cut_recording)
{
	write_file("r.json", OPENING PHASE("parse", "2024-03-01T00:00Z", "PT1.000000001S"));

	struct outcome phases = run(build_path("tagperf"), "phases", "--json", "r.json");

	ck_assert_msg(phases.status == 0, "%s", phases.err);
	assert_matches(phases.out, "\"total_ns\": ?1000000001");
	assert_contains(phases.out, "cut off at event 2");
}
END_TEST

static const char *text_at(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

/* Return: an object with the nanoseconds of each phase. */
static json_t *sum_phases(const json_t *recording, size_t *decisions)
{
	json_t *totals = json_object(), *event;
	size_t i;

	json_array_foreach(json_object_get(json_object_get(recording, "recording"), "events"), i,
			   event)
	{
		const json_t *values = json_object_get(event, "values");
		const char *phase = text_at(values, "phase");
		char *unit;

		*decisions += strcmp(text_at(event, "type"), "jdk.CompilerInlining") == 0;
		if (!phase)
			continue;

		double seconds = strtod(text_at(values, "duration") + strlen("PT"), &unit);

		ck_assert_str_eq(unit, "S");
		json_object_set_new(
			totals, phase,
			json_integer(json_integer_value(json_object_get(totals, phase)) +
				     llround(seconds * 1e9)));
	}
	return totals;
}

static void record_with_the_jdk(void)
{
	const char *recording =
		"-XX:StartFlightRecording:filename=r.jfr,settings=none,"
		"+jdk.CompilerPhase#enabled=true,+jdk.CompilerInlining#enabled=true,"
		"+jdk.Compilation#enabled=true,+jdk.JVMInformation#enabled=true";
	struct outcome step = run("java", "-Xbatch", "-XX:CompileCommand=compileonly,Inlined::*",
				  recording, "-cp", ".", "Inlined");

	ck_assert_msg(step.status == 0, "%s%s", step.out, step.err);
	step = run("jfr", "print", "--json", "r.jfr");
	ck_assert_msg(step.status == 0, "%s", step.err);
	write_file("r.json", step.out);
}

START_TEST(phase_totals_are_those_of_the_jdk)
{
	ck_assert_int_eq(
		run("javac", "-d", ".", source_path("tests/compiler/programs/Inlined.java")).status,
		0);
	record_with_the_jdk();

	const struct tgpi_compiler_events *events = import_file("r.json");
	json_t *recording = json_load_file("r.json", 0, NULL);
	size_t decisions = 0;
	json_t *totals = sum_phases(recording, &decisions);

	ck_assert_uint_eq(events->problem_total, 0);
	ck_assert_uint_eq(events->inlining_count, decisions);
	ck_assert_uint_gt(events->phase_name_count, 5);
	ck_assert_uint_eq(events->phase_name_count, json_object_size(totals));
	for (size_t name = 0; name < events->phase_name_count; name++) {
		uint64_t total = 0;

		for (size_t i = 0; i < events->phase_count; i++)
			total += events->phases[i].name == name ? events->phases[i].duration_ns : 0;
		ck_assert_int_eq(total, json_integer_value(json_object_get(
						totals, events->phase_names[name])));
	}
	assert_matches(describe_events(events),
		       "'Inlined.top.I.I' 'c2' s-1\n 0 in -1: .*norm.*\n"
		       " 1 in 0: .*\n 2 in 0: .*\n 3 in -1: .*norm.*\n"
		       " 4 in 3: .*\n 5 in 3: .*\n 6 in -1: .*\n 7 in 6: .*\n"
		       " -1 in 7[?]: ");
	assert_contains(run(build_path("tagperf"), "phases", "r.jfr").err, "jfr print --json");
	json_decref(totals);
	json_decref(recording);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, times_are_exact_in_any_zone);
	tcase_add_test(tests, bad_events_are_named_and_the_rest_loads);
	tcase_add_test(tests, order_tells_two_copies_apart);
	tcase_add_test(tests, recursion_is_ambiguous);
	tcase_add_test(tests, late_body_is_ambiguous_only_among_copies);
	tcase_add_test(tests, command_reads_a_cut_recording);
	if (getenv("TAGPERF_TEST_ALL"))
		tcase_add_test(tests, phase_totals_are_those_of_the_jdk);
	else
		puts("Skipping the JDK: scripts/check --all runs it.");
}
