/* The macros, the handles and the tag sets behind them. */
#include "helpers.h"
#include <limits.h>
#include <locale.h>
#include <wchar.h>

#define MAX_TAGSETS 16384
#define MIB (1 << 20)

START_TEST(muted_statement_skips_its_arguments)
{
	int evaluated = 0;

	configure("gc+heap:out");
	tgp_info("gc", "%d", ++evaluated);
	tgp_debug("gc+heap", "%d", ++evaluated);
	ck_assert_int_eq(evaluated, 0);
	tgp_info("gc+heap", "%d", ++evaluated);
	ck_assert_int_eq(evaluated, 1);
}
END_TEST

static void log_every_level(void)
{
	tgp_error("gc", "e");
	tgp_warning("gc", "w");
	tgp_info("gc", "i");
	tgp_debug("gc", "d");
	tgp_trace("gc", "t");
}

START_TEST(sites_follow_every_change_of_level)
{
	configure("disable");
	log_every_level();
	configure("gc=trace:out:none");
	log_every_level();
	configure("gc=warning:out:none");
	log_every_level();
	configure("gc=info:out:none");
	log_every_level();
	assert_file("out", "e\nw\ni\nd\nt\ne\nw\ne\nw\ni\n");
}
END_TEST

START_TEST(each_output_has_its_own_level)
{
	configure("disable");
	configure("gc=debug:verbose:none");
	configure("gc=error:terse:level");
	log_every_level();
	assert_file("verbose", "e\nw\ni\nd\n");
	assert_file("terse", "[error] e\n");
	ck_assert(tgp_log_enabled(TGP_LEVEL_DEBUG, "gc"));
	ck_assert(!tgp_log_enabled(TGP_LEVEL_TRACE, "gc"));
}
END_TEST

START_TEST(default_warnings_go_to_stderr)
{
	capture_streams();
	log_every_level();
	ck_assert_str_eq(captured_stdout(), "");
	assert_matches(captured_stderr(), "^\\[[0-9.]+s\\]\\[error\\]\\[gc\\] e\n"
					  "\\[[0-9.]+s\\]\\[warning\\]\\[gc\\] w\n$");
}
END_TEST

START_TEST(selected_warnings_go_to_stdout)
{
	capture_streams();
	configure("gc::none");
	configure("os:stderr:none");
	log_every_level();
	tgp_warning("os", "once");
	ck_assert_str_eq(captured_stdout(), "e\nw\ni\n");
	ck_assert_str_eq(captured_stderr(), "once\n");
}
END_TEST

START_TEST(order_and_case_of_tags_do_not_matter)
{
	ck_assert_ptr_eq(tagset("Red+green+blue"), tagset("blue+red+GREEN"));
	ck_assert_ptr_ne(tagset("red+green"), tagset("red+green+blue"));
	configure("green+blue+red:out:tags");
	tgp_tagset_log(tagset("blue+green+red"), TGP_LEVEL_INFO, "%s", "x");
	assert_file("out", "[red,green,blue] x\n");
}
END_TEST

__attribute__((format(printf, 2, 3))) static void forward(struct tgp_tagset *set,
							  const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (set)
		tgp_tagset_vlog(set, TGP_LEVEL_INFO, format, arguments);
	else
		tgp_vlog(TGP_LEVEL_INFO, "gc", format, arguments);
	va_end(arguments);
}

START_TEST(va_list_forms_format_short_and_long_messages)
{
	const char *filler = repeated("x", 3000);

	configure("gc:out:none");
	forward(NULL, "%d %s", 1, "a");
	forward(tagset("gc"), "%d %s %d", 2, filler, 3);
	assert_file("out", format_text("1 a\n2 %s 3\n", filler));
}
END_TEST

START_TEST(selections_apply_to_tag_sets_that_appear_later)
{
	capture_streams();
	configure("late*=debug,late+quiet=off:out:tags");
	tgp_tagset_log(tagset("script+late"), TGP_LEVEL_DEBUG, "yes");
	tgp_tagset_log(tagset("quiet+late"), TGP_LEVEL_INFO, "no");
	assert_file("out", "[script,late] yes\n");
}
END_TEST

START_TEST(levels_out_of_range_are_muted)
{
	static const int levels[] = { INT_MIN, -1, TGP_LEVEL_OFF, 51, 255, 256, INT_MAX };

	configure("gc=trace:out:level");
	for (size_t i = 0; i < LENGTH(levels); i++) {
		tgp_log(levels[i], "gc", "site");
		tgp_tagset_log(tagset("gc"), levels[i], "handle");
		ck_assert(!tgp_log_enabled(levels[i], "gc"));
		ck_assert(!tgp_tagset_enabled(tagset("gc"), levels[i]));
	}
	tgp_tagset_log(NULL, TGP_LEVEL_ERROR, "no handle");
	tgp_log(TGP_LEVEL_INFO + 1, "gc", "between");
	assert_file("out", "[debug] between\n");
}
END_TEST

START_TEST(bad_tags_are_not_registered)
{
	const char *bad[] = { NULL,  "",    "all",   "gc+ALL",	    "gc+",
			      "gc*", "a b", "gc+GC", "a+b+c+d+e+f", repeated("a", 64) };
	struct tgp_tagset *set = NULL;

	for (size_t i = 0; i < LENGTH(bad); i++)
		ck_assert_int_eq(tgp_tagset_register(bad[i], NULL, &set), -EINVAL);
	ck_assert_ptr_null(set);
	tagset("a+b+c+d+e");
	tagset(repeated("a", 63));
}
END_TEST

START_TEST(site_with_bad_tags_warns_once_and_keeps_its_warnings)
{
	configure("disable");
	configure("all=trace:out:tags");
	for (int level = TGP_LEVEL_TRACE; level > TGP_LEVEL_OFF; level -= 10)
		tgp_log(level, "gc-heap", "level %d", level);
	ck_assert_uint_eq(count_occurrences(read_file("out"), "Invalid tag set 'gc-heap'"), 1);
	ck_assert_uint_eq(count_occurrences(read_file("out"), "level "), 2);
	assert_contains(read_file("out"), "[tagperf] level 20\n[tagperf] level 10\n");
}
END_TEST

START_TEST(tag_sets_beyond_the_limit_are_refused)
{
	char tags[32];
	int count = 0, rc;

	cap_resources(64);
	capture_streams();
	do {
		snprintf(tags, sizeof(tags), "many+t%d", count);
		rc = tgp_tagset_register(tags, NULL, NULL);
	} while (rc == 0 && ++count <= MAX_TAGSETS);
	ck_assert_int_eq(rc, -ENOSPC);
	ck_assert_int_gt(count, MAX_TAGSETS - 10);
	configure("many*:out:tags");
	tgp_tagset_log(tagset("t16000+many"), TGP_LEVEL_INFO, "still here");
	assert_file("out", "[many,t16000] still here\n");
	tgp_error("one+more", "not lost");
	assert_contains(captured_stderr(), "No room for the tag set 'one+more'");
	assert_contains(captured_stderr(), "[tagperf] not lost\n");
}
END_TEST

static const int lengths[] = { 0, 1022, 1023, 1024, 1025, 65535, 65536, MIB };

START_TEST(message_of_any_length_up_to_the_limit_is_whole)
{
	const char *text = repeated("x", (size_t)lengths[_i]);

	cap_resources(64);
	configure("gc:out:tags");
	tgp_info("gc", "%s", text);
	ck_assert(strcmp(read_file("out"), format_text("[gc] %s\n", text)) == 0);
}
END_TEST

START_TEST(longer_message_is_cut_between_characters_and_says_so)
{
	configure("gc:out:none");
	tgp_info("gc", "x%s", repeated("\xc3\xa9", MIB));
	ck_assert_str_eq(read_file("out") + MIB - 3, "\xc3\xa9 [truncated from 2097153 bytes]\n");
}
END_TEST

START_TEST(wide_text_is_encoded_or_reported)
{
	configure("gc:out:none");
	tgp_info("gc", "%ls", L"\u00e9");
	ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
	tgp_info("gc", "%ls", L"\u00e9");
	assert_file("out", "[could not be formatted] %ls\n\xc3\xa9\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, muted_statement_skips_its_arguments);
	tcase_add_test(tests, sites_follow_every_change_of_level);
	tcase_add_test(tests, each_output_has_its_own_level);
	tcase_add_test(tests, default_warnings_go_to_stderr);
	tcase_add_test(tests, selected_warnings_go_to_stdout);
	tcase_add_test(tests, order_and_case_of_tags_do_not_matter);
	tcase_add_test(tests, va_list_forms_format_short_and_long_messages);
	tcase_add_test(tests, selections_apply_to_tag_sets_that_appear_later);
	tcase_add_test(tests, levels_out_of_range_are_muted);
	tcase_add_test(tests, bad_tags_are_not_registered);
	tcase_add_test(tests, site_with_bad_tags_warns_once_and_keeps_its_warnings);
	tcase_add_test(tests, tag_sets_beyond_the_limit_are_refused);
	tcase_add_loop_test(tests, message_of_any_length_up_to_the_limit_is_whole, 0,
			    LENGTH(lengths));
	tcase_add_test(tests, longer_message_is_cut_between_characters_and_says_so);
	tcase_add_test(tests, wide_text_is_encoded_or_reported);
}
