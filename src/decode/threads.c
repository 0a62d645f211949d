/* The threads, and the scopes that each is in. */
#include "snapshot/threads.h"
#include "base/clock.h"
#include "decode/decoder.h"
#include <errno.h>
#include <stdlib.h>

struct lister {
	struct tgpi_decoder *decoder;
	tgpi_node_finder *find_node;
	const void *tree;
};

/*
 * The frames are read anew, and those that began after the sample count too: otherwise a thread
 * that runs through short scopes would always seem to be in none.
 * Return: whether @frame holds a call inside @outer, which is NULL for the first.
 */
static bool read_call(const struct lister *lister, const struct tgpi_frame *frame,
		      const struct tgp_node *outer, struct tgp_open_call *call)
{
	struct tgpi_frame seen;

	if (!tgpi_read_frame(frame, UINT64_MAX, &seen))
		return false;
	call->node = lister->find_node(lister->tree, seen.node);
	call->elapsed_ns = tgpi_decode_ticks(
		lister->decoder, tgpi_ticks_between(seen.start_ticks, lister->decoder->now_ticks));
	return call->node && (call->node->parent == outer || call->node->unplaced);
}

static int read_calls(const struct lister *lister, const struct tgpi_span *span,
		      struct tgp_thread *thread)
{
	const struct tgpi_stack_record *stack = span->record;
	struct tgpi_pool *pool = &lister->decoder->snapshot->pool;
	size_t depth = tgpi_stack_depth(span);
	struct tgp_open_call *calls = tgpi_pool_alloc(pool, depth, sizeof(*calls));
	const struct tgp_open_call **list = tgpi_pool_alloc(pool, depth, sizeof(void *));

	if (!calls || !list)
		return -ENOMEM;
	thread->calls = list;
	for (size_t i = 0; i < depth; i++) {
		if (!read_call(lister, &stack->frames[i], i ? calls[i - 1].node : NULL, &calls[i]))
			break;
		list[thread->call_count++] = &calls[i];
	}
	return 0;
}

int tgpi_decode_threads(struct tgpi_decoder *decoder, tgpi_node_finder *find_node, const void *tree)
{
	const struct lister lister = { decoder, find_node, tree };
	struct tgpi_snapshot *snapshot = decoder->snapshot;
	int32_t main_tid = TGPI_LOAD(decoder->view->header->pid);
	struct tgp_thread *next =
		tgpi_pool_alloc(&snapshot->pool, decoder->stack_count, sizeof(*next));
	const struct tgp_thread **list =
		tgpi_pool_alloc(&snapshot->pool, decoder->stack_count, sizeof(void *));

	if (!next || !list)
		return -ENOMEM;
	for (size_t i = 0; i < decoder->stack_count; i++) {
		const struct tgpi_span *span = decoder->stacks[i];
		const struct tgpi_stack_record *stack = span ? span->record : NULL;
		int32_t tid = stack ? TGPI_LOAD(stack->tid) : 0;

		if (tid <= 0)
			continue;
		*next = (struct tgp_thread){ .tid = tid, .name = "", .is_main = tid == main_tid };
		if (read_calls(&lister, span, next) < 0)
			return -ENOMEM;
		list[snapshot->view.thread_count++] = next++;
	}
	qsort(list, snapshot->view.thread_count, sizeof(void *), tgpi_compare_threads);
	snapshot->view.threads = list;
	return 0;
}
