#include "log/statements/compose.h"

#include "format/format.h"
#include "log/statements/send.h"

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
	tgpi_send(slots, message, whole);
}

void tgpi_compose_send_text(const struct tgpi_origin *origin, const struct tgpi_buffer *text)
{
	struct tgpi_message message = tgpi_message_from(origin, text);

	tgpi_compose_send(tgpi_tagset_outputs(origin->tagset, origin->level), &message,
			  !text->failed);
}
