#include "format/piece.h"

#include <limits.h>
#include <string.h>

#define BITS(type) ((uint8_t)(sizeof(type) * CHAR_BIT))

static const char *parse_flags(const char *text, uint8_t *flags)
{
	for (;; text++) {
		switch (*text) {
		case '-':
			*flags |= TGPI_FLAG_LEFT;
			break;
		case '+':
			*flags |= TGPI_FLAG_PLUS;
			break;
		case ' ':
			*flags |= TGPI_FLAG_SPACE;
			break;
		case '#':
			*flags |= TGPI_FLAG_ALTERNATE;
			break;
		case '0':
			*flags |= TGPI_FLAG_ZERO;
			break;
		case '\'': /* the C locale does not group digits */
			break;
		default:
			return text;
		}
	}
}

/* It stops at a digit that would pass INT_MAX, which is then refused as an unknown letter. */
static const char *parse_amount(const char *text, uint8_t *flags, uint8_t star, uint32_t *amount)
{
	if (*text == '*') {
		*flags |= star;
		return text + 1;
	}
	for (; *text >= '0' && *text <= '9'; text++) {
		uint64_t longer = (uint64_t)*amount * 10 + (uint64_t)(*text - '0');

		if (longer > INT_MAX)
			break;
		*amount = (uint32_t)longer;
	}
	return text;
}

static const char *parse_modifier(const char *text, uint8_t *bits)
{
	switch (*text) {
	case 'h':
		*bits = text[1] == 'h' ? BITS(char) : BITS(short);
		return text + 1 + (text[1] == 'h');
	case 'l':
		*bits = text[1] == 'l' ? BITS(long long) : BITS(long);
		return text + 1 + (text[1] == 'l');
	case 'j':
		*bits = BITS(intmax_t);
		return text + 1;
	case 'z':
	case 't':
		*bits = BITS(size_t);
		return text + 1;
	default:
		*bits = BITS(int);
		return text;
	}
}

/* Return: whether the letter is known, and known with the @modifier that ends at @letter. */
static bool choose_argument(struct tgpi_conversion *conversion, const char *modifier,
			    const char *letter)
{
	switch (*letter) {
	case 'd':
	case 'i':
	case 'u':
	case 'x':
	case 'X':
	case 'o':
		conversion->argument =
			conversion->bits > BITS(int) ? TGPI_ARGUMENT_INT64 : TGPI_ARGUMENT_INT;
		return true;
	case 'f':
	case 'F':
	case 'e':
	case 'E':
	case 'g':
	case 'G':
	case 'a':
	case 'A':
		conversion->argument = TGPI_ARGUMENT_DOUBLE;
		return letter == modifier + (*modifier == 'l');
	case 'c':
		conversion->argument = TGPI_ARGUMENT_INT;
		break;
	case 's':
		conversion->argument = TGPI_ARGUMENT_STRING;
		break;
	case 'p':
		conversion->argument = TGPI_ARGUMENT_POINTER;
		conversion->bits = BITS(void *);
		break;
	case 'm':
		conversion->argument = TGPI_ARGUMENT_ERRNO;
		break;
	default:
		return false;
	}
	return letter == modifier;
}

static enum tgpi_action choose_action(const struct tgpi_conversion *conversion)
{
	bool wide = conversion->argument == TGPI_ARGUMENT_INT64;

	if (conversion->flags & ~TGPI_FLAG_STAR_PRECISION || conversion->width)
		return TGPI_ACTION_GENERAL;
	if (conversion->argument == TGPI_ARGUMENT_STRING)
		return TGPI_ACTION_STRING;
	if (conversion->flags)
		return TGPI_ACTION_GENERAL;
	if (conversion->argument == TGPI_ARGUMENT_DOUBLE)
		return TGPI_ACTION_DOUBLE;
	if (conversion->precision >= 0 || conversion->bits < BITS(int))
		return TGPI_ACTION_GENERAL;
	if (conversion->letter == 'd' || conversion->letter == 'i')
		return wide ? TGPI_ACTION_INT64 : TGPI_ACTION_INT;
	if (conversion->letter == 'u')
		return wide ? TGPI_ACTION_UNSIGNED64 : TGPI_ACTION_UNSIGNED;
	return TGPI_ACTION_GENERAL;
}

static const char *parse_conversion(const char *text, struct tgpi_conversion *conversion)
{
	text = parse_flags(text, &conversion->flags);
	text = parse_amount(text, &conversion->flags, TGPI_FLAG_STAR_WIDTH, &conversion->width);
	if (*text == '.') {
		uint32_t precision = 0;

		text = parse_amount(text + 1, &conversion->flags, TGPI_FLAG_STAR_PRECISION,
				    &precision);
		conversion->precision = (int32_t)precision;
	}

	const char *letter = parse_modifier(text, &conversion->bits);

	conversion->letter = *letter;
	return choose_argument(conversion, text, letter) ? letter + 1 : NULL;
}

const char *tgpi_piece_parse(const char *text, struct tgpi_piece *piece)
{
	const char *percent = strchrnul(text, '%');

	*piece = (struct tgpi_piece){ .literal = text,
				      .literal_length = (size_t)(percent - text),
				      .conversion.precision = -1,
				      .action = TGPI_ACTION_END };
	if (!*percent)
		return percent;
	if (percent[1] == '%') {
		piece->literal_length++;
		piece->action = TGPI_ACTION_NOTHING;
		return percent + 2;
	}
	text = parse_conversion(percent + 1, &piece->conversion);
	piece->action = (uint8_t)choose_action(&piece->conversion);
	return text;
}
