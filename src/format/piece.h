/* A format is a run of pieces: literal text, then a conversion. */
#ifndef TGPI_FORMAT_PIECE_H
#define TGPI_FORMAT_PIECE_H

#include "base/compiler.h"

/* A parsed format's literals are copied in steps of this size, so padding follows its text. */
#define TGPI_LITERAL_STEP 16

/* In the order of their bits. */
#define TGPI_FLAG_LETTERS "-+ #0"

enum {
	TGPI_FLAG_LEFT = 1 << 0,
	TGPI_FLAG_PLUS = 1 << 1,
	TGPI_FLAG_SPACE = 1 << 2,
	TGPI_FLAG_ALTERNATE = 1 << 3,
	TGPI_FLAG_ZERO = 1 << 4,
	TGPI_FLAG_STAR_WIDTH = 1 << 5,
	TGPI_FLAG_STAR_PRECISION = 1 << 6,
};

enum tgpi_argument {
	TGPI_ARGUMENT_INT,
	TGPI_ARGUMENT_INT64,
	TGPI_ARGUMENT_POINTER,
	TGPI_ARGUMENT_DOUBLE,
	TGPI_ARGUMENT_STRING,
	TGPI_ARGUMENT_ERRNO,
};

/* What follows the literal. Those after GENERAL are short cuts, for no flags and no width. */
enum tgpi_action {
	TGPI_ACTION_END,
	TGPI_ACTION_NOTHING, /* %%, whose first half ends the literal */
	TGPI_ACTION_GENERAL,
	TGPI_ACTION_INT,
	TGPI_ACTION_INT64,
	TGPI_ACTION_UNSIGNED,
	TGPI_ACTION_UNSIGNED64,
	TGPI_ACTION_STRING,
	TGPI_ACTION_DOUBLE,
};

struct tgpi_conversion {
	uint32_t width;
	int32_t precision; /* negative if there is none */
	uint8_t flags;
	uint8_t argument; /* enum tgpi_argument */
	uint8_t bits;	  /* of an integer */
	char letter;
};

struct tgpi_piece {
	const char *literal;
	size_t literal_length;
	struct tgpi_conversion conversion;
	uint8_t action; /* enum tgpi_action */
};

/* Return: where the next piece starts, or NULL if only printf() can deal with this format. */
const char *tgpi_piece_parse(const char *text, struct tgpi_piece *piece);

#endif
