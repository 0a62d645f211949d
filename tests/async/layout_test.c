/* Lines that are formatted straight into a backlog look the same as any others. */
#include "../log/helpers.h"

#include <time.h>

#define MAX_MESSAGE (1 << 20)

static void log_breaks_everywhere(void)
{
	for (int length = 1; length < 80; length++) {
		for (int at = 0; at < length; at++) {
			char text[80] = "";

			memset(text, 'x', (size_t)length);
			text[at] = '\n';
			tgp_info("gc", "<%s>", text);
			tgp_info("gc", "<%.*s>", at, text);
		}
	}
	tgp_info("gc", "a%cb", '\n');
	tgp_info("gc", "a%5sb", "\n");
	tgp_info("gc", "a\nb %d", 1);
	tgp_info("gc", "back\\slash %d", 1);
}

static void log_all_kinds(void)
{
	const char *longest = repeated("y", MAX_MESSAGE + 1);

	for (int i = 0; i < 3; i++) {
		tgp_info("gc", "%s", "");
		tgp_info("gc", "narrow %d", -i);
		tgp_warning("gc", "a wider level %#x", i);
		tgp_info("gc+a_tag_that_is_longer_than_one_step_of_a_copy+and_another_one_like_it",
			 "wider tags %.2f", i / 3.0);
		tgp_info("gc", "%*d", MAX_MESSAGE - 1 + i, i);
		tgp_info("gc", "%s", longest + i);
	}
	/* Some of these end exactly where a backlog does. */
	for (int i = 0; i < 3000; i++)
		tgp_info("gc", "%*d", i, i);
	log_breaks_everywhere();
}

static const char *const layouts[] = {
	"none:filecount=0",
	"level:filecount=0",
	"tags:filecount=0",
	"hostname,pid,tid,level,tags:filecount=0",
	"level,tags:filecount=0,foldmultilines=true",
	"level,tags:filecount=0,color=always",
};

START_TEST(asynchronous_lines_match_synchronous_ones)
{
	configure("disable");
	configure(format_text("gc*:a.log:%s", layouts[_i]));
	log_all_kinds();
	configure("disable");
	configure(format_text("gc*:b.log:%s,async=stall", layouts[_i]));
	/* After a round, statements take the fast path. */
	ck_assert_int_eq(tgp_log_flush(), 0);
	log_all_kinds();
	ck_assert_int_eq(tgp_log_flush(), 0);
	ck_assert_uint_gt(strlen(read_file("a.log")), (size_t)6 * MAX_MESSAGE);
	ck_assert(strcmp(read_file("a.log"), read_file("b.log")) == 0);
}
END_TEST

static const char *const deliveries[] = { "async=stall", "buffer=64k", "async=off" };

START_TEST(columns_follow_the_level_the_tags_and_the_configuration)
{
	configure("disable");
	for (int round = 0; round < 2; round++) {
		configure(format_text("gc*:a.log:%s:%s", round ? "tags" : "level,tags",
				      deliveries[_i]));
		for (int i = 0; i < 2; i++) {
			tgp_info("gc", "a");
			tgp_warning("gc", "b");
			tgp_info("gc+heap", "c");
		}
	}
	ck_assert_int_eq(tgp_log_flush(), 0);
	assert_file("a.log", "[info][gc] a\n[warning][gc] b\n[info   ][gc,heap] c\n"
			     "[info   ][gc     ] a\n[warning][gc     ] b\n[info   ][gc,heap] c\n"
			     "[gc     ] a\n[gc     ] b\n[gc,heap] c\n"
			     "[gc     ] a\n[gc     ] b\n[gc,heap] c\n");
}
END_TEST

static void log_own_tid(void)
{
	for (int i = 0; i < 2000; i++)
		tgp_info("gc", "%d", gettid());
}

START_TEST(each_line_has_its_own_thread)
{
	size_t right = 0;

	configure(format_text("gc:a.log:tid:%s", deliveries[_i]));
	run_threads(4, log_own_tid);
	ck_assert_int_eq(tgp_log_flush(), 0);
	for (char *rest = read_file("a.log"); *rest; rest++) {
		long column = strtol(rest + 1, &rest, 10);

		right += column == strtol(strchr(rest, ']') + 1, &rest, 10);
	}
	ck_assert_uint_eq(right, 8000);
}
END_TEST

static long long unix_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

START_TEST(each_line_has_its_own_millisecond)
{
	enum {
		LINES = 30000,
		TOLERANCE_US = 200
	};
	static long long before_us[LINES + 1];
	size_t right = 0, line = 0;

	configure(format_text("gc:a.log:timemillis:%s", deliveries[_i]));
	for (int i = 0; i < LINES; i++) {
		before_us[i] = unix_us();
		tgp_info("gc", "%d", i);
	}
	before_us[LINES] = unix_us();
	ck_assert_int_eq(tgp_log_flush(), 0);
	for (char *rest = read_file("a.log"); *rest; rest = strchr(rest, '\n') + 1, line++) {
		long long ms = strtoll(rest + 1, NULL, 10);

		right += ms >= (before_us[line] - TOLERANCE_US) / 1000 &&
			 ms <= (before_us[line + 1] + TOLERANCE_US) / 1000;
	}
	ck_assert_uint_eq(right, LINES);
}
END_TEST

START_TEST(file_rotates_after_the_line_that_fills_it)
{
	configure(format_text("gc:a.log:level:filecount=9,filesize=1000,%s", deliveries[_i]));
	for (int i = 0; i < 200; i++)
		tgp_info("gc", "%d", 1000 + i);
	ck_assert_int_eq(tgp_log_flush(), 0);
	/* Lines have 12 bytes, so a file takes 84. */
	assert_matches(read_file("a.log.0"), "1083\n$");
	ck_assert_uint_eq(strlen(read_file("a.log.0")), 1008);
	ck_assert_uint_eq(strlen(read_file("a.log.1")), 1008);
	ck_assert_uint_eq(strlen(read_file("a.log")), 384);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, asynchronous_lines_match_synchronous_ones, 0,
			    sizeof(layouts) / sizeof(*layouts));
	tcase_add_loop_test(tests, columns_follow_the_level_the_tags_and_the_configuration, 0,
			    sizeof(deliveries) / sizeof(*deliveries));
	tcase_add_loop_test(tests, each_line_has_its_own_thread, 0,
			    sizeof(deliveries) / sizeof(*deliveries));
	tcase_add_loop_test(tests, each_line_has_its_own_millisecond, 0,
			    sizeof(deliveries) / sizeof(*deliveries));
	tcase_add_loop_test(tests, file_rotates_after_the_line_that_fills_it, 0,
			    sizeof(deliveries) / sizeof(*deliveries));
}
