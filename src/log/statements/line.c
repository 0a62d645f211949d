#include "log/statements/line.h"

#include <limits.h>

struct tgp_line {
	struct tgpi_origin origin;
	size_t whole_length; /* of the unfinished line, with what is past the limit */
	struct tgpi_buffer text;
	char first_text[];
};

#define FIRST_TEXT_SIZE (sizeof(struct tgp_line_room_) - sizeof(struct tgp_line))

_Static_assert(sizeof(struct tgp_line) < sizeof(struct tgp_line_room_), "the size is frozen");

struct tgp_line *tgpi_line_begin(struct tgpi_origin origin, struct tgp_line_room_ *room)
{
	struct tgp_line *line = (struct tgp_line *)room;

	line->origin = origin;
	line->whole_length = 0;
	line->text = (struct tgpi_buffer){ .bytes = line->first_text, .capacity = FIRST_TEXT_SIZE };
	return line;
}

struct tgp_line *tgp_line_begin_(struct tgp_log_site_ *site, int level, const char *file, int line,
				 struct tgp_line_room_ *room)
{
	return tgpi_line_begin(tgpi_origin_of(site, level, file, line), room);
}

struct tgp_line *tgp_tagset_line_begin_(const struct tgp_tagset *tagset, int level,
					const char *file, int line, struct tgp_line_room_ *room)
{
	if (!tgp_tagset_enabled(tagset, level))
		return NULL;
	return tgpi_line_begin((struct tgpi_origin){ tagset, file, line, level }, room);
}

static void append(struct tgp_line *line, struct tgpi_span part)
{
	size_t room = TGPI_MAX_MESSAGE + 1 - line->text.length;

	tgpi_buffer_add(&line->text, part.text, part.length < room ? part.length : room);
	line->whole_length += part.length;
}

static void finish(struct tgp_line *line)
{
	if (tgp_tagset_enabled(line->origin.tagset, line->origin.level)) {
		if (line->whole_length > TGPI_MAX_MESSAGE)
			tgpi_message_cut(&line->text, line->whole_length);
		tgpi_compose_send_text(&line->origin, &line->text);
	}
	line->whole_length = line->text.length = 0;
	line->text.failed = false;
}

void tgpi_line_add(struct tgp_line *line, struct tgpi_span piece)
{
	struct tgpi_span part;

	while (tgpi_span_next(&piece, '\n', &part)) {
		append(line, part);
		if (piece.text)
			finish(line);
	}
}

/* The piece is formatted whole, since the limit is on each of the lines in it. */
void tgp_line_vwrite_(struct tgp_line *line, const char *format, va_list arguments)
{
	TGPI_BUFFER(piece, 512);

	tgpi_compose_piece(&piece, INT_MAX, format, arguments);
	if (piece.failed)
		line->text.failed = true;
	else
		tgpi_line_add(line, (struct tgpi_span){ piece.bytes, piece.length });
}

void tgp_line_write_(struct tgp_line *line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	tgp_line_vwrite_(line, format, arguments);
	va_end(arguments);
}

void tgp_line_end_(struct tgp_line *line)
{
	if (line->whole_length || line->text.failed)
		finish(line);
	tgpi_buffer_release(&line->text);
}
