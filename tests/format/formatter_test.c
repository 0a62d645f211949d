/* For other cases, or as many more as fit the time limit, set FORMAT_SEED and FORMAT_CASES. */
#include "../support/harness.h"
#include "cases.h"
#include "compare.h"
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static const struct conditions roomy = { .limit = SIZE_MAX, .room = 1024 };

/* Check writes to a file at each assertion that passes, which is too slow for these loops. */
static void assert_same(const char *difference)
{
	if (difference)
		ck_abort_msg("%s", difference);
}

static int add(struct tgpi_buffer *out, size_t limit, const char *text, ...)
{
	va_list list;

	va_start(list, text);

	int length = tgpi_format_text(text, list, out, limit);

	va_end(list);
	return length;
}

static void assert_holds(struct tgpi_buffer *out, const char *text)
{
	ck_assert_str_eq(format_text("%.*s", (int)out->length, out->bytes), text);
	out->length = 0;
}

static unsigned long setting(const char *name, unsigned long otherwise)
{
	const char *text = getenv(name);

	return text ? strtoul(text, NULL, 10) : otherwise;
}

START_TEST(random_formats_match_snprintf)
{
	uint64_t state = setting("FORMAT_SEED", 1);
	uint8_t bytes[CASE_SIZE];

	for (unsigned long left = setting("FORMAT_CASES", 40000); left; left--) {
		for (size_t i = 0; i < sizeof(bytes); i++) {
			state = state * 6364136223846793005U + 1442695040888963407U;
			bytes[i] = (uint8_t)(state >> 56);
		}
		assert_same(compare_case(bytes, sizeof(bytes)));
	}
}
END_TEST

START_TEST(ties_round_to_even_at_every_precision)
{
	for (int places = 1; places <= 24; places++) {
		for (int odd = 1; odd < 100; odd += 2) {
			double tie = ldexp(odd, -places);

			assert_same(compare(&roomy, "%.*f", places - 1, tie));
			for (int digits = 0; digits < 20; digits++)
				assert_same(compare(&roomy, "%.*e %.*g", digits, tie, digits, tie));
		}
	}
}
END_TEST

START_TEST(doubles_match_at_every_binary_exponent)
{
	for (int exponent = -1074; exponent <= 1023; exponent++) {
		double power = ldexp(1, exponent), below = nextafter(power, 0);
		const char *text = "%.0f %f %.19f %.0e %e %.17e %g";

		assert_same(compare(&roomy, text, power, power, power, power, power, power, power));
		assert_same(compare(&roomy, text, below, below, below, below, below, below, below));
	}
}
END_TEST

START_TEST(text_is_cut_at_any_limit_in_a_buffer_of_any_size)
{
	for (size_t size = 0; size < 140; size++) {
		struct conditions both[] = { { .limit = size, .room = size },
					     { .limit = SIZE_MAX, .room = size } };

		for (size_t i = 0; i < TGPI_LENGTH(both); i++)
			assert_same(compare(&both[i], "%.19f and %-8s|%+06d %a %s %lld%%",
					    -0x1.fp63, "left", 42, 0.1, "a string", LLONG_MIN));
	}
}
END_TEST

START_TEST(string_is_not_read_past_its_precision)
{
	size_t page = (size_t)sysconf(_SC_PAGESIZE);
	char *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char *edge = pages + page;

	ck_assert_int_eq(mprotect(edge, page, PROT_NONE), 0);
	memset(pages, 'x', page);

	TGPI_BUFFER(out, 256);

	add(&out, SIZE_MAX, "%.3s|%.*s|%.0s|%4.1s", edge - 3, 2, edge - 2, edge, edge - 1);
	assert_holds(&out, "xxx|xx||   x");
}
END_TEST

START_TEST(huge_width_or_precision_takes_no_more_memory_than_the_limit)
{
	TGPI_BUFFER(out, 64);

	ck_assert_int_eq(add(&out, 4, "%2147483647d", 1), INT_MAX);
	assert_holds(&out, "    ");
	ck_assert_int_eq(add(&out, 4, "%.*d", INT_MAX - 1, -1), INT_MAX);
	assert_holds(&out, "-000");
	ck_assert_int_eq(add(&out, 4, "%*.1f", -INT_MAX, 0.25), INT_MAX);
	assert_holds(&out, "0.2 ");
	ck_assert(!out.mapped);
}
END_TEST

START_TEST(text_longer_than_an_int_fails_and_adds_nothing)
{
	TGPI_BUFFER(out, 64);

	tgpi_buffer_add_text(&out, "kept");
	errno = EXDEV;

	int results[] = { add(&out, 8, "x%2147483647d", 1),
			  add(&out, 8, "%*s%*s%*s", INT_MAX, "", INT_MAX, "", 3, ""),
			  add(&out, 8, "%*d", INT_MIN, 1), add(&out, 8, "%*a", INT_MIN, 1.0),
			  add(&out, 8, "%2147483648d", 1) };

	ck_assert_int_eq(errno, EXDEV);
	for (size_t i = 0; i < TGPI_LENGTH(results); i++)
		ck_assert_int_eq(results[i], -1);
	assert_holds(&out, "kept");
}
END_TEST

START_TEST(buffer_that_cannot_grow_still_yields_the_length)
{
	TGPI_BUFFER(out, 8);

	out.failed = true;
	ck_assert_int_eq(add(&out, SIZE_MAX, "%100d %s %a", 1, "a longer string", 1.0), 123);
	ck_assert_uint_le(out.length, 8);
}
END_TEST

START_TEST(what_cannot_be_captured_is_not_parsed)
{
	static const char *const texts[] = { "%1$d", "%*1$d", "%n",  "%ls", "%lc",	    "%Lf",
					     "%llf", "%hf",   "%hs", "%lp", "%y",	    "%",
					     "%5",   "%5%",   "%Id", "%qd", "%.2147483648d" };

	for (size_t i = 0; i < TGPI_LENGTH(texts); i++)
		ck_assert_msg(!tgpi_format_parse(texts[i]), "%s was parsed", texts[i]);
}
END_TEST

START_TEST(what_is_not_parsed_goes_to_printf)
{
	TGPI_BUFFER(out, 8);

	ck_assert_int_eq(add(&out, SIZE_MAX, "%2$s %1$d", 7, "seven"), 7);
	assert_holds(&out, "seven 7");
	ck_assert_int_eq(add(&out, 18, "%12d %.1Lf %ls", 1, 2.5L, L"wide"), 21);
	assert_holds(&out, "           1 2.5 w");
}
END_TEST

START_TEST(parsed_format_lists_its_captures)
{
	const struct tgpi_format *format = tgpi_format_parse("%c%%%lld%p%*.*f%s%.*s%.8s%m%.s\n");
	const uint8_t pointer = sizeof(void *) == 8 ? TGPI_CAPTURE_WORD : TGPI_CAPTURE_INT;
	const uint8_t captures[] = {
		TGPI_CAPTURE_INT,	   TGPI_CAPTURE_WORD,  pointer,
		TGPI_CAPTURE_INT,	   TGPI_CAPTURE_INT,   TGPI_CAPTURE_DOUBLE,
		TGPI_CAPTURE_STRING,	   TGPI_CAPTURE_INT,   TGPI_CAPTURE_STRING_STAR,
		TGPI_CAPTURE_STRING_FIXED, TGPI_CAPTURE_ERRNO, TGPI_CAPTURE_STRING_FIXED,
		TGPI_CAPTURE_END
	};

	ck_assert_uint_eq(format->capture_count, sizeof(captures) - 1);
	ck_assert_mem_eq(format->captures, captures, sizeof(captures));
	ck_assert_uint_eq(format->string_limits[0], 8);
	ck_assert_uint_eq(format->string_limits[1], 0);
	ck_assert(format->has_newline);
	ck_assert(!tgpi_format_parse("one line")->has_newline);
}
END_TEST

START_TEST(captures_are_limited_in_number)
{
	char *text = format_text("%s", "");

	for (int i = 0; i < TGPI_MAX_CAPTURES; i++)
		text = format_text("%s%%.1s", text);
	ck_assert_uint_eq(tgpi_format_parse(text)->captures[TGPI_MAX_CAPTURES], TGPI_CAPTURE_END);
	ck_assert_ptr_null(tgpi_format_parse(format_text("%s%%d", text)));
}
END_TEST

START_TEST(parsed_format_outlives_its_text)
{
	char text[] = "value %d.";
	const struct tgpi_format *format = tgpi_format_parse(text);

	TGPI_BUFFER(out, 128);

	memset(text, 0, sizeof(text));
	tgpi_format_captured(format, (uint64_t[]){ 7 }, &out, SIZE_MAX);
	assert_holds(&out, "value 7.");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, random_formats_match_snprintf);
	tcase_add_test(tests, ties_round_to_even_at_every_precision);
	tcase_add_test(tests, doubles_match_at_every_binary_exponent);
	tcase_add_test(tests, text_is_cut_at_any_limit_in_a_buffer_of_any_size);
	tcase_add_test(tests, string_is_not_read_past_its_precision);
	tcase_add_test(tests, huge_width_or_precision_takes_no_more_memory_than_the_limit);
	tcase_add_test(tests, text_longer_than_an_int_fails_and_adds_nothing);
	tcase_add_test(tests, buffer_that_cannot_grow_still_yields_the_length);
	tcase_add_test(tests, what_cannot_be_captured_is_not_parsed);
	tcase_add_test(tests, what_is_not_parsed_goes_to_printf);
	tcase_add_test(tests, parsed_format_lists_its_captures);
	tcase_add_test(tests, captures_are_limited_in_number);
	tcase_add_test(tests, parsed_format_outlives_its_text);
}
