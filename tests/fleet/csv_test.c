#include "fleet.h"

#include <jansson.h>
#include <string.h>
#include <time.h>

#define HEADER \
	"time,pid,program,started,state,name,kind,unit,value,count,total_ns,self_ns,max_ns,open," \
	"abandoned,untimed,p50_ns,p90_ns,p99_ns,truncated\r\n"
#define TIME "20[0-9]{2}-[0-9]{2}-[0-9]{2}T[0-9:]{8}\\.[0-9]{6}Z"
#define FIELD "([^\",\r\n]*|\"([^\"\r\n]|\"\")*\")"

START_TEST(each_kind_fills_its_own_columns)
{
	struct child target = start_target(publish_every_kind);
	struct outcome shown = counterstat("--csv", pid_of(target));

	ck_assert_int_eq(shown.status, 0);
	ck_assert_int_eq(strncmp(shown.out, HEADER, strlen(HEADER)), 0);
	assert_matches(shown.out, format_text("^" TIME ",%s,csv_test," TIME
					      ",running,class.size,counter,bytes,4096,{11}\r$",
					      pid_of(target)));
	assert_contains(shown.out, ",huge,counter,,18446744073709551615,");
	assert_contains(shown.out, ",clock.skew,gauge,nanoseconds,-2500,");
	assert_matches(shown.out, ",class.link,timer,[a-z]*,,3(,[0-9]+){3},0,0,0,,,,\r$");
	assert_matches(shown.out, ",request,timer,[a-z]*,,3(,[0-9]+){3},0,0,0(,[0-9]{7,}){3},\r$");
	assert_contains(shown.out, ",vm.name,string,,\"a\"\"b\\c\\x0a\\x1b[2J\\xff\xc3\xa9,d\","
				   ",,,,,,,,,,false\r\n");
	assert_matches(shown.out, ",'=ready,milestone,nanoseconds,[0-9]+,");
	assert_contains(shown.out, ",rejected_names,missing,,1,");
	for (char *row; *(row = strsep(&shown.out, "\n"));)
		assert_matches(row, "^(" FIELD ",){19}" FIELD "\r$");
	child_finish(&target);
}
END_TEST

START_TEST(header_comes_once)
{
	struct child target = start_target(publish_every_kind);
	const char *rows = counterstat("--csv", "-s", "huge", pid_of(target), "1ms", "3").out;

	ck_assert_uint_eq(count_occurrences(rows, HEADER), 1);
	ck_assert_uint_eq(count_occurrences(rows, ",counter,"), 3);
	child_finish(&target);
}
END_TEST

static const char *const fields[][2] = {
	{ "=1+1", "'=1+1" },
	{ "+1", "'+1" },
	{ "@SUM(A1)", "'@SUM(A1)" },
	{ "-1+1", "'-1+1" },
	{ "  =1", "'  =1" },
	{ "\t=1", "\\x09=1" },
	{ "\r=1", "\\x0d=1" },
	{ "-12.5", "-12.5" },
	{ "-", "'-" },
	{ "a;=1", "\"a;=1\"" },
	{ "=\"a\"", "\"'=\"\"a\"\"\"" },
	{ "", "" },
};
static const char *text;

static void publish_text(void)
{
	PERF_STRING_SET("text", text);
}

START_TEST(text_never_becomes_a_formula)
{
	text = fields[_i][0];

	struct child target = start_target(publish_text);

	assert_contains(counterstat("--csv", pid_of(target)).out,
			format_text(",text,string,,%s,", fields[_i][1]));
	child_finish(&target);
}
END_TEST

START_TEST(json_names_the_program_and_the_time)
{
	struct child target = start_target(publish_every_kind);
	time_t before = time(NULL);
	/* jansson cannot hold the largest counter. */
	json_t *sample =
		json_loads(counterstat("--json", "-s", "class", pid_of(target)).out, 0, NULL);
	const char *program, *command;
	json_int_t unix_ns;

	ck_assert_int_eq(json_unpack(sample, "{ss ss sI}", "program", &program, "command", &command,
				     "unix_ns", &unix_ns),
			 0);
	ck_assert_str_eq(program, "csv_test");
	assert_contains(command, "csv_test");
	ck_assert(unix_ns / 1000000000 >= before && unix_ns / 1000000000 <= time(NULL) + 1);
	json_decref(sample);
	child_finish(&target);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, each_kind_fills_its_own_columns);
	tcase_add_test(tests, header_comes_once);
	tcase_add_loop_test(tests, text_never_becomes_a_formula, 0, LENGTH(fields));
	tcase_add_test(tests, json_names_the_program_and_the_time);
}
