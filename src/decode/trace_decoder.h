/* What the steps of decoding a trace share. The rules of decode/decoder.h hold. */
#ifndef TGPI_DECODE_TRACE_DECODER_H
#define TGPI_DECODE_TRACE_DECODER_H

#include "base/trace_format.h"
#include "decode/decoder.h"
#include "snapshot/trace.h"

struct tgpi_traced_open_call {
	struct tgpi_open_call call;
	uint64_t spent;
	uint32_t node; /* in the trace; TGPI_NO_INDEX if the call has ended after all */
};

/* By the thread's number in the region. */
struct tgpi_thread_records {
	const struct tgpi_span *stack;
	struct tgpi_span_list chunks;
	struct tgpi_traced_open_call *open_calls;
	size_t open_call_count;
};

struct tgpi_trace_decoder {
	struct tgpi_decoder *decoder;
	struct tgpi_trace *trace;
	/* NULL if the process is not traced. The trace is then made of the scopes' own trees. */
	const struct tgpi_trace_record *record;
	struct tgpi_thread_records *threads;
	size_t thread_count;
	size_t function_count;
	const struct tgpi_span **labels;
	uint32_t *site_of_scope; /* by entry, then by label; the index plus one */
	uint32_t *node_of_id;	 /* the index plus one */
	size_t id_count;
	uint64_t last_end_ticks; /* on the timeline */
};

/* In this order, with the nodes before the timeline. */
int tgpi_decode_sites(struct tgpi_trace_decoder *self);
int tgpi_decode_trace_stacks(struct tgpi_trace_decoder *self);
int tgpi_decode_timeline(struct tgpi_trace_decoder *self);

/* Find or add the site of a node's @key. Return: also -ENOENT, if the view lacks it. */
int tgpi_site_of_key(struct tgpi_trace_decoder *self, uint32_t key, uint32_t *out);

static inline void *tgpi_trace_alloc(const struct tgpi_trace_decoder *self, size_t count,
				     size_t size)
{
	return tgpi_pool_alloc(&self->decoder->snapshot->pool, count, size);
}

/* With this room, the recorder can add to a large array without copying it. */
static inline size_t tgpi_room_for(size_t count)
{
	return count + count / 16;
}

/* Return: the index in the trace of the region's node @id, or TGPI_NO_INDEX. */
static inline uint32_t tgpi_node_of_id(const struct tgpi_trace_decoder *self, uint32_t id)
{
	return id < self->id_count ? self->node_of_id[id] - 1 : TGPI_NO_INDEX;
}

#endif
