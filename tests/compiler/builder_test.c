/* The builder of compiler events, and their sections of a profile. */
#include "../profile/framing.h"
#include "loaded.h"

#include "profile/profile.h"
#include "reader/traced.h"
#include "snapshot/compiler_builder.h"
#include <errno.h>

static struct tgpi_compiler_builder *builder;
static struct tgp_reader *reader;

static void begin(void)
{
	builder = tgpi_compiler_builder_new(&imported.pool);
}

static struct tgpi_compiler_events *finish(void)
{
	struct tgpi_compiler_events *events;

	ck_assert_int_eq(tgpi_compiler_builder_finish(builder, &events), 0);
	return events;
}

#define INLINE(...) \
	tgpi_compiler_add_inlining( \
		builder, &(struct tgpi_inlining_record){ .succeeded = true, __VA_ARGS__ })
#define SOURCE(id, literal, ...) \
	tgpi_compiler_add_source(builder, id, \
				 &(struct tgpi_function_source){ .text = (literal), \
								 .length = sizeof(literal) - 1, \
								 __VA_ARGS__ })
#define COMPILE(...) \
	tgpi_compiler_add_compilation(builder, &(struct tgpi_compilation_record){ __VA_ARGS__ })
#define PHASE(...) tgpi_compiler_add_phase(builder, &(struct tgpi_phase_record){ __VA_ARGS__ })

static void add_sample(void)
{
	INLINE(.compilation = { 7, 0 }, .id = 5, .parent = 9, .callee = "h", .position = 22);
	PHASE(.compilation = { 7, 1 }, .name = "late", .start_ns = 9, .duration_ns = 1, .tid = 4);
	INLINE(.compilation = { 7, 1 }, .id = 5, .parent = -1, .caller = "x", .callee = "y",
	       .position = -1, .parent_is_ambiguous = true);
	INLINE(.compilation = { 7, 0 }, .id = 9, .parent = -1, .source = 2, .position = 11);
	tgpi_compiler_add_inlining(
		builder, &(struct tgpi_inlining_record){
				 { 7, 0 }, .parent = 5, .callee = "big", .reason = "too big" });
	PHASE(.compilation = { 7, 0 }, .name = "early", .start_ns = 2, .duration_ns = 3,
	      .level = 1);
	COMPILE(.key = { 7, 0 }, .compiler = "jit", .source = 1);
	SOURCE(1, "{g()}", .name = "f", .script = "a.js", .start = 10, .line = 2, .column = 3);
	SOURCE(2, "😀h\0()", .name = "g", .start = 20, .unit = TGPI_POSITION_UTF16);
	SOURCE(3, "😀h\0()", .name = "g", .start = 20, .unit = TGPI_POSITION_UTF16);
	tgpi_compiler_add_problem(builder, "number %d", 1);
}

static const char sample[] = "source 'a.js' 'f' 10 2:3 u0 <{g()}>\n"
			     "source '' 'g' 20 0:0 u1 <😀h>\n"
			     "compilation 7 'f' 'jit' s0\n"
			     " 9 in -1: f>g @11 s1 ''\n"
			     " 5 in 9: g>h @22 s-1 ''\n"
			     " -1 in 5: h>big @0 s-1 refused 'too big'\n"
			     "compilation 7 'x' '' s-1\n"
			     " 5 in -1?: x>y @-1 s-1 ''\n"
			     "phase 'early' of 7 2+3 t0 l1\n"
			     "phase 'late' of 7 9+1 t4 l0\n"
			     "! number 1\n";

START_TEST(records_may_come_in_any_order)
{
	add_sample();
	ck_assert_str_eq(describe_events(finish()), sample);
}
END_TEST

START_TEST(faulty_records_are_named_and_the_rest_loads)
{
	SOURCE(1, "😀é", .name = "f", .start = 10, .unit = TGPI_POSITION_UTF16);
	SOURCE(1, "😀é", .name = "f", .start = 10, .unit = TGPI_POSITION_UTF16);
	COMPILE(.source = 1);
	COMPILE(.name = "again");
	INLINE(.id = 0, .parent = -1, .callee = "last", .position = 12);
	INLINE(.id = 0, .parent = -1, .callee = "twin");
	INLINE(.id = 1, .parent = -1, .callee = "past", .position = 13);
	INLINE(.id = 2, .parent = 8, .callee = "orphan");
	INLINE(.id = 3, .parent = 4, .callee = "hen");
	INLINE(.id = 4, .parent = 3, .callee = "egg");
	INLINE(.id = 5, .parent = 0, .callee = "bare", .source = 6);
	ck_assert_str_eq(
		describe_events(finish()),
		"source '' 'f' 10 0:0 u1 <😀é>\n"
		"compilation 0 'f' '' s0\n"
		" 0 in -1: f>last @12 s-1 ''\n"
		" 1 in -1: f>past @-1 s-1 ''\n"
		" 5 in 0: last>bare @0 s-1 ''\n"
		"! compilation 0 (again) repeats an id\n"
		"! compilation 0: inlining 0 (twin) repeats an id\n"
		"! compilation 0: inlining 1 (past) has the position 13, outside its caller's "
		"source (10 to 13)\n"
		"! compilation 0: inlining 2 (orphan) has the parent 8, which is unknown\n"
		"! compilation 0: inlining 4 (egg) has the parent 3, which makes a cycle\n"
		"! compilation 0: inlining 3 (hen) has the parent 4, which was left out\n"
		"! compilation 0: inlining 5 (bare) has an unknown source\n");
}
END_TEST

START_TEST(deep_chain_loads_from_its_far_end)
{
	for (int id = 299999; id >= 0; id--)
		INLINE(.id = id, .parent = id - 1);
	for (int i = 0; i < 100; i++)
		INLINE(.id = i, .parent = -1);

	const struct tgpi_compiler_events *events = finish();

	ck_assert_uint_eq(events->inlining_count, 300000);
	ck_assert_int_eq(events->inlinings[299999].id, 299999);
	ck_assert_uint_eq(events->inlinings[299999].parent, 299998);
	ck_assert_uint_eq(events->problem_count, TGPI_MAX_COMPILER_PROBLEMS);
	ck_assert_uint_eq(events->problem_total, 100);
}
END_TEST

static const struct tgpi_compiler_events *sample_events(void)
{
	const struct tgp_snapshot *snapshot;

	ck_assert_msg(reader, "%s", tgp_reader_error());
	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
	return ((const struct tgpi_snapshot *)snapshot)->trace->compiler;
}

START_TEST(profile_keeps_every_field)
{
	TGPI_BUFFER(bytes, 64);
	const struct tgp_snapshot *process = &(struct tgp_snapshot){
		.pid = 1, .state = TGP_STATE_EXITED, .program = "p", .command = "p"
	};
	FILE *out = fopen("p", "w");

	add_sample();

	const struct tgpi_trace *trace =
		&(struct tgpi_trace){ .filters = "", .compiler = finish() };

	ck_assert_int_eq(tgpi_profile_encode(&bytes, &process, &trace, 1), 0);
	fwrite(bytes.bytes, 1, bytes.length, out);
	fclose(out);
	tgpi_reader_open("p", 0, true, &reader);

	const struct tgpi_compiler_events *events = sample_events();

	ck_assert_str_eq(describe_events(events), sample);
	ck_assert_mem_eq(events->sources[1].text, "😀h\0()", 8);
	ck_assert_uint_eq(events->problem_total, 1);
}
END_TEST

/* Written from tagperf-profile(5), for good. In octal. */
#define HEAD \
	"\2\15\1\13\7\2\2\4\254\2\1p\2p!" \
	"\20\13\1\11\3\5\6\7\1F\2\4\1"
#define PROBLEMS "\36\6\1\4\2\1\1e"
#define NAMES "\40\3\1\1n"
#define SOURCES "\42\15\1\13\1f\1s\2ab\5\1\2\1"
#define COMPILATIONS "\44\10\1\6\3\1c\0\1\2"
#define PHASES "\46\7\1\4\5\0\0\6\7"
#define TEXTS "\50\4\2\1t\0"
#define BEFORE_ROWS HEAD PROBLEMS NAMES SOURCES COMPILATIONS PHASES TEXTS
#define ROWS(first, second) BEFORE_ROWS "\52\21\2" first second
#define INLINED "\1\0\1\0\0\1\6\1"
#define REFUSED "\0\1\0\0\0\0\7\0"

static int open_block(struct bytes process)
{
	FILE *out = fopen("p", "w");

	write_framed(out, 1, (struct bytes)BYTES(""), process);
	fclose(out);
	return tgpi_reader_open("p", 0, true, &reader);
}

START_TEST(sections_are_as_the_manual_says)
{
	open_block((struct bytes)BYTES(ROWS(INLINED, REFUSED)));
	ck_assert_str_eq(describe_events(sample_events()), "source 's' 'f' 5 1:2 u1 <ab>\n"
							   "compilation 3 'c' '' s0\n"
							   " 0 in -1?: t>t @5 s0 ''\n"
							   " -1 in 0: t>t @6 s-1 refused 't'\n"
							   "phase 'n' of 3 4+5 t6 l7\n"
							   "! e\n");
}
END_TEST

static const struct {
	struct bytes block;
	const char *cause;
} corrupt[] = {
	{ BYTES(ROWS(REFUSED, REFUSED)), "inlinings section, an index is out of range" },
	{ BYTES(ROWS("\0\0\0\0\0\0\0\0", REFUSED)), "a parent is a refusal" },
	{ BYTES(ROWS("\1\0\2\0\0\1\6\1", REFUSED)), "an index is out of range" },
	{ BYTES(ROWS("\1\0\1\2\0\1\6\1", REFUSED)), "an index is out of range" },
	{ BYTES(ROWS("\1\0\1\0\0\1\10\1", REFUSED)), "a position is outside its source" },
	{ BYTES(BEFORE_ROWS), "a compilation lacks rows" },
	{ BYTES(HEAD PROBLEMS TEXTS "\52\11\1" INLINED), "a row has no compilation" },
	{ BYTES(HEAD PROBLEMS COMPILATIONS), "compilations section, an index" },
	{ BYTES(HEAD PROBLEMS NAMES PHASES), "phases section, an index" },
	{ BYTES(HEAD "\36\6\1\4\0\1\1e"), "the problems exceed their total" },
};

START_TEST(corrupt_section_is_refused_with_its_cause)
{
	ck_assert_int_eq(open_block(corrupt[_i].block), -EBADMSG);
	assert_contains(tgp_reader_error(), corrupt[_i].cause);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, begin, NULL);
	tcase_add_test(tests, records_may_come_in_any_order);
	tcase_add_test(tests, faulty_records_are_named_and_the_rest_loads);
	tcase_add_test(tests, deep_chain_loads_from_its_far_end);
	tcase_add_test(tests, profile_keeps_every_field);
	tcase_add_test(tests, sections_are_as_the_manual_says);
	tcase_add_loop_test(tests, corrupt_section_is_refused_with_its_cause, 0,
			    TGPI_LENGTH(corrupt));
}
