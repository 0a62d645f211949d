/* Lines that are built piece by piece, or through a FILE. */
#include "../log/helpers.h"
#include <setjmp.h>

#define MIB (1 << 20)

START_TEST(pieces_are_logged_at_each_newline_and_at_the_end_of_the_block)
{
	configure("gc:out:level");
	{
		TGP_LOG_LINE(line, TGP_LEVEL_INFO, "gc");

		tgp_line_printf(line, "ages:");
		tgp_line_printf(line, " %d", 1);
		assert_file("out", "");
		tgp_line_printf(line, " 2\n\nthe");
		assert_file("out", "[info] ages: 1 2\n[info] \n");
		tgp_line_printf(line, " rest");
	}
	assert_file("out", "[info] ages: 1 2\n[info] \n[info] the rest\n");
}
END_TEST

START_TEST(finished_or_empty_line_adds_nothing_at_the_end)
{
	configure("gc:out:none");
	{
		TGP_TAGSET_LINE(finished, tagset("gc"), TGP_LEVEL_INFO);
		TGP_LOG_LINE(empty, TGP_LEVEL_INFO, "gc");

		tgp_line_printf(finished, "whole\n");
	}
	assert_file("out", "whole\n");
}
END_TEST

START_TEST(muted_line_skips_its_arguments_and_is_never_logged_in_part)
{
	int evaluated = 0;

	{
		TGP_LOG_LINE(line, TGP_LEVEL_INFO, "gc");
		TGP_TAGSET_LINE(by_handle, tagset("gc"), TGP_LEVEL_INFO);

		ck_assert(!line && !by_handle);
		configure("gc:out:none");
		tgp_line_printf(line, "%d", ++evaluated);
	}
	ck_assert_int_eq(evaluated, 0);
	assert_file("out", "");
}
END_TEST

START_TEST(limit_is_on_each_line_and_not_on_a_piece)
{
	const char *full = repeated("x", MIB);

	cap_resources(64);
	configure("gc:out:none");
	{
		TGP_LOG_LINE(line, TGP_LEVEL_INFO, "gc");

		tgp_line_printf(line, "%s\n%s", full, full + 1);
		tgp_line_printf(line, "\xc3\xa9");
		tgp_line_printf(line, "more\nnext");
	}
	ck_assert(strcmp(read_file("out"),
			 format_text("%s\n%s [truncated from 1048581 bytes]\nnext\n", full,
				     full + 1)) == 0);
}
END_TEST

static jmp_buf target;

static void jump_out_of_a_line(void)
{
	TGP_LOG_LINE(line, TGP_LEVEL_INFO, "gc");

	tgp_line_printf(line, "finished\nunfinished");
	longjmp(target, 1);
}

START_TEST(longjmp_loses_only_the_unfinished_line)
{
	configure("gc:out:none");
	if (!setjmp(target))
		jump_out_of_a_line();
	tgp_info("gc", "later");
	assert_file("out", "finished\nlater\n");
}
END_TEST

static void dump_and_return_early(void)
{
	TGP_LOG_STREAM(out, TGP_LEVEL_INFO, "gc")
	{
		fprintf(out, "one %d\ntwo", 1);
		fputc('!', out);
		return;
	}
}

START_TEST(stream_is_closed_by_an_early_return_and_keeps_errno)
{
	configure("gc:out:tags");
	errno = EDOM;
	dump_and_return_early();

	int error = errno;

	ck_assert_int_eq(error, EDOM);
	assert_file("out", "[gc] one 1\n[gc] two!\n");
}
END_TEST

START_TEST(statement_of_a_stream_runs_once_unless_it_is_muted)
{
	int runs = 0;

	configure("gc:out:none");
	TGP_LOG_STREAM(out, TGP_LEVEL_DEBUG, "gc")
	{
		fprintf(out, "muted %d", ++runs);
	}
	TGP_LOG_STREAM(out, TGP_LEVEL_INFO, "gc")
	{
		fprintf(out, "run %d", ++runs);
	}
	assert_file("out", "run 1\n");
}
END_TEST

START_TEST(open_stream_follows_the_configuration_line_by_line)
{
	FILE *stream = tgp_tagset_fopen(tagset("gc"), TGP_LEVEL_INFO);

	ck_assert_ptr_nonnull(stream);
	fputs("muted\nbegun while muted", stream);
	configure("gc:out:none");
	fputs(", finished later\nthe", stream);
	fflush(stream);
	assert_file("out", "begun while muted, finished later\n");
	fputs(" rest", stream);
	ck_assert_int_eq(fclose(stream), 0);
	assert_file("out", "begun while muted, finished later\nthe rest\n");
}
END_TEST

START_TEST(long_line_of_a_stream_is_cut_and_says_so)
{
	configure("gc:out:none");
	TGP_LOG_STREAM(out, TGP_LEVEL_INFO, "gc")
	{
		fprintf(out, "%s\nnext\n", repeated("x", 3 * MIB));
	}
	ck_assert_str_eq(read_file("out") + MIB - 1, "x [truncated from 3145728 bytes]\nnext\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, pieces_are_logged_at_each_newline_and_at_the_end_of_the_block);
	tcase_add_test(tests, finished_or_empty_line_adds_nothing_at_the_end);
	tcase_add_test(tests, muted_line_skips_its_arguments_and_is_never_logged_in_part);
	tcase_add_test(tests, limit_is_on_each_line_and_not_on_a_piece);
	tcase_add_test(tests, longjmp_loses_only_the_unfinished_line);
	tcase_add_test(tests, stream_is_closed_by_an_early_return_and_keeps_errno);
	tcase_add_test(tests, statement_of_a_stream_runs_once_unless_it_is_muted);
	tcase_add_test(tests, open_stream_follows_the_configuration_line_by_line);
	tcase_add_test(tests, long_line_of_a_stream_is_cut_and_says_so);
}
