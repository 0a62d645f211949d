/* Decorators, padding and messages of several lines. */
#include "helpers.h"
#include <sys/syscall.h>
#include <time.h>

#define DATE "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\\.[0-9]{3}"

static long long now_ns(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* Return: the number that starts the next column. */
static long long next_number(char **line)
{
	return strtoll(strchr(*line, '[') + 1, line, 10);
}

START_TEST(decorators_come_in_a_fixed_order)
{
	char host[256];

	ck_assert_int_eq(gethostname(host, sizeof(host)), 0);
	setenv("TZ", "IST-5:30", 1);
	configure("gc+heap:out:tg,l,ti,p,hn,un,tn,um,tm,u,utc,t");
	tgp_info("gc+heap", "text");
	assert_matches(read_file("out"),
		       format_text("^\\[" DATE "\\+0530]\\[" DATE "\\+0000]\\[[0-9]+\\.[0-9]{3}s]"
				   "\\[[0-9]{13}ms]\\[[0-9]+ms]\\[[0-9]+ns]\\[[0-9]+ns]"
				   "\\[%s]\\[%d]\\[%ld]\\[info]\\[gc,heap] text$",
				   host, getpid(), syscall(SYS_gettid)));
}
END_TEST

static char *date_text(long long unix_ms, int offset_minutes, const char *offset)
{
	time_t second = unix_ms / 1000 + offset_minutes * 60LL;
	struct tm parts;
	char text[32];

	strftime(text, sizeof(text), "%FT%T", gmtime_r(&second, &parts));
	return format_text("[%s.%03lld%s]", text, unix_ms % 1000, offset);
}

START_TEST(wall_clock_decorators_show_one_instant)
{
	setenv("TZ", "NST3:30", 1);
	configure("gc:out:time,utctime,timemillis");

	long long before_ms = now_ns(CLOCK_REALTIME) / 1000000;

	tgp_info("gc", "x");

	long long unix_ms = strtoll(strrchr(read_file("out"), '[') + 1, NULL, 10);

	ck_assert_int_ge(unix_ms, before_ms);
	ck_assert_int_le(unix_ms, now_ns(CLOCK_REALTIME) / 1000000);
	assert_file("out", format_text("%s%s[%lldms] x\n", date_text(unix_ms, -210, "-0330"),
				       date_text(unix_ms, 0, "+0000"), unix_ms));
}
END_TEST

START_TEST(uptime_is_rounded_and_its_milliseconds_are_truncated)
{
	configure("gc:out:uptime,uptimemillis,timenanos,uptimenanos");

	long long before_ns = now_ns(CLOCK_MONOTONIC);

	/* Long enough to see both halves of a millisecond. */
	do
		tgp_info("gc", "x");
	while (now_ns(CLOCK_MONOTONIC) - before_ns < 2000000);
	for (char *rest = read_file("out"); strchr(rest, '[');) {
		long long seconds = next_number(&rest), thousandths = strtoll(rest + 1, &rest, 10);
		long long uptime_ms = next_number(&rest), monotonic_ns = next_number(&rest);
		long long uptime_ns = next_number(&rest);

		ck_assert_int_eq(seconds * 1000 + thousandths, (uptime_ns + 500000) / 1000000);
		ck_assert_int_eq(uptime_ms, uptime_ns / 1000000);
		ck_assert_int_ge(monotonic_ns, before_ns);
		ck_assert_int_lt(uptime_ns, monotonic_ns);
	}
}
END_TEST

START_TEST(columns_grow_and_never_shrink)
{
	configure("gc*=debug:out:level,tags");
	tgp_info("gc", "1");
	tgp_debug("gc+heap", "2");
	tgp_info("gc", "3");
	configure("gc:out:tags");
	configure("gc:other:tags");
	tgp_info("gc", "4");
	assert_file("out", "[info][gc] 1\n[debug][gc,heap] 2\n[info ][gc     ] 3\n[gc     ] 4\n");
	assert_file("other", "[gc] 4\n");
}
END_TEST

START_TEST(further_lines_get_blank_columns)
{
	configure("gc:out:level,tags");
	configure("gc:plain:none");
	tgp_info("gc", "first\nsecond\n");
	tgp_info("gc", "%s", "");
	assert_file("out", "[info][gc] first\n[        ] second\n[        ] \n[info][gc] \n");
	assert_file("plain", "first\nsecond\n\n\n");
}
END_TEST

START_TEST(folding_keeps_a_message_on_one_line)
{
	configure("gc:out:tags:foldmultilines=true");
	tgp_info("gc", "a\nb\\n\tc\r\n");
	assert_file("out", "[gc] a\\nb\\\\n\tc\r\\n\n");
}
END_TEST

START_TEST(inlining_alone_defaults_to_no_decorators)
{
	configure("jit+inlining=debug:alone");
	configure("jit+inlining=debug,gc:mixed");
	tgp_debug("jit+inlining", "x");
	assert_file("alone", "x\n");
	assert_contains(read_file("mixed"), "[debug][jit,inlining] x\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, decorators_come_in_a_fixed_order);
	tcase_add_test(tests, wall_clock_decorators_show_one_instant);
	tcase_add_test(tests, uptime_is_rounded_and_its_milliseconds_are_truncated);
	tcase_add_test(tests, columns_grow_and_never_shrink);
	tcase_add_test(tests, further_lines_get_blank_columns);
	tcase_add_test(tests, folding_keeps_a_message_on_one_line);
	tcase_add_test(tests, inlining_alone_defaults_to_no_decorators);
}
