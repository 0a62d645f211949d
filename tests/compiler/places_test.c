/* Positions in sources that are made of pieces with known sizes. */
#include "../support/harness.h"
#include "analysis/source_places.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define PIECES 3000
#define START 1000

static const struct piece {
	const char *text;
	uint64_t utf16_units;
	bool ends_line;
} pieces[] = {
	{ "a", 1, false },
	{ "\t", 1, false },
	{ "\xc3\xa9", 1, false },
	{ "\xe6\xbc\xa2", 1, false },
	{ "\xf0\x9f\x98\x80", 2, false },
	{ "\xff", 1, false },
	{ "b\n", 2, true },
	{ "\r\n", 2, true },
	{ "\r", 1, true },
};

START_TEST(every_piece_is_found_in_either_unit)
{
	static char text[4 * PIECES];
	static struct tgpi_source_place expected[PIECES];
	struct tgpi_function_source source = { "f",   "", text, 0,
					       START, 7,  3,	(enum tgpi_position_unit)_i };
	struct tgpi_compiler_events events = { .source_count = 1, .sources = &source };
	struct tgpi_source_finder finder = { .events = &events };
	struct tgpi_source_place place = { &source, 0, 0, 0, 7, 3 }, found;
	unsigned int seed = 1;

	for (size_t i = 0; i < PIECES; i++) {
		const struct piece *piece =
			&pieces[(size_t)rand_r(&seed) % (sizeof(pieces) / sizeof(*pieces))];
		size_t length = strlen(piece->text);
		uint64_t units = source.unit == TGPI_POSITION_UTF16 ? piece->utf16_units : length;

		expected[i] = place;
		memcpy(text + place.offset, piece->text, length);
		source.length = place.offset += length;
		place.relative_position += units;
		place.line += piece->ends_line;
		place.column = piece->ends_line ? 1 : place.column + units;
		place.line_offset = piece->ends_line ? place.offset : place.line_offset;
	}
	for (size_t i = PIECES; i--;) {
		int rc = tgpi_source_find(&finder, 0,
					  START + (int64_t)expected[i].relative_position, &found);

		ck_assert_msg(rc == 0 && memcmp(&found, &expected[i], sizeof(found)) == 0,
			      "piece %zu", i);
	}
	ck_assert_int_eq(tgpi_source_find(&finder, 0, START - 1, &found), -ERANGE);
	ck_assert_int_eq(
		tgpi_source_find(&finder, 0, START + (int64_t)place.relative_position, &found),
		-ERANGE);
	ck_assert_int_eq(tgpi_source_find(&finder, 0, TGPI_NO_POSITION, &found), -ENOENT);
	tgpi_source_finder_free(&finder);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, every_piece_is_found_in_either_unit, TGPI_POSITION_BYTES,
			    TGPI_POSITION_UTF16 + 1);
}
