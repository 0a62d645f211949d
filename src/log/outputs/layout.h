/* How a message becomes lines of text. */
#ifndef TGPI_LOG_OUTPUTS_LAYOUT_H
#define TGPI_LOG_OUTPUTS_LAYOUT_H

#include "format/format.h"
#include "log/outputs/columns.h"

struct tgpi_layout {
	unsigned int decorators; /* stored with release, once they are prepared */
	bool fold_multilines;
	bool is_json;
	bool is_colored;
	struct tgpi_columns columns;
};

/* Whether @message is laid out as a batch, a line at a time. */
static inline bool tgpi_layout_splits(const struct tgpi_layout *layout,
				      const struct tgpi_message *message)
{
	return message->is_batch && !(layout->is_json && message->fields.length);
}

/* Add all lines of @message to @lines. The caller holds the lock of the layout's output. */
void tgpi_layout_compose(struct tgpi_layout *layout, const struct tgpi_message *message,
			 struct tgpi_buffer *lines);

/* The rest is for the usual line: columns, a space, text with no newline, and a newline. */

static inline bool tgpi_layout_is_plain(const struct tgpi_layout *layout)
{
	return !(layout->fold_multilines | layout->is_json | layout->is_colored);
}

/* Room for all of it but the text. */
#define TGPI_LINE_FRAME_SIZE (TGPI_MAX_COLUMNS_SIZE + 2)

/* Return: where the text goes. */
static inline char *tgpi_layout_begin_line(struct tgpi_layout *layout,
					   const struct tgpi_message *message, char *out)
{
	unsigned int decorators = TGPI_LOAD_ACQUIRE(layout->decorators);

	out = tgpi_columns_put(out, &layout->columns, decorators, message);
	*out = ' ';
	return out + (decorators != 0);
}

/* Add @message to @lines. Return: false, having added nothing, unless it makes such a line. */
static inline bool tgpi_layout_add_plain(struct tgpi_layout *layout,
					 const struct tgpi_message *message,
					 struct tgpi_buffer *lines)
{
	struct tgpi_span text = message->text;

	if (!tgpi_layout_is_plain(layout) || message->is_batch ||
	    memchr(text.text, '\n', text.length))
		return false;

	char *out = tgpi_buffer_reserve(lines, TGPI_LINE_FRAME_SIZE);

	if (!out)
		return true;
	lines->length += (size_t)(tgpi_layout_begin_line(layout, message, out) - out);
	out = tgpi_buffer_reserve(lines, text.length + 1);
	if (out) {
		*(char *)mempcpy(out, text.text, text.length) = '\n';
		lines->length += text.length + 1;
	}
	return true;
}

/* The same, with the text formatted in place from captured @words. */
static inline bool tgpi_layout_add_captured(struct tgpi_layout *layout,
					    const struct tgpi_message *message,
					    const struct tgpi_format *format, const uint64_t *words,
					    struct tgpi_buffer *lines)
{
	char *start = lines->bytes + lines->length;
	size_t room = lines->capacity - lines->length, length = lines->length;

	if (!tgpi_layout_is_plain(layout) || room < TGPI_LINE_FRAME_SIZE)
		return false;
	room -= TGPI_LINE_FRAME_SIZE;

	char *end = tgpi_format_captured_line(format, words,
					      tgpi_layout_begin_line(layout, message, start),
					      room < TGPI_MAX_MESSAGE ? room : TGPI_MAX_MESSAGE);

	if (TGPI_UNLIKELY(!end))
		return false;
	*end = '\n';
	lines->length = length + (size_t)(end + 1 - start);
	return true;
}

#endif
