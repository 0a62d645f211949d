/* The scopes that are open, and how long they have taken so far. */
#include "base/clock.h"
#include "decode/decoder.h"
#include <errno.h>

static size_t capacity_of(const struct tgpi_span *span)
{
	return (span->size - sizeof(struct tgpi_stack_record)) / sizeof(struct tgpi_frame);
}

/* A stack that grew left its smaller records behind. Keep each thread's last one. */
static int find_current_stacks(struct tgpi_decoder *decoder, const struct tgpi_span **by_thread,
			       size_t *thread_count)
{
	const struct tgpi_span_list *spans = &decoder->spans[TGPI_RECORD_STACK];

	for (const struct tgpi_span *span = spans->first; span; span = span->next) {
		const struct tgpi_stack_record *stack = span->record;
		uint32_t thread = TGPI_LOAD(stack->thread);

		if (thread >= TGPI_MAX_THREADS)
			return tgpi_decode_fault(decoder, span,
						 "has a thread number beyond the limit");
		by_thread[thread] = span;
		if (thread >= *thread_count)
			*thread_count = thread + 1;
	}
	return 0;
}

/* A writer that has ended ran for at least as long as its frames show. */
static void advance_to_last_activity(struct tgpi_decoder *decoder, const struct tgpi_span *span)
{
	const struct tgpi_stack_record *stack = span->record;

	for (size_t i = 0; i < capacity_of(span); i++) {
		uint64_t start = TGPI_LOAD(stack->frames[i].start_ticks);
		uint64_t last = start + TGPI_LOAD(stack->frames[i].child_ticks);

		if (!start)
			break;
		if (last > decoder->now_ticks)
			decoder->now_ticks = last;
	}
}

size_t tgpi_stack_depth(const struct tgpi_span *span)
{
	const struct tgpi_stack_record *stack = span->record;
	size_t depth = 0;

	while (depth < capacity_of(span) && TGPI_LOAD_ACQUIRE(stack->frames[depth].start_ticks))
		depth++;
	return depth;
}

bool tgpi_read_frame(const struct tgpi_frame *frame, uint64_t now, struct tgpi_frame *seen)
{
	seen->start_ticks = TGPI_LOAD_ACQUIRE(frame->start_ticks);
	seen->child_ticks = TGPI_LOAD_ACQUIRE(frame->child_ticks);
	seen->node = TGPI_LOAD_ACQUIRE(frame->node);
	seen->node_ended = TGPI_LOAD_ACQUIRE(frame->node_ended);
	return seen->start_ticks && seen->start_ticks <= now &&
	       TGPI_LOAD(frame->start_ticks) == seen->start_ticks;
}

bool tgpi_read_open_call(const struct tgpi_frame *frame, uint64_t now, uint64_t *inner_ticks,
			 struct tgpi_open_call *call)
{
	call->frame = frame;
	if (!tgpi_read_frame(frame, now, &call->seen)) {
		*inner_ticks = 0;
		return false;
	}
	call->total_ticks = now - call->seen.start_ticks;
	call->self_ticks =
		tgpi_ticks_between(call->seen.child_ticks + *inner_ticks, call->total_ticks);
	*inner_ticks = call->total_ticks;
	return true;
}

static void read_stack(struct tgpi_decoder *decoder, const struct tgpi_span *span)
{
	const struct tgpi_stack_record *stack = span->record;
	uint64_t inner_ticks = 0;
	size_t depth = tgpi_stack_depth(span);

	while (depth-- > 0)
		if (tgpi_read_open_call(&stack->frames[depth], decoder->now_ticks, &inner_ticks,
					&decoder->open_calls[decoder->open_call_count]))
			decoder->open_call_count++;
}

int tgpi_decode_stacks(struct tgpi_decoder *decoder)
{
	size_t most_frames = decoder->spans[TGPI_RECORD_STACK].bytes / sizeof(struct tgpi_frame);
	const struct tgpi_span **by_thread =
		tgpi_pool_alloc(&decoder->scratch, TGPI_MAX_THREADS, sizeof(void *));

	decoder->open_calls =
		tgpi_pool_alloc(&decoder->scratch, most_frames, sizeof(*decoder->open_calls));
	if (!by_thread || !decoder->open_calls)
		return -ENOMEM;

	size_t thread_count = 0;
	int rc = find_current_stacks(decoder, by_thread, &thread_count);

	for (size_t i = 0; i < thread_count && decoder->view->state != TGP_STATE_RUNNING; i++)
		if (by_thread[i])
			advance_to_last_activity(decoder, by_thread[i]);
	for (size_t i = 0; i < thread_count; i++)
		if (by_thread[i])
			read_stack(decoder, by_thread[i]);
	decoder->stacks = by_thread;
	decoder->stack_count = thread_count;
	return rc;
}
