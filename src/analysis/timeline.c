#include "analysis/timeline.h"

#include "analysis/order.h"
#include "analysis/selection.h"
#include "base/clock.h"
#include <errno.h>
#include <stdlib.h>

/* What is worked out for each call of the trace. */
struct nesting {
	uint32_t caller; /* the nearest on the timeline, or TGPI_NO_INDEX */
	uint32_t shown;	 /* its index among those shown, or TGPI_NO_INDEX */
	uint64_t duration_ns;
};

struct builder {
	const struct tgpi_analysis *analysis;
	struct tgpi_timeline *timeline;
	uint32_t process;
	const struct tgpi_trace *trace;
	uint64_t offset_ns;
	const struct tgpi_selected *nodes;
	struct nesting *nestings;
	uint64_t thread_ns; /* of the last event of the thread in hand */
	uint32_t depth;
};

static bool is_phase(const struct builder *builder, const struct tgpi_trace_call *call)
{
	return builder->trace->sites[builder->trace->nodes[call->node].site].kind ==
	       TGPI_SITE_PHASE;
}

/* Times that touch cannot tell a callee from the next call, but the depth in the tree can. */
static bool holds(const struct builder *builder, const struct tgpi_trace_call *outer,
		  const struct tgpi_trace_call *call)
{
	const struct tgpi_trace_node *node = &builder->trace->nodes[call->node];
	uint64_t end_ns = outer->start_ns + outer->duration_ns;

	if (builder->trace->nodes[outer->node].thread != node->thread)
		return false;
	if (node->flags & TGPI_CALL_UNPLACED)
		return call->start_ns < end_ns;
	/* A phase that was posted afterwards is a sibling in the tree of what ran inside it. */
	if (is_phase(builder, outer) && call->start_ns < end_ns &&
	    call->start_ns + call->duration_ns <= end_ns)
		return true;
	return call->start_ns <= end_ns &&
	       builder->nodes[call->node].depth > builder->nodes[outer->node].depth;
}

static uint64_t net_ns(const struct builder *builder, const struct tgpi_trace_call *call)
{
	return tgpi_ticks_between(builder->analysis->options.keeps_overhead ? 0 : call->overhead_ns,
				  call->duration_ns);
}

/* A phase may be posted from inside the @next call. Return: the time that both have. */
static uint64_t shared_ns(const struct builder *builder, const struct tgpi_trace_call *call,
			  const struct tgpi_trace_call *next)
{
	uint64_t before_ns = tgpi_ticks_between(call->start_ns, next->start_ns);

	return is_phase(builder, call) ? tgpi_ticks_between(before_ns, net_ns(builder, call)) : 0;
}

static void nest_calls(struct builder *builder)
{
	const struct tgpi_trace_call *calls = builder->trace->calls;
	struct nesting *nestings = builder->nestings;

	for (uint32_t i = 0; i < builder->trace->call_count; i++) {
		uint32_t caller = i ? i - 1 : TGPI_NO_INDEX, sibling = TGPI_NO_INDEX;

		while (caller != TGPI_NO_INDEX && !holds(builder, &calls[caller], &calls[i])) {
			sibling = caller;
			caller = nestings[caller].caller;
		}
		/* This wraps below zero until the callees are added. */
		if (caller != TGPI_NO_INDEX && sibling != TGPI_NO_INDEX)
			nestings[caller].duration_ns -=
				shared_ns(builder, &calls[sibling], &calls[i]);
		nestings[i] = (struct nesting){ caller, TGPI_NO_INDEX, 0 };
	}
	/* The hooks' cost is an estimate, and must not leave a call shorter than its callees. */
	for (size_t i = builder->trace->call_count; i--;) {
		tgpi_raise(&nestings[i].duration_ns, net_ns(builder, &calls[i]));
		if (nestings[i].caller != TGPI_NO_INDEX)
			nestings[nestings[i].caller].duration_ns += nestings[i].duration_ns;
	}
}

static void add_event(struct builder *builder, enum tgpi_event_type type, uint32_t index,
		      uint64_t time_ns)
{
	uint32_t sequence = builder->timeline->event_count++;

	builder->timeline->events[sequence] = (struct tgpi_event){
		builder->offset_ns + time_ns, sequence, builder->process, index, type,
	};
}

/* A thread's time never falls, so that sorting keeps its events nested in spite of rounding. */
static void add_call_event(struct builder *builder, enum tgpi_event_type type, uint32_t index,
			   uint64_t time_ns)
{
	tgpi_raise(&builder->thread_ns, time_ns);
	add_event(builder, type, index, builder->thread_ns);
}

static void enter(struct builder *builder, uint32_t index)
{
	const struct tgpi_trace *trace = builder->trace;
	const struct tgpi_trace_call *call = &trace->calls[index];
	const struct tgpi_trace_node *node = &trace->nodes[call->node];
	const struct tgpi_selected *selected = &builder->nodes[call->node];
	struct nesting *nesting = &builder->nestings[index];

	if (!index || trace->nodes[call[-1].node].thread != node->thread)
		builder->thread_ns = 0;
	if (selected->verdict != TGPI_SHOWN ||
	    nesting->duration_ns < builder->analysis->options.filter.shortest_ns)
		return;
	nesting->shown = builder->timeline->call_count++;
	builder->timeline->calls[nesting->shown] = (struct tgpi_timed_call){
		.duration_ns = nesting->duration_ns,
		.site = &trace->sites[node->site],
		.function = selected->function,
		.flags = (call->flags & (TGPI_CALL_OPEN | TGPI_CALL_ABANDONED)) |
			 (node->flags & TGPI_CALL_UNPLACED) |
			 (selected->is_inlined ? TGPI_CALL_INLINED : 0),
		.depth = builder->depth++,
		.tid = trace->threads[node->thread].tid,
	};
	add_call_event(builder, TGPI_EVENT_ENTER, nesting->shown, call->start_ns);
}

/* Leave the call @index and its callers, short of @caller. */
static void leave_up_to(struct builder *builder, uint32_t index, uint32_t caller)
{
	for (; index != caller; index = builder->nestings[index].caller) {
		const struct tgpi_trace_call *call = &builder->trace->calls[index];

		if (builder->nestings[index].shown == TGPI_NO_INDEX)
			continue;
		builder->depth--;
		add_call_event(builder, TGPI_EVENT_LEAVE, builder->nestings[index].shown,
			       call->start_ns + call->duration_ns);
	}
}

static void add_calls(struct builder *builder)
{
	uint32_t last = TGPI_NO_INDEX;

	nest_calls(builder);
	for (uint32_t i = 0; i < builder->trace->call_count; last = i++) {
		leave_up_to(builder, last, builder->nestings[i].caller);
		enter(builder, i);
	}
	leave_up_to(builder, last, TGPI_NO_INDEX);
}

static int add_process(struct builder *builder)
{
	const struct tgpi_snapshot *process = builder->analysis->processes[builder->process];
	struct tgpi_node_selection selection;

	builder->trace = process->trace;
	builder->offset_ns =
		tgpi_ticks_between((uint64_t)builder->analysis->processes[0]->view.start_unix_ns,
				   (uint64_t)process->view.start_unix_ns);
	if (tgpi_select_nodes(builder->analysis, builder->process, 0, &selection) < 0)
		return -ENOMEM;
	builder->nodes = selection.nodes;
	builder->nestings = calloc(process->trace->call_count + 1, sizeof(*builder->nestings));

	int rc = builder->nestings ? 0 : -ENOMEM;

	if (rc == 0)
		add_calls(builder);
	for (uint32_t i = 0; i < process->view.milestone_count; i++)
		add_event(builder, TGPI_EVENT_MILESTONE, i, process->view.milestones[i]->uptime_ns);
	for (uint32_t i = 0; i < process->trace->line_count; i++)
		add_event(builder, TGPI_EVENT_LINE, i, process->trace->lines[i].time_ns);
	free(builder->nestings);
	free(selection.nodes);
	return rc;
}

static int compare_events(const void *left, const void *right)
{
	const struct tgpi_event *one = left, *other = right;

	return tgpi_order(one->time_ns, other->time_ns)
		       ?: tgpi_order(one->sequence, other->sequence);
}

int tgpi_timeline_build(const struct tgpi_analysis *analysis, struct tgpi_timeline *timeline)
{
	struct builder builder = { .analysis = analysis, .timeline = timeline };
	size_t calls = 1, events = 1;

	*timeline = (struct tgpi_timeline){ 0 };
	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgpi_snapshot *process = analysis->processes[i];

		calls += process->trace->call_count;
		events += 2 * process->trace->call_count + process->trace->line_count +
			  process->view.milestone_count;
	}
	if (events >= UINT32_MAX)
		return -ENOMEM;
	timeline->calls = calloc(calls, sizeof(*timeline->calls));
	timeline->events = calloc(events, sizeof(*timeline->events));
	if (!timeline->calls || !timeline->events)
		return -ENOMEM;
	for (; builder.process < analysis->process_count; builder.process++)
		if (add_process(&builder) < 0)
			return -ENOMEM;
	qsort(timeline->events, timeline->event_count, sizeof(*timeline->events), compare_events);
	return 0;
}

void tgpi_timeline_free(struct tgpi_timeline *timeline)
{
	free(timeline->calls);
	free(timeline->events);
	*timeline = (struct tgpi_timeline){ 0 };
}
