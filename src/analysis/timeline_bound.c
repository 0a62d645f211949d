/* Cutting a timeline down to its longest calls. */
#include "analysis/order.h"
#include "analysis/timeline.h"
#include "snapshot/quantity.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Of equals the first wins, which is the caller. */
static int compare_calls(const void *left, const void *right, void *context)
{
	const struct tgpi_timed_call *calls = context;
	uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;

	return tgpi_order(calls[other].duration_ns, calls[one].duration_ns)
		       ?: tgpi_order(one, other);
}

/* Keep the calls that do not come after @first_omitted, and say in @places where each went. */
static void keep_calls(struct tgpi_timeline *timeline, uint32_t first_omitted, uint32_t *places)
{
	struct tgpi_timed_call *calls = timeline->calls;
	uint64_t limit_ns = calls[first_omitted].duration_ns;
	uint32_t count = 0, deepest = UINT32_MAX;

	for (uint32_t i = 0; i < timeline->call_count; i++) {
		bool is_long = calls[i].duration_ns > limit_ns ||
			       (calls[i].duration_ns == limit_ns && i < first_omitted);

		if (calls[i].depth <= deepest)
			deepest = is_long ? UINT32_MAX : calls[i].depth;
		places[i] = deepest == UINT32_MAX ? count : TGPI_NO_INDEX;
		if (deepest == UINT32_MAX)
			calls[count++] = calls[i];
		else
			tgpi_raise(&timeline->longest_omitted_ns, calls[i].duration_ns);
	}
	timeline->omitted_calls += timeline->call_count - count;
	timeline->call_count = count;
}

static void keep_events(struct tgpi_timeline *timeline, const uint32_t *places)
{
	uint32_t count = 0;

	for (uint32_t i = 0; i < timeline->event_count; i++) {
		struct tgpi_event event = timeline->events[i];

		if (event.type == TGPI_EVENT_ENTER || event.type == TGPI_EVENT_LEAVE)
			event.index = places[event.index];
		if (event.index != TGPI_NO_INDEX)
			timeline->events[count++] = event;
	}
	timeline->event_count = count;
}

int tgpi_timeline_keep_longest(struct tgpi_timeline *timeline, uint32_t max_calls)
{
	if (timeline->call_count <= max_calls)
		return 0;

	uint32_t *indexes = calloc(timeline->call_count, sizeof(*indexes));

	if (!indexes)
		return -ENOMEM;
	for (uint32_t i = 0; i < timeline->call_count; i++)
		indexes[i] = i;
	qsort_r(indexes, timeline->call_count, sizeof(*indexes), compare_calls, timeline->calls);
	keep_calls(timeline, indexes[max_calls], indexes);
	keep_events(timeline, indexes);
	free(indexes);
	return 0;
}

void tgpi_timeline_note_omitted(const struct tgpi_timeline *timeline, tgpi_note_taker *take,
				void *context)
{
	char text[256];

	if (!timeline->omitted_calls)
		return;
	snprintf(text, sizeof(text),
		 "the timeline shows the longest %" PRIu32 " of %" PRIu32
		 " calls, and leaves out %" PRIu32 " of up to %s each",
		 timeline->call_count, timeline->call_count + timeline->omitted_calls,
		 timeline->omitted_calls,
		 tgpi_quantity(timeline->longest_omitted_ns, TGP_UNIT_NANOSECONDS).text);
	take(context, "timeline_bounded", text);
}
