#include "analysis/merge.h"

#include <errno.h>
#include <stdlib.h>

/* Depth first through one process, which is what tells an outermost call from a recursive one. */
struct walk {
	struct tgpi_analysis *analysis;
	struct tgpi_merger *merger; /* NULL if no tree is wanted */
	uint32_t *activations;	    /* by function */
	size_t process;
	const struct tgpi_trace_node *nodes;
	struct tgpi_node_selection selection;
	struct tgpi_merge_frame *frames; /* by depth */
};

static void add_to_function(struct walk *walk, uint32_t index, uint32_t flags,
			    const struct tgpi_call_times *calls)
{
	struct tgpi_function *function = &walk->analysis->functions[index];
	bool are_recursive = walk->activations[index]++ > 0;

	function->is_shown = true;
	function->flags |= flags;
	function->inlined_calls += flags & TGPI_CALL_INLINED ? calls->calls : 0;
	function->times.total_ns += are_recursive ? 0 : calls->total_ns;
	tgpi_add_calls(&function->times, calls, are_recursive);
	walk->analysis->total_ns += calls->self_ns;
}

static void enter(struct walk *walk, uint32_t index)
{
	const struct tgpi_trace_node *node = &walk->nodes[index];
	const struct tgpi_selected *own = &walk->selection.nodes[index];
	uint32_t flags =
		(node->flags & ~TGPI_CALL_INLINED) | (own->is_inlined ? TGPI_CALL_INLINED : 0);
	bool is_shown = own->verdict == TGPI_SHOWN;
	struct tgpi_call_times calls = {
		.calls = own->stands_in ? 0 : node->calls,
		.total_ns = own->total_ns,
		.self_ns = own->self_ns,
		.max_ns = own->max_ns,
	};

	if (is_shown)
		add_to_function(walk, own->function, flags, &calls);
	if (!walk->merger)
		return;

	struct tgpi_merge_frame *frame = &walk->frames[own->depth];

	*frame =
		own->depth ? frame[-1] : tgpi_merger_top(walk->merger, walk->process, node->thread);
	tgpi_merger_enter(walk->merger, frame, own->function, flags, is_shown ? &calls : NULL);
}

static void leave(struct walk *walk, uint32_t index)
{
	const struct tgpi_selected *own = &walk->selection.nodes[index];

	if (own->verdict == TGPI_SHOWN)
		walk->activations[own->function]--;
	if (walk->merger)
		tgpi_merger_leave(walk->merger, &walk->frames[own->depth]);
}

/* Leave @index and the callers that it ends. Return: the next node to enter, if there is one. */
static uint32_t climb(struct walk *walk, uint32_t index)
{
	for (; index != TGPI_NO_INDEX; index = walk->nodes[index].parent) {
		leave(walk, index);
		if (walk->selection.nodes[index].next_sibling != TGPI_NO_INDEX)
			return walk->selection.nodes[index].next_sibling;
	}
	return TGPI_NO_INDEX;
}

static void walk_nodes(struct walk *walk)
{
	for (uint32_t index = walk->selection.first_root; index != TGPI_NO_INDEX;) {
		uint32_t child = walk->selection.nodes[index].first_child;

		enter(walk, index);
		index = child == TGPI_NO_INDEX ? climb(walk, index) : child;
	}
}

static int walk_process(struct walk *walk)
{
	struct tgpi_analysis *analysis = walk->analysis;
	const struct tgpi_trace *trace = analysis->processes[walk->process]->trace;
	struct tgpi_node_selection *selection = &walk->selection;

	if (tgpi_select_nodes(analysis, walk->process, analysis->options.filter.shortest_ns,
			      selection) < 0)
		return -ENOMEM;
	analysis->outside_ns += selection->outside_ns;
	analysis->charged_ns += selection->charged_ns;
	analysis->traced_calls += selection->traced_calls;
	analysis->overhead_ns += selection->overhead_ns;
	analysis->removed_ns += selection->removed_ns;
	analysis->upkeep_ns += selection->upkeep_ns;
	walk->nodes = trace->nodes;
	walk->frames = calloc(selection->depth_count + 1, sizeof(*walk->frames));

	int rc = walk->frames ? 0 : -ENOMEM;

	if (rc == 0)
		walk_nodes(walk);
	if (walk->merger)
		walk->merger->first_thread += (uint32_t)trace->thread_count;
	free(walk->frames);
	free(selection->nodes);
	return rc;
}

static int walk_processes(struct tgpi_analysis *analysis, struct tgpi_merger *merger)
{
	uint32_t *activations = calloc(analysis->function_count + 1, sizeof(*activations));
	struct walk walk = { analysis, merger, .activations = activations };
	int rc = activations ? 0 : -ENOMEM;

	for (; rc == 0 && walk.process < analysis->process_count; walk.process++)
		rc = walk_process(&walk);
	free(activations);
	return rc;
}

static int build_tree(struct tgpi_analysis *analysis)
{
	struct tgpi_merger merger;
	int rc = tgpi_merger_start(&merger, analysis) ?: walk_processes(analysis, &merger)
		 ?: tgpi_merger_lay_out(&merger);

	tgpi_pool_free(&merger.pool);
	return rc;
}

static int find_run(struct tgpi_analysis *analysis)
{
	const struct tgpi_recording *recording = analysis->recording;

	for (size_t i = recording->process_count; i--;) {
		if (recording->processes[i]->trace->run == analysis->options.run) {
			analysis->processes = &recording->processes[i];
			analysis->process_count++;
		}
	}
	return analysis->process_count ? 0 : -ENOENT;
}

int tgpi_analyse(const struct tgpi_recording *recording,
		 const struct tgpi_analysis_options *options, struct tgpi_analysis *analysis)
{
	*analysis = (struct tgpi_analysis){ .recording = recording, .options = *options };

	int rc = find_run(analysis) ?: tgpi_functions_intern(analysis)
		 ?: tgpi_functions_entitle(analysis) ?: tgpi_selection_prepare(analysis);

	if (rc == 0)
		rc = options->omits_tree ? walk_processes(analysis, NULL) : build_tree(analysis);
	if (rc < 0)
		tgpi_analysis_free(analysis);
	return rc;
}

void tgpi_analysis_free(struct tgpi_analysis *analysis)
{
	tgpi_pool_free(&analysis->pool);
	*analysis = (struct tgpi_analysis){ 0 };
}

uint32_t tgpi_analysis_next(const struct tgpi_analysis *analysis, uint32_t node,
			    bool skips_children)
{
	const struct tgpi_call_node *nodes = analysis->nodes;

	if (!skips_children && nodes[node].child_count)
		return nodes[node].first_child;
	for (; node != TGPI_NO_INDEX; node = nodes[node].parent)
		if (node + 1 < analysis->node_count && nodes[node + 1].parent == nodes[node].parent)
			return node + 1;
	return TGPI_NO_INDEX;
}

uint64_t tgpi_average_ns(const struct tgpi_call_times *times)
{
	uint64_t outermost = times->calls - times->recursive_calls;

	return outermost ? times->total_ns / outermost : 0;
}

const char *tgpi_site_kind_name(enum tgpi_site_kind kind)
{
	switch (kind) {
	case TGPI_SITE_SCOPE:
		return "scope";
	case TGPI_SITE_FUNCTION:
	case TGPI_SITE_INLINED:
		return "function";
	case TGPI_SITE_LOADER:
		return "loader";
	case TGPI_SITE_PHASE:
		return "phase";
	}
	return "group";
}
