/* Reading the journal. The rules of decode/decoder.h hold. */
#ifndef TGPI_DECODE_JOURNAL_H
#define TGPI_DECODE_JOURNAL_H

#include "base/journal_format.h"
#include "decode/decoder.h"

/* Return: 0, -ENOMEM, or -EBADMSG, which the walk explains. */
typedef int tgpi_journal_visitor(void *context, const void *payload, size_t size);

/*
 * Visit the finished entries of @type, until that fails. Those of one thread come in the order
 * in which it wrote them. A live journal may have more on a second walk.
 */
int tgpi_journal_walk(struct tgpi_decoder *decoder, enum tgpi_journal_type type,
		      tgpi_journal_visitor *visit, void *context);

/* Fill in the lines of the snapshot's trace, if it has one. */
int tgpi_decode_lines(struct tgpi_decoder *decoder);

/* The same for its compiler events. */
int tgpi_decode_compiler_events(struct tgpi_decoder *decoder);

#endif
