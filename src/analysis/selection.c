#include "analysis/selection.h"

#include "base/clock.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MATCHES_ONLY 0x1u
#define MATCHES_NEVER 0x2u
#define MATCHES_START 0x4u
#define MATCHES_STOP 0x8u

static unsigned int match_name(const struct tgpi_analysis_options *options, const char *name)
{
	bool starts = options->start_at && tgpi_pattern_matches(options->start_at, name);
	bool stops = options->stop_at && tgpi_pattern_matches(options->stop_at, name);

	return (tgpi_patterns_match(&options->filter.only, name) ? MATCHES_ONLY : 0) |
	       (tgpi_patterns_match(&options->filter.never, name) ? MATCHES_NEVER : 0) |
	       (starts ? MATCHES_START : 0) | (stops ? MATCHES_STOP : 0);
}

/* A title matches too, which is how to name one of several namesakes. */
int tgpi_selection_prepare(struct tgpi_analysis *analysis)
{
	analysis->matches = tgpi_pool_alloc(&analysis->pool, analysis->function_count, 1);
	if (!analysis->matches)
		return -ENOMEM;
	for (uint32_t i = 0; i < analysis->function_count; i++)
		analysis->matches[i] =
			(uint8_t)(match_name(&analysis->options, analysis->functions[i].name) |
				  match_name(&analysis->options, analysis->functions[i].title));
	return 0;
}

bool tgpi_is_stop(const struct tgpi_analysis *analysis, uint32_t function)
{
	return analysis->matches[function] & MATCHES_STOP;
}

static uint64_t ps_to_ns(uint64_t ps)
{
	return (ps + 500) / 1000;
}

/* Which call was the longest is not known, so it is taken to be like the others. */
static uint64_t scale_max(const struct tgpi_trace_node *node, uint64_t total_ns)
{
	if (node->calls <= 1 || node->max_ns >= node->total_ns)
		return total_ns;
	return (uint64_t)((double)node->max_ns * ((double)total_ns / (double)node->total_ns));
}

/* Backwards, so each node comes after its children. They leave their hooks' ps in its self_ns. */
static void measure(const struct tgpi_trace *trace, bool keeps_overhead,
		    struct tgpi_node_selection *selection)
{
	uint64_t call_ps = (uint64_t)trace->inner_overhead_ps + trace->outer_overhead_ps;

	for (size_t i = trace->node_count; i--;) {
		const struct tgpi_trace_node *node = &trace->nodes[i];
		struct tgpi_selected *own = &selection->nodes[i];
		uint64_t hooked = tgpi_is_traced(trace->sites[node->site].kind) ? node->calls : 0;
		uint64_t overhead_ns = ps_to_ns(own->self_ns + hooked * trace->inner_overhead_ps);

		selection->traced_calls += hooked;
		own->self_ns = tgpi_ticks_between(keeps_overhead ? 0 : overhead_ns, node->self_ns);
		selection->removed_ns += node->self_ns - own->self_ns;
		own->total_ns += own->self_ns;
		tgpi_raise(&own->max_ns, scale_max(node, own->total_ns));
		if (node->parent == TGPI_NO_INDEX)
			continue;

		struct tgpi_selected *parent = &selection->nodes[node->parent];

		parent->self_ns += hooked * trace->outer_overhead_ps;
		parent->total_ns += own->total_ns;
		tgpi_raise(&parent->max_ns, own->max_ns);
	}
	selection->overhead_ns = ps_to_ns(selection->traced_calls * call_ps);
}

/* An unplaced root lies within the time of its real callers. */
static uint64_t upkeep_of(const struct tgpi_trace *trace)
{
	uint64_t self_ns = 0, measured_ns = 0;

	for (size_t i = 0; i < trace->node_count; i++) {
		const struct tgpi_trace_node *node = &trace->nodes[i];

		self_ns += node->self_ns;
		if (node->parent == TGPI_NO_INDEX && !(node->flags & TGPI_CALL_UNPLACED))
			measured_ns += node->total_ns;
	}
	return tgpi_ticks_between(self_ns, measured_ns);
}

static void find_holder(const struct tgpi_analysis *analysis, const struct tgpi_site *site,
			uint32_t holder, const struct tgpi_selected *parent,
			struct tgpi_selected *own)
{
	const struct tgpi_function *functions = analysis->functions;

	own->is_within_holder = site->kind == TGPI_SITE_INLINED &&
				parent->holder != TGPI_NO_INDEX &&
				strcmp(functions[parent->holder].name, functions[holder].name) == 0;
	own->stands_in = holder != own->function && !own->is_within_holder;
	own->holder =
		tgpi_is_traced(site->kind) && !own->is_within_holder ? holder : parent->holder;
	own->function = holder;
}

static bool judge(const struct tgpi_analysis *analysis, uint64_t shortest_ns,
		  const struct tgpi_selected *parent, struct tgpi_selected *own)
{
	const struct tgpi_analysis_options *options = &analysis->options;
	uint8_t matches = analysis->matches[own->function];

	own->matches = parent->matches;
	own->levels = parent->levels;
	if (own->is_within_holder || (parent->matches & (MATCHES_NEVER | MATCHES_STOP)))
		return false;
	own->levels = matches & MATCHES_ONLY ? 1 : parent->levels + 1;
	own->matches |= matches & (MATCHES_ONLY | MATCHES_NEVER);
	if ((own->matches & MATCHES_NEVER) || own->max_ns < shortest_ns ||
	    (options->filter.only.count && !(own->matches & MATCHES_ONLY)) ||
	    (options->filter.depth && own->levels > options->filter.depth))
		return false;
	own->matches |= matches;
	return !options->start_at || (own->matches & MATCHES_START);
}

static void judge_nodes(const struct tgpi_analysis *analysis, size_t process, uint64_t shortest_ns,
			struct tgpi_node_selection *selection)
{
	static const struct tgpi_selected top = { .holder = TGPI_NO_INDEX, .depth = UINT32_MAX };
	const struct tgpi_trace *trace = analysis->processes[process]->trace;
	const struct tgpi_function_map *map = &analysis->maps[process];

	for (size_t i = 0; i < trace->node_count; i++) {
		const struct tgpi_trace_node *node = &trace->nodes[i];
		const struct tgpi_site *site = &trace->sites[node->site];
		const struct tgpi_selected *parent =
			node->parent == TGPI_NO_INDEX ? &top : &selection->nodes[node->parent];
		struct tgpi_selected *own = &selection->nodes[i];

		own->function = map->sites[node->site];
		own->depth = parent->depth + 1;
		own->first_child = TGPI_NO_INDEX;
		if (own->depth >= selection->depth_count)
			selection->depth_count = own->depth + 1;
		if (analysis->options.by_code)
			find_holder(analysis, site, map->holders[node->site], parent, own);
		else
			own->is_inlined = site->kind == TGPI_SITE_INLINED;

		if (judge(analysis, shortest_ns, parent, own))
			own->verdict = TGPI_SHOWN;
		else if (parent->verdict == TGPI_OUTSIDE)
			selection->outside_ns += own->self_ns;
		else
			own->verdict = TGPI_CHARGED;
		own->is_filtered = own->is_within_holder ? parent->is_filtered
							 : own->verdict == TGPI_CHARGED &&
								   !(own->matches & MATCHES_STOP);
		if (own->is_filtered)
			selection->charged_ns += own->self_ns;
	}
}

static void charge_and_link(const struct tgpi_trace *trace, struct tgpi_node_selection *selection)
{
	for (size_t i = trace->node_count; i--;) {
		struct tgpi_selected *own = &selection->nodes[i];
		uint32_t parent = trace->nodes[i].parent;
		uint32_t *first = parent == TGPI_NO_INDEX ? &selection->first_root
							  : &selection->nodes[parent].first_child;

		own->next_sibling = *first;
		*first = (uint32_t)i;
		if (own->verdict == TGPI_CHARGED)
			selection->nodes[parent].self_ns += own->self_ns;
	}
}

int tgpi_select_nodes(const struct tgpi_analysis *analysis, size_t process, uint64_t shortest_ns,
		      struct tgpi_node_selection *selection)
{
	const struct tgpi_trace *trace = analysis->processes[process]->trace;

	*selection = (struct tgpi_node_selection){
		.nodes = calloc(trace->node_count + 1, sizeof(*selection->nodes)),
		.first_root = TGPI_NO_INDEX,
		.upkeep_ns = upkeep_of(trace),
	};
	if (!selection->nodes)
		return -ENOMEM;
	measure(trace, analysis->options.keeps_overhead, selection);
	judge_nodes(analysis, process, shortest_ns, selection);
	charge_and_link(trace, selection);
	return 0;
}
