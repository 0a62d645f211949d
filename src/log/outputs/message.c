#include "log/outputs/message.h"

#include "base/text.h"

#define MAX_CHARACTER 4

size_t tgpi_message_line_count(const struct tgpi_message *message)
{
	struct tgpi_span rest = message->text, line;
	size_t count = !message->is_batch;

	while (message->is_batch && rest.length && tgpi_span_next(&rest, '\n', &line))
		count++;
	return count;
}

TGPI_COLD void tgpi_message_cut(struct tgpi_buffer *text, size_t whole_length)
{
	if (text->failed)
		return;

	size_t tail = text->length - 1 - MAX_CHARACTER;

	text->length = tail + tgpi_utf8_cut(text->bytes + tail, MAX_CHARACTER);
	tgpi_buffer_printf(text, " [truncated from %zu bytes]", whole_length);
}

TGPI_COLD void tgpi_message_note_refusal(struct tgpi_buffer *text, const char *format)
{
	tgpi_buffer_printf(text, "[could not be formatted] %s", format ? format : "");
}
