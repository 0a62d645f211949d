/* JSON lines, colour and dates. */
#include "../log/helpers.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <jansson.h>
#include <termios.h>
#include <time.h>

#define REPLACEMENT "\xef\xbf\xbd"

static const json_t *object_on_line(const char *path, size_t index)
{
	static json_t *object;
	const char *line = read_file(path);
	json_error_t error;

	while (index--)
		line = strchr(line, '\n') + 1;
	json_decref(object);
	object = json_loadb(line, strcspn(line, "\n"), JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES,
			    &error);
	ck_assert_msg(object, "%s in %.300s", error.text, line);
	return object;
}

#define text_at(object, key) json_string_value(json_object_get(object, key))
#define number_at(object, key) json_integer_value(json_object_get(object, key))

START_TEST(json_line_has_the_statements_fields)
{
	configure("gc*:f:none:format=json,color=always");

	int line = __LINE__ + 2;

	tgp_info("gc+heap", "a \"b\"\n\\");
	assert_matches(read_file("f"), "^\\{\"time\": \"[-0-9]{10}T[:0-9]{8}\\.[0-9]{3}\\+00:00\", "
				       "\"level\": \"info\", \"tags\": \\[\"gc\", \"heap\"], ");

	const json_t *object = object_on_line("f", 0);

	ck_assert_str_eq(text_at(object, "message"), "a \"b\"\n\\");
	ck_assert_str_eq(text_at(object, "file"), __FILE__);
	ck_assert_int_eq(number_at(object, "line"), line);
}
END_TEST

START_TEST(decorators_become_fields)
{
	setenv("TZ", "IST-5:30", 1);
	configure("gc:f:t,utc,u,tm,um,tn,un,hn,p,ti,l,tg:format=json");
	tgp_tagset_log(tagset("gc"), TGP_LEVEL_INFO, "x");

	const json_t *object = object_on_line("f", 0);

	assert_matches(text_at(object, "time"), "\\+05:30$");
	assert_matches(text_at(object, "utctime"), "\\+00:00$");
	ck_assert(json_is_real(json_object_get(object, "uptime")));
	ck_assert_int_eq(number_at(object, "uptimenanos") / 1000000,
			 number_at(object, "uptimemillis"));
	ck_assert_int_eq(number_at(object, "pid"), getpid());
	ck_assert_uint_eq(json_object_size(object), 13);
}
END_TEST

START_TEST(any_bytes_give_valid_json)
{
	unsigned int seed = 1;
	char bytes[24] = "";

	configure("gc:f::format=json");
	tgp_info("gc", "%c\033\xff\xc3\xa9\xed\xa0\x80\xe2\x80\xa8\xf0\x9f\x98\x80\xc3", 0);
	ck_assert_str_eq(text_at(object_on_line("f", 0), "message") + 1,
			 "\033" REPLACEMENT "\xc3\xa9" REPLACEMENT REPLACEMENT REPLACEMENT
			 "\xe2\x80\xa8\xf0\x9f\x98\x80" REPLACEMENT);
	assert_contains(read_file("f"), "\\u2028");
	for (size_t line = 1; line < 200; line++) {
		for (size_t i = 0; i + 1 < sizeof(bytes); i++)
			bytes[i] = (char)(1 + rand_r(&seed) % 255);
		tgp_info("gc", "%s", bytes);
		ck_assert_ptr_nonnull(text_at(object_on_line("f", line), "message"));
	}
}
END_TEST

START_TEST(each_line_of_a_batch_is_an_object)
{
	configure("gc=debug:f::format=json");
	{
		TGP_LOG_BATCH(batch, "gc");

		tgp_batch_log(batch, TGP_LEVEL_INFO, "one");
		tgp_batch_log(batch, TGP_LEVEL_DEBUG, "two");
	}
	ck_assert_str_eq(text_at(object_on_line("f", 0), "message"), "one");
	ck_assert_str_eq(text_at(object_on_line("f", 1), "level"), "debug");
}
END_TEST

START_TEST(report_is_fields_in_json_and_a_table_in_text)
{
	configure("initcounters=debug:json::format=json");
	configure("initcounters:text:none");
	PERF_COUNTER_ADD("class.bytes", 7);
	tgp_scope_end(PERF_SCOPE_BEGIN("class.link"));
	tgp_milestone("a \"b\"");
	ck_assert_uint_eq(count_occurrences(read_file("json"), "\n"), 2);
	assert_contains(read_file("text"), "At a \"b\", after ");

	const json_t *object = object_on_line("json", 0);
	const json_t *counters = json_object_get(object, "counters");

	ck_assert_str_eq(text_at(object, "milestone"), "a \"b\"");
	ck_assert_int_gt(number_at(object, "uptime_ns"), 0);
	ck_assert_int_eq(number_at(json_object_get(counters, "class.bytes"), "value"), 7);
	ck_assert(json_is_object(json_object_get(object, "missing")));
	object = json_array_get(json_object_get(object_on_line("json", 1), "call_tree"), 0);
	ck_assert_str_eq(text_at(object, "name"), "class.link");
	ck_assert_int_eq(number_at(object, "count"), 1);
}
END_TEST

START_TEST(color_leaves_the_padding_alone)
{
	configure("gc:f:level:color=always");
	configure("gc:plain:level");
	tgp_warning("gc", "a");
	tgp_info("gc", "b\nc");
	assert_file("f", "\033[33m[warning]\033[0m a\n\033[32m[info   ]\033[0m b\n[       ] c\n");
	assert_file("plain", "[warning] a\n[info   ] b\n[       ] c\n");
}
END_TEST

/* Return: the other side of a terminal that has become stdout. */
static int terminal_stdout(void)
{
	int master = posix_openpt(O_RDWR | O_NOCTTY);
	struct termios raw = { 0 };

	ck_assert_int_eq(unlockpt(master), 0);
	ck_assert_int_eq(dup2(open(ptsname(master), O_RDWR | O_NOCTTY), STDOUT_FILENO),
			 STDOUT_FILENO);
	ck_assert_int_eq(tcgetattr(STDOUT_FILENO, &raw), 0);
	cfmakeraw(&raw);
	ck_assert_int_eq(tcsetattr(STDOUT_FILENO, TCSANOW, &raw), 0);
	return master;
}

static const struct {
	const char *no_color, *term, *option, *expected;
} terminals[] = {
	{ "", "xterm", "gc::none", "\033[32mx\033[0m\n" },
	{ "1", "xterm", "gc::none", "x\n" },
	{ "", "dumb", "gc::none", "x\n" },
	{ "", "xterm", "gc::none:color=never", "x\n" },
	{ "1", "dumb", "gc::none:color=always", "\033[32mx\033[0m\n" },
};

START_TEST(terminal_gets_color_unless_told_otherwise)
{
	int master = terminal_stdout();
	char text[64] = "";

	setenv("NO_COLOR", terminals[_i].no_color, 1);
	setenv("TERM", terminals[_i].term, 1);
	configure(terminals[_i].option);
	tgp_info("gc", "x");
	ck_assert_int_gt(read(master, text, sizeof(text) - 1), 0);
	ck_assert_str_eq(text, terminals[_i].expected);
}
END_TEST

START_TEST(color_ends_when_the_stream_is_redirected)
{
	terminal_stdout();
	unsetenv("NO_COLOR");
	setenv("TERM", "xterm", 1);
	configure("gc::none");
	tgp_info("gc", "terminal");
	capture_streams();
	tgp_info("gc", "file");
	ck_assert_str_eq(captured_stdout(), "file\n");
}
END_TEST

/* The library finds these two before the C library's. */
static time_t pretended_time;
static int zone_lookups;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved */
int clock_gettime(clockid_t clock, struct timespec *now)
{
	int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
	int rc = real(clock, now);

	if (clock == CLOCK_REALTIME && pretended_time)
		*now = (struct timespec){ .tv_sec = pretended_time };
	return rc;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved */
struct tm *localtime_r(const time_t *moment, struct tm *parts)
{
	struct tm *(*real)(const time_t *, struct tm *) = dlsym(RTLD_NEXT, "localtime_r");

	zone_lookups++;
	return real(moment, parts);
}

START_TEST(dates_match_the_c_librarys_without_asking_it)
{
	const time_t step = 86400 + 3607, first = time(NULL) + 1;
	const int days = 9 * 365;
	char expected[64];
	struct tm parts;

	setenv("TZ", "NST3:30NDT,M3.2.0,M11.1.0", 1);
	configure("gc:f:time");
	ck_assert_int_gt(zone_lookups, 0);
	zone_lookups = 0;
	for (int day = 0; day < days; day++) {
		pretended_time = first + day * step;
		usleep(200); /* a thread notices a step of the wall clock within 100 us */
		tgp_info("gc", "x");
	}
	pretended_time = 0;
	ck_assert_int_eq(zone_lookups, 0);

	char *rest = read_file("f");

	for (int day = 0; day < days; day++) {
		ck_assert_uint_gt(strftime(expected, sizeof(expected), "[%FT%T.000%z] x",
					   localtime_r(&(time_t){ first + day * step }, &parts)),
				  0);
		ck_assert_str_eq(strsep(&rest, "\n"), expected);
	}
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, json_line_has_the_statements_fields);
	tcase_add_test(tests, decorators_become_fields);
	tcase_add_test(tests, any_bytes_give_valid_json);
	tcase_add_test(tests, each_line_of_a_batch_is_an_object);
	tcase_add_test(tests, report_is_fields_in_json_and_a_table_in_text);
	tcase_add_test(tests, color_leaves_the_padding_alone);
	tcase_add_test(tests, color_ends_when_the_stream_is_redirected);
	tcase_add_test(tests, dates_match_the_c_librarys_without_asking_it);
	tcase_add_loop_test(tests, terminal_gets_color_unless_told_otherwise, 0, LENGTH(terminals));
}
