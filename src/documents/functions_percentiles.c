#include "documents/functions_percentiles.h"

#include "analysis/order.h"
#include "analysis/timeline.h"
#include "snapshot/histogram.h"
#include <errno.h>
#include <stdlib.h>

/* A histogram holds the hooks' cost, and is used only if that is less than this part of it. */
#define TOLERATED_HOOKS 100

static int compare_calls(const void *left, const void *right)
{
	const struct tgpi_timed_call *one = left, *other = right;

	return tgpi_order(one->function, other->function)
		       ?: tgpi_order(other->duration_ns, one->duration_ns);
}

/* Return: a duration that no call missing from the timeline reaches. */
static uint64_t complete_from_ns(const struct tgpi_analysis *analysis)
{
	uint64_t ns = analysis->options.filter.shortest_ns;

	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgpi_trace *trace = analysis->processes[i]->trace;

		tgpi_raise(&ns, trace->has_timeline ? trace->shortest_call_ns : UINT64_MAX);
	}
	/* If no call was dropped for being short, one that is missing may be of any length. */
	return ns ? ns : UINT64_MAX;
}

/* @kept are the longest first. A call's rank is sure only if none that is missing can be longer. */
static void rank_calls(const struct tgpi_timed_call *kept, size_t kept_count, uint64_t calls,
		       uint64_t complete_ns, struct tgpi_percentiles *out)
{
	static const uint64_t percents_above[TGPI_PERCENTILE_COUNT] = { 50, 10, 1 };

	for (size_t i = 0; i < TGPI_PERCENTILE_COUNT && kept_count <= calls; i++) {
		uint64_t longer =
			calls / 100 * percents_above[i] + calls % 100 * percents_above[i] / 100;

		if (longer >= kept_count ||
		    (kept_count < calls && kept[longer].duration_ns < complete_ns))
			continue;
		out->source = "timeline";
		out->is_known[i] = true;
		out->ns[i] = kept[longer].duration_ns;
	}
}

/* By code, an inlined call stands under its holder's name, but is no call of that. */
static size_t keep_counted_calls(const struct tgpi_analysis *analysis,
				 struct tgpi_timeline *timeline)
{
	size_t count = 0;

	for (uint32_t i = 0; i < timeline->call_count; i++)
		if (!analysis->options.by_code ||
		    timeline->calls[i].site->kind != TGPI_SITE_INLINED)
			timeline->calls[count++] = timeline->calls[i];
	return count;
}

static void read_timeline(const struct tgpi_analysis *analysis, struct tgpi_timeline *timeline,
			  struct tgpi_percentiles *out)
{
	struct tgpi_timed_call *calls = timeline->calls;
	size_t count = keep_counted_calls(analysis, timeline);
	uint64_t complete_ns = complete_from_ns(analysis);

	qsort(calls, count, sizeof(*calls), compare_calls);
	for (size_t first = 0, end = 0; first < count; first = end) {
		uint32_t index = calls[first].function;
		const struct tgpi_function *function = &analysis->functions[index];

		while (end < count && calls[end].function == index)
			end++;
		/* The timeline has more of a partial phase than its other figures do. */
		if (!(function->flags & TGPI_CALL_PARTIAL))
			rank_calls(calls + first, end - first, function->times.calls, complete_ns,
				   &out[index]);
	}
}

/* A timer has all calls of its name, whatever their labels and the filters. */
static int read_histogram(const struct tgpi_analysis *analysis, const struct tgpi_function *scope,
			  struct tgpi_pool *pool, struct tgpi_percentiles *out)
{
	const struct tgp_histogram *sum = NULL;
	uint64_t open = 0, max_ns = 0;

	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgp_entry *timer =
			tgpi_snapshot_find(&analysis->processes[i]->view, scope->name);

		if (!timer || !timer->histogram)
			continue;

		const struct tgp_histogram *parts[] = { sum, timer->histogram };

		open += timer->times.open;
		tgpi_raise(&max_ns, timer->times.max_ns);
		if (tgpi_histograms_merge(pool, parts, 2, max_ns, &sum) < 0)
			return -ENOMEM;
	}
	if (sum && sum->count && sum->count + open == scope->times.calls)
		*out = (struct tgpi_percentiles){ "histogram",
						  { true, true, true },
						  { sum->p50_ns, sum->p90_ns, sum->p99_ns } };
	return 0;
}

static bool may_have_histogram(const struct tgpi_analysis *analysis,
			       const struct tgpi_function *function, uint64_t hooks_ns)
{
	return (function->kind == TGPI_SITE_SCOPE || function->kind == TGPI_SITE_PHASE) &&
	       !(function->flags & TGPI_CALL_PARTIAL) &&
	       (analysis->options.keeps_overhead ||
		hooks_ns <= function->times.total_ns / TOLERATED_HOOKS);
}

int tgpi_find_percentiles(const struct tgpi_analysis *analysis, const uint64_t *hooks_ns,
			  struct tgpi_percentiles *out)
{
	struct tgpi_pool pool = { 0 };
	struct tgpi_timeline timeline;
	int rc = tgpi_timeline_build(analysis, &timeline);

	if (rc == 0)
		read_timeline(analysis, &timeline, out);
	tgpi_timeline_free(&timeline);
	for (uint32_t i = 0; rc == 0 && i < analysis->function_count; i++)
		if (may_have_histogram(analysis, &analysis->functions[i], hooks_ns[i]))
			rc = read_histogram(analysis, &analysis->functions[i], &pool, &out[i]);
	tgpi_pool_free(&pool);
	return rc;
}
