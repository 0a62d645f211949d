/* The log lines of the timeline. */
#include "decode/journal.h"
#include "snapshot/trace.h"
#include <stdlib.h>
#include <tagperf/log.h>

struct numbered_line {
	struct tgpi_trace_line line;
	size_t number; /* keeps lines of the same time in order */
};

struct line_reader {
	struct tgpi_decoder *decoder;
	struct numbered_line *lines;
	size_t capacity;
	size_t count;
};

static int count_line(void *context, const void *payload, size_t size)
{
	(void)payload;
	(void)size;
	((struct line_reader *)context)->capacity++;
	return 0;
}

static int read_line(void *context, const void *payload, size_t size)
{
	struct line_reader *reader = context;
	const struct tgpi_journal_line *kept = payload;
	struct tgpi_decoder *decoder = reader->decoder;
	struct tgpi_pool *pool = &decoder->snapshot->pool;

	if (size < sizeof(*kept))
		return -EBADMSG;

	size_t length = size - sizeof(*kept), tags_length = TGPI_LOAD(kept->tags_length);

	if (tags_length > length)
		return -EBADMSG;
	if (reader->count == reader->capacity)
		return 0;

	struct tgpi_trace_line line = {
		.time_ns = tgpi_decode_uptime(decoder, TGPI_LOAD(kept->ticks)),
		.tid = TGPI_LOAD(kept->tid),
		.level = TGPI_LOAD(kept->level),
		.tags = tgpi_pool_copy(pool, kept->bytes, tags_length),
		.text = tgpi_pool_copy(pool, kept->bytes + tags_length, length - tags_length),
	};

	if (line.tid < 0 || line.level < TGP_LEVEL_ERROR || line.level > TGP_LEVEL_TRACE)
		return -EBADMSG;
	reader->lines[reader->count] = (struct numbered_line){ line, reader->count };
	reader->count++;
	return line.tags && line.text ? 0 : -ENOMEM;
}

static int by_time(const void *left, const void *right)
{
	const struct numbered_line *a = left, *b = right;

	if (a->line.time_ns != b->line.time_ns)
		return a->line.time_ns < b->line.time_ns ? -1 : 1;
	return (a->number > b->number) - (a->number < b->number);
}

int tgpi_decode_lines(struct tgpi_decoder *decoder)
{
	struct tgpi_trace *trace = decoder->snapshot->trace;
	struct line_reader reader = { .decoder = decoder };
	int rc = trace ? tgpi_journal_walk(decoder, TGPI_JOURNAL_LOG_LINE, count_line, &reader) : 0;

	if (rc < 0 || !reader.capacity)
		return rc;
	reader.lines = tgpi_pool_alloc(&decoder->scratch, reader.capacity, sizeof(*reader.lines));
	trace->lines =
		tgpi_pool_alloc(&decoder->snapshot->pool, reader.capacity, sizeof(*trace->lines));
	if (!reader.lines || !trace->lines)
		return -ENOMEM;
	rc = tgpi_journal_walk(decoder, TGPI_JOURNAL_LOG_LINE, read_line, &reader);
	if (rc < 0)
		return rc;
	qsort(reader.lines, reader.count, sizeof(*reader.lines), by_time);
	for (size_t i = 0; i < reader.count; i++)
		trace->lines[i] = reader.lines[i].line;
	trace->line_count = reader.count;
	return 0;
}
