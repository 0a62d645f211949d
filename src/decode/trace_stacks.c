/* The calls that are open in a trace. */
#include "base/clock.h"
#include "decode/trace_decoder.h"
#include <errno.h>

/* A stack of either kind. */
struct frames {
	const char *first;
	size_t stride;
	size_t depth;
	const uint64_t *spent; /* NULL for the scopes' own stacks */
};

static const struct tgpi_frame *frame_at(const struct frames *frames, size_t index)
{
	return (const void *)(frames->first + index * frames->stride);
}

static struct frames frames_of(const struct tgpi_trace_decoder *self, const struct tgpi_span *span)
{
	const struct tgpi_stack_record *scopes = span->record;
	const struct tgpi_call_stack_record *calls = span->record;

	if (!self->record)
		return (struct frames){ (const char *)scopes->frames, sizeof(scopes->frames[0]),
					tgpi_stack_depth(span), NULL };

	struct frames frames = { (const char *)calls->frames, sizeof(calls->frames[0]), 0,
				 &calls->spent };
	size_t capacity = (span->size - sizeof(*calls)) / frames.stride;

	while (frames.depth < capacity &&
	       TGPI_LOAD_ACQUIRE(frame_at(&frames, frames.depth)->start_ticks))
		frames.depth++;
	return frames;
}

/* A writer that has ended ran for at least as long as its frames show. */
static void advance_to_last_activity(struct tgpi_decoder *decoder, struct frames frames)
{
	for (size_t i = 0; i < frames.depth; i++) {
		const struct tgpi_frame *frame = frame_at(&frames, i);
		uint64_t last = TGPI_LOAD(frame->start_ticks) + TGPI_LOAD(frame->child_ticks);

		if (last > decoder->now_ticks)
			decoder->now_ticks = last;
	}
}

static uint64_t spent_inside(const struct frames *frames, const struct tgpi_frame *frame)
{
	const struct tgpi_call_frame *call = (const void *)frame;

	return frames->spent ? tgpi_ticks_between(TGPI_LOAD(call->spent), TGPI_LOAD(*frames->spent))
			     : 0;
}

static int read_stack(struct tgpi_trace_decoder *self, struct tgpi_thread_records *thread)
{
	struct frames frames = frames_of(self, thread->stack);
	uint64_t inner_ticks = 0;

	thread->open_calls =
		tgpi_pool_alloc(&self->decoder->scratch, frames.depth, sizeof(*thread->open_calls));
	if (!thread->open_calls)
		return -ENOMEM;
	while (frames.depth-- > 0) {
		struct tgpi_traced_open_call *open = &thread->open_calls[thread->open_call_count];
		const struct tgpi_frame *frame = frame_at(&frames, frames.depth);

		open->node = TGPI_NO_INDEX;
		open->spent = spent_inside(&frames, frame);
		thread->open_call_count += tgpi_read_open_call(frame, self->decoder->now_ticks,
							       &inner_ticks, &open->call);
	}
	return 0;
}

int tgpi_decode_trace_stacks(struct tgpi_trace_decoder *self)
{
	bool has_ended = self->decoder->view->state != TGP_STATE_RUNNING;
	int rc = 0;

	for (size_t i = 0; has_ended && i < self->thread_count; i++)
		if (self->threads[i].stack)
			advance_to_last_activity(self->decoder,
						 frames_of(self, self->threads[i].stack));
	for (size_t i = 0; rc == 0 && i < self->thread_count; i++)
		if (self->threads[i].stack)
			rc = read_stack(self, &self->threads[i]);
	return rc;
}
