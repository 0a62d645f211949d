/* The steps from a statement to a message that all kinds of statement share. They keep errno. */
#ifndef TGPI_LOG_STATEMENTS_COMPOSE_H
#define TGPI_LOG_STATEMENTS_COMPOSE_H

#include "base/buffer.h"
#include "log/outputs/message.h"
#include <tagperf/log.h>

/* Where a statement stands, and what it logs under. */
struct tgpi_origin {
	const struct tgp_tagset *tagset;
	const char *file; /* NULL if the statement has no site */
	int line;
	int level;
};

static inline struct tgpi_origin tgpi_origin_of(const struct tgp_log_site_ *site, int level,
						const char *file, int line)
{
	/* The inline test read the offset with no ordering, and the tag set is stored before it. */
	(void)TGPI_LOAD_ACQUIRE(site->offset_);
	return (struct tgpi_origin){ TGPI_LOAD_ACQUIRE(site->private_), file, line, level };
}

static inline struct tgpi_message tgpi_message_from(const struct tgpi_origin *origin,
						    const struct tgpi_buffer *text)
{
	return (struct tgpi_message){
		.tagset = origin->tagset,
		.level = origin->level,
		.file = origin->file,
		.line = origin->line,
		.text = { text->bytes, text->length },
	};
}

/* Add up to @limit formatted bytes, or a note that printf() refused. Return: the whole length. */
size_t tgpi_compose_piece(struct tgpi_buffer *text, size_t limit, const char *format,
			  va_list arguments) TGPI_PRINTF(3, 0);

/* Add a formatted message, cut at the limit. */
void tgpi_compose_message(struct tgpi_buffer *text, const char *format, va_list arguments)
	TGPI_PRINTF(2, 0);

/* Stamp @message and write it to @slots, or count it as lost if its text is not @whole. */
void tgpi_compose_send(uint64_t slots, struct tgpi_message *message, bool whole);

/* Send @text as one message to the outputs that take it now. */
void tgpi_compose_send_text(const struct tgpi_origin *origin, const struct tgpi_buffer *text);

#endif
