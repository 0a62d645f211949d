/* A trace's timeline. Until the last step, its calls are in the region's units. */
#include "base/clock.h"
#include "decode/trace_decoder.h"
#include "snapshot/call_order.h"
#include <errno.h>

#define PS_PER_NS 1000

static inline void add_call(struct tgpi_trace_decoder *self, struct tgpi_trace_call call)
{
	call.start_ns = tgpi_ticks_between(TGPI_LOAD(self->decoder->view->header->start_ticks),
					   call.start_ns);
	if (call.node != TGPI_NO_INDEX)
		self->trace->calls[self->trace->call_count++] = call;
}

/* A call that began after the sample may lack its callers. */
static void read_slot(struct tgpi_trace_decoder *self, const struct tgpi_call_slot *slot)
{
	uint64_t ticks = TGPI_LOAD_ACQUIRE(slot->ticks);
	uint64_t start = TGPI_LOAD_ACQUIRE(slot->start_ticks);
	uint64_t spent = TGPI_LOAD_ACQUIRE(slot->spent);
	uint32_t node = TGPI_LOAD_ACQUIRE(slot->node);
	struct tgpi_decoder *decoder = self->decoder;

	if (!ticks || TGPI_LOAD_ACQUIRE(slot->ticks) != ticks ||
	    TGPI_LOAD(slot->start_ticks) != start)
		return;
	if (decoder->view->state == TGP_STATE_RUNNING && start + ticks > decoder->now_ticks)
		return;
	if (start + ticks > self->last_end_ticks)
		self->last_end_ticks = start + ticks;
	add_call(self,
		 (struct tgpi_trace_call){ start, ticks, spent,
					   tgpi_node_of_id(self, node & ~TGPI_SLOT_ABANDONED),
					   node & TGPI_SLOT_ABANDONED ? TGPI_CALL_ABANDONED : 0 });
}

static void read_slots(struct tgpi_trace_decoder *self, const struct tgpi_span_list *spans)
{
	for (const struct tgpi_span *span = spans->first; span; span = span->next) {
		const struct tgpi_slots_record *record = span->record;

		for (size_t i = 0; i < (span->size - sizeof(*record)) / sizeof(record->slots[0]);
		     i++)
			read_slot(self, &record->slots[i]);
	}
}

static void drop_shorter(struct tgpi_trace *trace, uint64_t ticks)
{
	size_t kept = 0;

	for (size_t i = 0; i < trace->call_count; i++)
		if (trace->calls[i].duration_ns >= ticks)
			trace->calls[kept++] = trace->calls[i];
	trace->call_count = kept;
}

static void add_open_calls(struct tgpi_trace_decoder *self,
			   const struct tgpi_thread_records *thread)
{
	for (size_t i = 0; i < thread->open_call_count; i++) {
		const struct tgpi_traced_open_call *open = &thread->open_calls[i];

		add_call(self, (struct tgpi_trace_call){ open->call.seen.start_ticks,
							 open->call.total_ticks, open->spent,
							 open->node, TGPI_CALL_OPEN });
	}
}

static struct tgpi_trace_call in_nanoseconds(const struct tgpi_trace_decoder *self,
					     struct tgpi_trace_call call)
{
	const struct tgpi_trace *trace = self->trace;
	bool is_function = trace->nodes[call.node].site < self->function_count;
	uint64_t start_ns = tgpi_decode_ticks(self->decoder, call.start_ns);
	uint64_t end_ns = tgpi_decode_ticks(self->decoder, call.start_ns + call.duration_ns);
	uint64_t duration_ns = tgpi_ticks_between(start_ns, end_ns);
	uint64_t overhead_ns =
		tgpi_decode_ticks(self->decoder, call.overhead_ns) / TGPI_COST_SCALE +
		(is_function ? trace->inner_overhead_ps / PS_PER_NS : 0);

	return (struct tgpi_trace_call){ start_ns, duration_ns,
					 overhead_ns < duration_ns ? overhead_ns : duration_ns,
					 call.node, call.flags };
}

/* Of repeats, the last is kept: the tree counts a call as open until its frame is free. */
static void finish(struct tgpi_trace_decoder *self, struct tgpi_trace_call *out)
{
	struct tgpi_trace *trace = self->trace;
	const struct tgpi_trace_call *end = trace->calls + trace->call_count;

	trace->call_count = 0;
	for (const struct tgpi_trace_call *call = trace->calls; call < end; call++) {
		tgpi_prefetch_node(trace->nodes, call, end);
		if (call + 1 == end || call[1].start_ns != call->start_ns ||
		    call[1].node != call->node)
			out[trace->call_count++] = in_nanoseconds(self, *call);
	}
	trace->calls = out;
}

static void read_threshold(struct tgpi_trace_decoder *self)
{
	struct tgpi_trace *trace = self->trace;
	uint64_t floor_ticks = TGPI_LOAD_ACQUIRE(self->record->floor_ticks);
	uint64_t floor_ns = tgpi_decode_ticks(self->decoder, floor_ticks);
	uint64_t asked_ns = TGPI_LOAD(self->record->asked_ns);

	drop_shorter(trace, floor_ticks);
	trace->timeline_was_full = floor_ticks;
	trace->shortest_call_ns = floor_ns > asked_ns ? floor_ns : asked_ns;
}

int tgpi_decode_timeline(struct tgpi_trace_decoder *self)
{
	struct tgpi_decoder *decoder = self->decoder;
	struct tgpi_trace *trace = self->trace;
	const struct tgpi_span_list *staged = &decoder->spans[TGPI_RECORD_STAGED_CALLS];
	const struct tgpi_span_list *stored = &decoder->spans[TGPI_RECORD_TIMELINE];
	size_t most = (staged->bytes + stored->bytes) / sizeof(struct tgpi_call_slot);

	trace->has_timeline = self->record && TGPI_LOAD(self->record->flags) & TGPI_KEEPS_TIMELINE;
	if (!trace->has_timeline)
		return 0;
	for (size_t i = 0; i < self->thread_count; i++)
		most += self->threads[i].open_call_count;
	trace->call_room = tgpi_room_for(most);

	struct tgpi_trace_call *calls = tgpi_trace_alloc(self, trace->call_room, sizeof(*calls));
	struct tgpi_trace_call *spare = tgpi_pool_alloc(&decoder->scratch, most, sizeof(*spare));

	if (!calls || !spare)
		return -ENOMEM;
	trace->calls = spare;
	/* In the writer's direction, so that no call is missed on its way. */
	read_slots(self, staged);
	read_slots(self, stored);
	read_threshold(self);
	for (size_t i = 0; i < self->thread_count; i++)
		add_open_calls(self, &self->threads[i]);
	tgpi_order_calls_by_start(trace, calls);
	if (trace->thread_count > 1 &&
	    tgpi_order_calls_by_thread(trace, spare, &decoder->scratch) < 0)
		return -ENOMEM;
	finish(self, calls);
	if (self->last_end_ticks > decoder->now_ticks)
		decoder->now_ticks = self->last_end_ticks;
	return 0;
}
