#include "log/statements/compose.h"

#include "base/guard.h"
#include "format/format.h"
#include "log/async/async.h"
#include "log/outputs/timestamp.h"
#include "log/tags/tagset.h"

size_t tgpi_compose_piece(struct tgpi_buffer *text, size_t limit, const char *format,
			  va_list arguments)
{
	int length = format ? tgpi_format_text(format, arguments, text, limit) : -1;

	if (length >= 0)
		return (size_t)length;
	tgpi_message_note_refusal(text, format);
	return 0;
}

void tgpi_compose_message(struct tgpi_buffer *text, const char *format, va_list arguments)
{
	size_t length = tgpi_compose_piece(text, TGPI_MAX_MESSAGE + 1, format, arguments);

	tgpi_message_finish_text(text, (int)length, format);
}

void tgpi_compose_send(uint64_t slots, struct tgpi_message *message, bool whole)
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

void tgpi_compose_send_text(const struct tgpi_origin *origin, const struct tgpi_buffer *text)
{
	struct tgpi_message message = tgpi_message_from(origin, text);

	tgpi_compose_send(tgpi_tagset_outputs(origin->tagset, origin->level), &message,
			  !text->failed);
}

/* Flattened, for the reason that delivery.h gives. */
__attribute__((flatten)) void tgpi_compose_send_words(const struct tgpi_statement *statement,
						      int level, const uint64_t *words)
{
	struct tgpi_origin origin = { statement->tagset, statement->file, statement->line, level };

	TGPI_BUFFER(text, 1024);

	tgpi_message_finish_text(
		&text, tgpi_format_words(statement->format, words, &text, TGPI_MAX_MESSAGE + 1),
		statement->format_text);
	tgpi_compose_send_text(&origin, &text);
}
