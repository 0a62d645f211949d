#include "format/sink.h"

/* Bring the buffer's length up to date. Return: how much more the limit allows. */
static size_t settle(struct tgpi_sink *sink)
{
	sink->buffer->length = (size_t)(sink->at - sink->buffer->bytes);
	return sink->stop - sink->buffer->length;
}

size_t tgpi_sink_make_room(struct tgpi_sink *sink, size_t wanted)
{
	size_t allowed = settle(sink);
	size_t granted = wanted < allowed ? wanted : allowed;

	if (!tgpi_buffer_reserve(sink->buffer, granted))
		granted = 0;
	sink->dropped += wanted - granted;
	tgpi_sink_follow(sink);
	return granted;
}

void tgpi_sink_printf(struct tgpi_sink *sink, const char *format, ...)
{
	size_t allowed = settle(sink);
	size_t before = sink->buffer->length;
	va_list arguments;

	va_start(arguments, format);

	int length = tgpi_buffer_vprintf(sink->buffer, allowed, format, arguments);

	va_end(arguments);
	if (length < 0)
		tgpi_sink_fail(sink);
	else
		sink->dropped += (size_t)length - (sink->buffer->length - before);
	tgpi_sink_follow(sink);
}
