#include "format/format.h"

#include "base/arena.h"
#include "format/piece.h"
#include <errno.h>

/* What a format needs, worked out before any memory is taken, since none can be given back. */
struct survey {
	struct tgpi_format format;
	uint32_t string_limits[TGPI_MAX_CAPTURES];
	size_t string_limit_count;
	size_t piece_count;
};

static enum tgpi_capture capture_of(const struct tgpi_conversion *conversion)
{
	switch (conversion->argument) {
	case TGPI_ARGUMENT_INT:
		return TGPI_CAPTURE_INT;
	case TGPI_ARGUMENT_DOUBLE:
		return TGPI_CAPTURE_DOUBLE;
	case TGPI_ARGUMENT_ERRNO:
		return TGPI_CAPTURE_ERRNO;
	case TGPI_ARGUMENT_STRING:
		if (conversion->flags & TGPI_FLAG_STAR_PRECISION)
			return TGPI_CAPTURE_STRING_STAR;
		return conversion->precision < 0 ? TGPI_CAPTURE_STRING : TGPI_CAPTURE_STRING_FIXED;
	case TGPI_ARGUMENT_POINTER:
		return sizeof(void *) == sizeof(int) ? TGPI_CAPTURE_INT : TGPI_CAPTURE_WORD;
	default:
		return TGPI_CAPTURE_WORD;
	}
}

static bool add_capture(struct tgpi_format *format, enum tgpi_capture capture)
{
	if (format->capture_count == TGPI_MAX_CAPTURES)
		return false;
	format->captures[format->capture_count++] = (uint8_t)capture;
	return true;
}

static bool survey_conversion(struct survey *survey, const struct tgpi_conversion *conversion)
{
	struct tgpi_format *format = &survey->format;
	enum tgpi_capture capture = capture_of(conversion);

	if (conversion->flags & TGPI_FLAG_STAR_WIDTH && !add_capture(format, TGPI_CAPTURE_INT))
		return false;
	if (conversion->flags & TGPI_FLAG_STAR_PRECISION && !add_capture(format, TGPI_CAPTURE_INT))
		return false;
	if (!add_capture(format, capture))
		return false;
	if (capture == TGPI_CAPTURE_STRING_FIXED)
		survey->string_limits[survey->string_limit_count++] =
			(uint32_t)conversion->precision;
	return true;
}

static bool survey_text(struct survey *survey, const char *text)
{
	struct tgpi_piece piece;

	survey->format.has_newline = strchr(text, '\n');
	for (;;) {
		text = tgpi_piece_parse(text, &piece);
		survey->piece_count++;
		if (!text || piece.action == TGPI_ACTION_END)
			return text;
		if (piece.action != TGPI_ACTION_NOTHING &&
		    !survey_conversion(survey, &piece.conversion))
			return false;
	}
}

const struct tgpi_format *tgpi_format_parse(const char *text)
{
	struct survey survey = { 0 };

	if (!survey_text(&survey, text))
		return NULL;

	/* One block holds the format, its pieces, its string limits and its padded text. */
	size_t pieces_size = survey.piece_count * sizeof(struct tgpi_piece);
	size_t limits_size = survey.string_limit_count * sizeof(uint32_t);
	size_t text_size = strlen(text) + 1;
	int saved_errno = errno;
	struct tgpi_format *format = tgpi_arena_alloc(sizeof(*format) + pieces_size + limits_size +
						      text_size + TGPI_LITERAL_STEP);

	errno = saved_errno;
	if (!format)
		return NULL;

	struct tgpi_piece *pieces = (struct tgpi_piece *)(format + 1);
	char *limits = (char *)(pieces + survey.piece_count);

	*format = survey.format;
	format->pieces = pieces;
	format->string_limits = memcpy(limits, survey.string_limits, limits_size);
	text = memcpy(limits + limits_size, text, text_size);
	for (size_t i = 0; i < survey.piece_count; i++)
		text = tgpi_piece_parse(text, &pieces[i]);
	return format;
}
