/* One statement's text, with everything that an output may want to show beside it. */
#ifndef TGPI_LOG_OUTPUTS_MESSAGE_H
#define TGPI_LOG_OUTPUTS_MESSAGE_H

#include "base/buffer.h"
#include "base/span.h"
#include <stdint.h>
#include <sys/types.h>

#define TGPI_MAX_MESSAGE ((size_t)1 << 20)

struct tgpi_message {
	const struct tgp_tagset *tagset;
	int level;
	int line;
	const char *file; /* NULL if the statement has no site */
	struct tgpi_span text;
	bool is_batch;	       /* the text is whole lines, each to be decorated in full */
	bool is_repeat;	       /* other outputs have had all of these lines */
	const uint8_t *levels; /* NULL, or one for each line of a batch; level is the most severe */
	struct tgpi_span fields; /* in JSON, these replace the text: each after a comma */
	pid_t pid;
	pid_t tid;
	uint64_t monotonic_ns;
	uint64_t unix_ns;
};

/* As losses are counted: the lines of a batch, or else 1. */
size_t tgpi_message_line_count(const struct tgpi_message *message);

/*
 * Cut the message that ends @text, and say so. It has one byte more than the limit, which shows
 * whether a character straddles that.
 */
void tgpi_message_cut(struct tgpi_buffer *text, size_t whole_length);

/* Say in @text that printf() refuses @format or an argument. */
void tgpi_message_note_refusal(struct tgpi_buffer *text, const char *format);

/* After up to TGPI_MAX_MESSAGE + 1 bytes have been formatted, with the @result of printf(). */
static inline void tgpi_message_finish_text(struct tgpi_buffer *text, int result,
					    const char *format)
{
	if (TGPI_UNLIKELY(result < 0))
		tgpi_message_note_refusal(text, format);
	else if (TGPI_UNLIKELY((size_t)result > TGPI_MAX_MESSAGE))
		tgpi_message_cut(text, (size_t)result);
}

/*
 * Turn @line, which starts as a copy of a batch, into its next line, taken off @rest.
 * Return: false if there was none.
 */
static inline bool tgpi_message_next_line(struct tgpi_span *rest, struct tgpi_message *line)
{
	if (!rest->length)
		return false;
	line->is_batch = false;
	if (line->levels)
		line->level = *line->levels++;
	return tgpi_span_next(rest, '\n', &line->text);
}

#endif
