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

#define TGPI_LINE_START_SIZE (TGPI_MAX_COLUMNS_SIZE + 1)

/* Add what comes before the text to @lines, which has that much room. */
static inline void tgpi_layout_begin_line(struct tgpi_layout *layout,
					  const struct tgpi_message *message,
					  struct tgpi_buffer *lines)
{
	unsigned int decorators = TGPI_LOAD_ACQUIRE(layout->decorators);
	char *out = tgpi_columns_put(lines->bytes + lines->length, &layout->columns, decorators,
				     message);

	*out = ' ';
	lines->length = (size_t)(out - lines->bytes) + (decorators != 0);
}

/*
 * Add @message to @lines, with its text formatted in place from captured @words.
 * Return: false, having added nothing, unless that makes the usual line.
 */
static inline bool tgpi_layout_add_captured(struct tgpi_layout *layout,
					    const struct tgpi_message *message,
					    const struct tgpi_format *format, const uint64_t *words,
					    struct tgpi_buffer *lines)
{
	size_t start = lines->length;

	if (!tgpi_layout_is_plain(layout) || lines->capacity - start < TGPI_LINE_START_SIZE)
		return false;
	tgpi_layout_begin_line(layout, message, lines);
	if (TGPI_LIKELY(tgpi_format_captured_line(format, words, lines, TGPI_MAX_MESSAGE) &&
			lines->length < lines->capacity)) {
		lines->bytes[lines->length++] = '\n';
		return true;
	}
	lines->length = start;
	lines->failed = false;
	return false;
}

#endif
