#include "log/statements/compose.h"

#include "base/guard.h"
#include "base/text.h"
#include "log/outputs/output.h"
#include "log/tags/tagset.h"

#define MAX_CHARACTER 4

size_t tgpi_compose_piece(struct tgpi_buffer *text, size_t limit, const char *format,
			  va_list arguments)
{
	int length = format ? tgpi_buffer_vprintf(text, limit, format, arguments) : -1;

	if (length >= 0)
		return (size_t)length;
	tgpi_buffer_printf(text, "[could not be formatted] %s", format ? format : "");
	return 0;
}

void tgpi_compose_message(struct tgpi_buffer *text, const char *format, va_list arguments)
{
	size_t length = tgpi_compose_piece(text, TGPI_MAX_MESSAGE + 1, format, arguments);

	if (length > TGPI_MAX_MESSAGE)
		tgpi_compose_cut(text, length);
}

TGPI_COLD void tgpi_compose_cut(struct tgpi_buffer *text, size_t whole_length)
{
	if (text->failed)
		return;

	size_t tail = text->length - 1 - MAX_CHARACTER;

	text->length = tail + tgpi_utf8_cut(text->bytes + tail, MAX_CHARACTER);
	tgpi_buffer_printf(text, " [truncated from %zu bytes]", whole_length);
}

void tgpi_compose_send(uint64_t slots, struct tgpi_message *message, bool whole)
{
	struct tgpi_guard guard;

	if (!slots)
		return;
	tgpi_guard_enter(&guard);
	tgpi_message_stamp(message);
	if (whole)
		tgpi_outputs_write(slots, message);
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
