/* A radix sort from the top digit, so that all passes but the first stay in the cache. */
#include "snapshot/call_order.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define DIGITS 256

/* Up to so many, comparing is faster. */
#define FEW 24

/* A caller's node comes before those of its callees. An open call comes after its repeat. */
static int compare_ties(const void *one, const void *other)
{
	const struct tgpi_trace_call *a = one, *b = other;

	if (a->node != b->node)
		return a->node < b->node ? -1 : 1;
	return (int)(a->flags & TGPI_CALL_OPEN) - (int)(b->flags & TGPI_CALL_OPEN);
}

static bool is_earlier(const struct tgpi_trace_call *a, const struct tgpi_trace_call *b)
{
	return a->start_ns == b->start_ns ? compare_ties(a, b) < 0 : a->start_ns < b->start_ns;
}

static void sort_few(struct tgpi_trace_call *calls, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		struct tgpi_trace_call call = calls[i];
		size_t place = i;

		for (; place && is_earlier(&call, &calls[place - 1]); place--)
			calls[place] = calls[place - 1];
		calls[place] = call;
	}
}

/* Share the calls out by slices of time, which end at @ends. Return: whether their starts differ.
 */
static bool distribute(const struct tgpi_trace_call *from, struct tgpi_trace_call *to, size_t count,
		       uint32_t ends[DIGITS + 1])
{
	uint64_t first = UINT64_MAX, last = 0;
	unsigned int shift = 0;

	for (size_t i = 0; i < count; i++) {
		first = MIN(first, from[i].start_ns);
		last = MAX(last, from[i].start_ns);
	}
	while ((last - first) >> shift >= DIGITS)
		shift++;
	for (size_t i = 0; i < count; i++)
		ends[((from[i].start_ns - first) >> shift) + 1]++;
	for (size_t digit = 1; digit < DIGITS; digit++)
		ends[digit] += ends[digit - 1];
	for (size_t i = 0; i < count; i++)
		to[ends[(from[i].start_ns - first) >> shift]++] = from[i];
	return first != last;
}

// NOLINTNEXTLINE(misc-no-recursion): each level takes a byte off the range of the starts
static void sort_into(struct tgpi_trace_call *from, struct tgpi_trace_call *to, size_t count)
{
	uint32_t ends[DIGITS + 1] = { 0 };

	if (!distribute(from, to, count, ends)) {
		qsort(to, count, sizeof(*to), compare_ties);
		return;
	}
	for (size_t digit = 0, start = 0; start < count; start = ends[digit++]) {
		size_t size = ends[digit] - start;

		if (size <= FEW)
			sort_few(to + start, size);
		else
			sort_into(memcpy(from, to + start, size * sizeof(*to)), to + start, size);
	}
}

void tgpi_order_calls_by_start(struct tgpi_trace *trace, struct tgpi_trace_call *spare)
{
	sort_into(trace->calls, spare, trace->call_count);
	trace->calls = spare;
}

int tgpi_order_calls_by_thread(struct tgpi_trace *trace, struct tgpi_trace_call *spare,
			       struct tgpi_pool *scratch)
{
	size_t *places = tgpi_pool_alloc(scratch, trace->thread_count + 1, sizeof(*places));

	if (!places)
		return -ENOMEM;
	for (size_t i = 0; i < trace->call_count; i++)
		places[trace->nodes[trace->calls[i].node].thread + 1]++;
	for (size_t thread = 1; thread < trace->thread_count; thread++)
		places[thread] += places[thread - 1];
	for (size_t i = 0; i < trace->call_count; i++)
		spare[places[trace->nodes[trace->calls[i].node].thread]++] = trace->calls[i];
	trace->calls = spare;
	return 0;
}
