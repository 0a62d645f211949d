/* The walk over a format's pieces. It is inlined into each entry point, for that one's source. */
#include "format/format.h"

#include "format/convert.h"
#include "format/floats.h"
#include "format/integers.h"
#include "format/steps.h"
#include <errno.h>

#define SPECIALISED static inline __attribute__((always_inline))

_Static_assert(TGPI_NUMBER_ROOM >= TGPI_LITERAL_STEP, "a literal's last step needs room");
_Static_assert(TGPI_NUMBER_ROOM % sizeof(uint64_t) == 0, "so does a short string's");

struct source {
	bool captured;
	bool padded;	/* the literals, that is */
	bool may_break; /* some argument so far may have had a newline */
	const uint64_t *words;
	va_list *list; /* NULL if there are words */
};

struct string {
	const char *bytes;
	size_t length;
};

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it misses the entry points' va_copy() */
SPECIALISED uint64_t next_word(struct source *source, enum tgpi_argument argument)
{
	if (source->captured || (!source->list && argument != TGPI_ARGUMENT_ERRNO))
		return *source->words++;
	switch (argument) {
	case TGPI_ARGUMENT_INT:
		return (uint64_t)va_arg(*source->list, int);
	case TGPI_ARGUMENT_INT64:
		return va_arg(*source->list, uint64_t);
	case TGPI_ARGUMENT_POINTER:
		return (uintptr_t)va_arg(*source->list, void *);
	case TGPI_ARGUMENT_DOUBLE: {
		double value = va_arg(*source->list, double);
		uint64_t bits;

		memcpy(&bits, &value, sizeof(bits));
		return bits;
	}
	default:
		return (uint64_t)errno;
	}
}

SPECIALISED int next_int(struct source *source)
{
	return (int)next_word(source, TGPI_ARGUMENT_INT);
}

SPECIALISED int next_precision(struct source *source, const struct tgpi_conversion *conversion)
{
	return conversion->flags & TGPI_FLAG_STAR_PRECISION ? next_int(source)
							    : conversion->precision;
}

SPECIALISED struct string next_string(struct source *source, int precision)
{
	struct string string = { 0 };

	if (source->captured) {
		uint64_t length = *source->words++;

		if (length != TGPI_NULL_STRING) {
			string = (struct string){ (const char *)source->words, (size_t)length };
			source->words += (length + sizeof(uint64_t) - 1) / sizeof(uint64_t);
		}
		return string;
	}
	string.bytes = (const char *)(uintptr_t)next_word(source, TGPI_ARGUMENT_POINTER);
	if (string.bytes)
		string.length = precision < 0 ? strlen(string.bytes)
					      : strnlen(string.bytes, (size_t)precision);
	return string;
}
/* NOLINTEND(clang-analyzer-valist.Uninitialized) */

SPECIALISED void add_general(struct tgpi_sink *sink, struct tgpi_conversion conversion,
			     struct source *source)
{
	if (conversion.flags & TGPI_FLAG_STAR_WIDTH) {
		int width = next_int(source);

		conversion.width = (uint32_t)tgpi_magnitude(width);
		if (width < 0)
			conversion.flags |= TGPI_FLAG_LEFT;
	}
	conversion.precision = next_precision(source, &conversion);
	source->may_break |= conversion.letter == 's' || conversion.letter == 'c';
	if (conversion.argument == TGPI_ARGUMENT_STRING) {
		struct string string = next_string(source, conversion.precision);

		tgpi_convert_string(sink, &conversion, string.bytes, string.length);
	} else {
		tgpi_convert_word(sink, &conversion, next_word(source, conversion.argument));
	}
}

/* It may also find one in the padding of the last word. */
SPECIALISED bool may_have_newline(struct string captured)
{
	const uint64_t ones = UINT64_MAX / 0xff;
	uint64_t zeros = 0;

	for (size_t done = 0; done < captured.length; done += sizeof(uint64_t)) {
		uint64_t word;

		memcpy(&word, captured.bytes + done, sizeof(word));
		word ^= ones * '\n';
		zeros |= (word - ones) & ~word;
	}
	return zeros & ones << 7;
}

/* From here on, @at is the sink's place, held in a register, and the new one is returned. */
SPECIALISED char *add_plain_string(struct tgpi_sink *sink, char *at,
				   const struct tgpi_conversion *conversion, struct source *source)
{
	int precision = next_precision(source, conversion);
	struct string string = next_string(source, precision);

	if (TGPI_UNLIKELY(!string.length || string.length > TGPI_NUMBER_ROOM)) {
		source->may_break = true;
		sink->at = at;
		tgpi_convert_string(sink, &(struct tgpi_conversion){ .precision = precision },
				    string.bytes, string.length);
		return sink->at;
	}
	if (!source->captured)
		return mempcpy(at, string.bytes, string.length);
	source->may_break |= may_have_newline(string);
	return tgpi_copy_in_steps(at, string.bytes, string.length, sizeof(uint64_t));
}

SPECIALISED char *add_plain_double(struct tgpi_sink *sink, char *at,
				   const struct tgpi_conversion *conversion, struct source *source)
{
	uint64_t bits = next_word(source, TGPI_ARGUMENT_DOUBLE);

	*at = '-';

	char *end = tgpi_write_double(at + tgpi_double_is_negative(bits), bits, conversion);

	if (TGPI_LIKELY(end))
		return end;
	sink->at = at;
	tgpi_convert_word(sink, conversion, bits);
	return sink->at;
}

SPECIALISED char *add_piece(struct tgpi_sink *sink, char *at, const struct tgpi_piece *piece,
			    struct source *source)
{
	enum tgpi_action action = piece->action;
	size_t length = piece->literal_length;

	/* This one test covers the literal and any short cut after it. */
	if (TGPI_LIKELY(length + TGPI_NUMBER_ROOM <= (size_t)(sink->end - at))) {
		at = source->padded
			     ? tgpi_copy_in_steps(at, piece->literal, length, TGPI_LITERAL_STEP)
			     : mempcpy(at, piece->literal, length);
	} else {
		sink->at = at;
		tgpi_sink_add(sink, piece->literal, length);
		at = sink->at;
		if (action > TGPI_ACTION_GENERAL)
			action = TGPI_ACTION_GENERAL;
	}
	/* The commonest are tested first, since a jump through a table costs more. */
	if (action == TGPI_ACTION_INT)
		return tgpi_write_signed(at, next_int(source));
	if (action == TGPI_ACTION_END)
		return at;
	if (action == TGPI_ACTION_STRING)
		return add_plain_string(sink, at, &piece->conversion, source);
	switch (action) {
	case TGPI_ACTION_INT64:
		return tgpi_write_signed(at, (int64_t)next_word(source, TGPI_ARGUMENT_INT64));
	case TGPI_ACTION_UNSIGNED:
		return tgpi_write_unsigned(at, (unsigned)next_int(source));
	case TGPI_ACTION_UNSIGNED64:
		return tgpi_write_unsigned(at, next_word(source, TGPI_ARGUMENT_INT64));
	case TGPI_ACTION_DOUBLE:
		return add_plain_double(sink, at, &piece->conversion, source);
	case TGPI_ACTION_GENERAL:
		sink->at = at;
		add_general(sink, piece->conversion, source);
		return sink->at;
	default:
		return at;
	}
}

SPECIALISED char *add_pieces(struct tgpi_sink *sink, char *at, const struct tgpi_piece *piece,
			     struct source *source)
{
	do
		at = add_piece(sink, at, piece, source);
	while (piece++->action != TGPI_ACTION_END);
	return at;
}

SPECIALISED int render(const struct tgpi_piece *pieces, struct source *source,
		       struct tgpi_buffer *out, size_t limit)
{
	struct tgpi_sink sink;

	tgpi_sink_open(&sink, out, limit);
	sink.at = add_pieces(&sink, sink.at, pieces, source);
	return tgpi_sink_close(&sink);
}

int tgpi_format_captured(const struct tgpi_format *format, const uint64_t *words,
			 struct tgpi_buffer *out, size_t limit)
{
	struct source source = { .captured = true, .padded = true, .words = words };

	return render(format->pieces, &source, out, limit);
}

char *tgpi_format_captured_line(const struct tgpi_format *format, const uint64_t *words, char *out,
				size_t room)
{
	struct source source = { .captured = true, .padded = true, .words = words };
	/* A buffer that has failed does not grow. */
	struct tgpi_buffer fixed = { .bytes = out, .capacity = room, .failed = true };
	struct tgpi_sink sink;

	if (format->has_newline)
		return NULL;
	tgpi_sink_open(&sink, &fixed, room);

	char *end = add_pieces(&sink, out, format->pieces, &source);

	/* Reading back what has just been stored in pieces stalls the CPU, so it is done rarely. */
	if (sink.dropped || (source.may_break && memchr(out, '\n', (size_t)(end - out))))
		return NULL;
	return end;
}

int tgpi_format_words(const struct tgpi_format *format, const uint64_t *words,
		      struct tgpi_buffer *out, size_t limit)
{
	struct source source = { .padded = true, .words = words };

	return render(format->pieces, &source, out, limit);
}

int tgpi_format_text(const char *text, va_list arguments, struct tgpi_buffer *out, size_t limit)
{
	va_list list;
	struct source source = { .list = &list };
	struct tgpi_sink sink;
	struct tgpi_piece piece;
	const char *rest = text;

	tgpi_sink_open(&sink, out, limit);
	va_copy(list, arguments);
	while ((rest = tgpi_piece_parse(rest, &piece))) {
		sink.at = add_piece(&sink, sink.at, &piece, &source);
		if (piece.action == TGPI_ACTION_END)
			break;
	}
	va_end(list);
	if (TGPI_LIKELY(rest))
		return tgpi_sink_close(&sink);
	tgpi_sink_discard(&sink);
	return tgpi_buffer_vprintf(out, limit, text, arguments);
}
