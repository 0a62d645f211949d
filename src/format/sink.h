/* The end of a buffer that takes text up to a limit, and only counts the rest. */
#ifndef TGPI_FORMAT_SINK_H
#define TGPI_FORMAT_SINK_H

#include "base/buffer.h"
#include <limits.h>

struct tgpi_sink {
	char *at;  /* stands in for the buffer's length while the sink is open */
	char *end; /* of what may be written without asking: the capacity or the limit */
	struct tgpi_buffer *buffer;
	size_t start; /* the buffer's length before, */
	size_t stop;  /* and at the limit */
	uint64_t dropped;
};

/* Take up the buffer's present place and length. */
static inline void tgpi_sink_follow(struct tgpi_sink *sink)
{
	struct tgpi_buffer *buffer = sink->buffer;

	sink->at = buffer->bytes + buffer->length;
	sink->end = buffer->bytes + (sink->stop < buffer->capacity ? sink->stop : buffer->capacity);
}

static inline void tgpi_sink_open(struct tgpi_sink *sink, struct tgpi_buffer *buffer, size_t limit)
{
	sink->buffer = buffer;
	sink->start = buffer->length;
	sink->stop = buffer->length + (limit < INT_MAX ? limit : INT_MAX);
	sink->dropped = 0;
	tgpi_sink_follow(sink);
}

/* Make the whole text fail, as printf() would. */
static inline void tgpi_sink_fail(struct tgpi_sink *sink)
{
	sink->dropped += (uint64_t)INT_MAX + 1;
}

static inline void tgpi_sink_discard(struct tgpi_sink *sink)
{
	sink->buffer->length = sink->start;
}

/* Return: the length of the whole text, or -1, with nothing added, if an int cannot hold it. */
static inline int tgpi_sink_close(struct tgpi_sink *sink)
{
	size_t length = (size_t)(sink->at - sink->buffer->bytes);
	uint64_t whole = length - sink->start + sink->dropped;

	if (TGPI_UNLIKELY(whole > INT_MAX)) {
		tgpi_sink_discard(sink);
		return -1;
	}
	sink->buffer->length = length;
	return (int)whole;
}

/* Return: how many of @wanted bytes there now is room for. The others count as dropped. */
size_t tgpi_sink_make_room(struct tgpi_sink *sink, size_t wanted);

static inline size_t tgpi_sink_admit(struct tgpi_sink *sink, size_t wanted)
{
	return TGPI_LIKELY(wanted <= (size_t)(sink->end - sink->at))
		       ? wanted
		       : tgpi_sink_make_room(sink, wanted);
}

static inline void tgpi_sink_add(struct tgpi_sink *sink, const char *bytes, size_t length)
{
	if (length) {
		length = tgpi_sink_admit(sink, length);
		memcpy(sink->at, bytes, length);
		sink->at += length;
	}
}

static inline void tgpi_sink_repeat(struct tgpi_sink *sink, char byte, size_t count)
{
	if (count) {
		count = tgpi_sink_admit(sink, count);
		memset(sink->at, byte, count);
		sink->at += count;
	}
}

void tgpi_sink_printf(struct tgpi_sink *sink, const char *format, ...) TGPI_PRINTF(2, 3);

#endif
