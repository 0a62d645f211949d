/* Hex dumps. */
#include "../log/helpers.h"

#define MAX_BYTES (64 << 10)

START_TEST(rows_show_offset_digits_and_printable_characters)
{
	static const char bytes[] = "GET / HTTP/1.1\r\n\0\x1b~\x7f\xff";

	configure("net:out:tags");
	tgp_log_hexdump(TGP_LEVEL_INFO, "net", bytes, sizeof(bytes) - 1, "from %s", "peer");
	assert_file(
		"out",
		"[net] from peer\n"
		"[net] 00000000  47 45 54 20 2f 20 48 54  54 50 2f 31 2e 31 0d 0a  |GET / HTTP/1.1..|\n"
		"[net] 00000010  00 1b 7e 7f ff                                    |..~..|\n");
}
END_TEST

START_TEST(muted_dump_skips_its_arguments)
{
	size_t evaluated = 0;

	configure("net:out");
	tgp_log_hexdump(TGP_LEVEL_DEBUG, "net", "x", ++evaluated, "title");
	tgp_tagset_hexdump(tagset("net"), TGP_LEVEL_DEBUG, "x", 1, "title");
	ck_assert_uint_eq(evaluated, 0);
	assert_file("out", "");
}
END_TEST

START_TEST(dump_of_nothing_reads_nothing)
{
	configure("net:out:none");
	tgp_tagset_hexdump(tagset("net"), TGP_LEVEL_INFO, NULL, 0, "empty");
	tgp_tagset_hexdump(tagset("net"), TGP_LEVEL_INFO, NULL, 7, "null");
	assert_file("out", "empty\nnull\n[7 bytes at a null pointer]\n");
}
END_TEST

START_TEST(dump_stops_at_the_limit_and_says_so)
{
	static const char bytes[MAX_BYTES + 1];
	size_t excess = (size_t)_i;

	cap_resources(64);
	configure("net:out:none");
	tgp_log_hexdump(TGP_LEVEL_INFO, "net", bytes, MAX_BYTES + excess, "title");

	const char *text = read_file("out");

	ck_assert_uint_eq(count_occurrences(text, "|\n"), MAX_BYTES / 16);
	assert_contains(text, "\n0000fff0  00 ");
	ck_assert_str_eq(strrchr(text, '|'), excess ? "|\n[truncated from 65537 bytes]\n" : "|\n");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, rows_show_offset_digits_and_printable_characters);
	tcase_add_test(tests, muted_dump_skips_its_arguments);
	tcase_add_test(tests, dump_of_nothing_reads_nothing);
	tcase_add_loop_test(tests, dump_stops_at_the_limit_and_says_so, 0, 2);
}
