/* A statement's last steps, from its words to its outputs. */
#ifndef TGPI_LOG_STATEMENTS_SEND_H
#define TGPI_LOG_STATEMENTS_SEND_H

#include "base/guard.h"
#include "log/async/async.h"
#include "log/async/enqueue.h"
#include "log/outputs/timestamp.h"
#include "log/statements/compose.h"

/* The body of tgpi_compose_send(). */
TGPI_SHALLOW void tgpi_send(uint64_t slots, struct tgpi_message *message, bool whole)
{
	struct tgpi_guard guard;

	if (!slots)
		return;
	tgpi_guard_enter(&guard);
	tgpi_message_stamp(message);
	if (whole)
		tgpi_dispatch(slots, message);
	else
		tgpi_outputs_drop(message);
	tgpi_guard_leave(&guard);
}

TGPI_SHALLOW void tgpi_send_words(const struct tgpi_statement *statement, int level,
				  const uint64_t *words)
{
	struct tgpi_origin origin = { statement->tagset, statement->file, statement->line, level };

	TGPI_BUFFER(text, 1024);

	tgpi_message_finish_text(
		&text, tgpi_format_words(statement->format, words, &text, TGPI_MAX_MESSAGE + 1),
		statement->format_text);

	struct tgpi_message message = tgpi_message_from(&origin, &text);

	tgpi_send(tgpi_tagset_outputs(origin.tagset, level), &message, !text.failed);
}

/* For a @statement that has a parsed format, given a word for each argument. */
TGPI_SHALLOW void tgpi_enqueue_or_send(const struct tgpi_statement *statement, int level,
				       const uint64_t *words)
{
	if (!tgpi_own_ring || !tgpi_enqueue_arguments(statement, level, words))
		tgpi_send_words(statement, level, words);
}

#endif
