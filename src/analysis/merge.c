#include "analysis/merge.h"

#include <errno.h>

#define DISTINCT_FLAGS (TGPI_CALL_INLINED | TGPI_CALL_UNPLACED)

int tgpi_merger_start(struct tgpi_merger *merger, struct tgpi_analysis *analysis)
{
	struct tgpi_pool *pool = &merger->pool;
	size_t most = analysis->function_count, slot_count = 1;

	*merger = (struct tgpi_merger){ .analysis = analysis };
	for (size_t i = 0; i < analysis->process_count; i++)
		most += analysis->processes[i]->trace->node_count;
	if (most > INT32_MAX)
		return -ENOMEM;
	while (slot_count < most + most / 2 + 1)
		slot_count *= 2;
	merger->slot_mask = slot_count - 1;
	/* Pages that are never touched cost nothing. */
	merger->drafts = tgpi_pool_alloc(pool, most, sizeof(*merger->drafts));
	merger->slots = tgpi_pool_alloc(pool, slot_count, sizeof(*merger->slots));
	merger->path = tgpi_pool_alloc(pool, most, sizeof(*merger->path));
	merger->steps = tgpi_pool_alloc(pool, analysis->function_count, sizeof(*merger->steps));
	return merger->drafts && merger->slots && merger->path && merger->steps ? 0 : -ENOMEM;
}

struct tgpi_merge_frame tgpi_merger_top(const struct tgpi_merger *merger, size_t process,
					uint32_t thread)
{
	enum tgpi_roots roots = merger->analysis->options.roots;

	return (struct tgpi_merge_frame){
		.group = roots ? merger->analysis->maps[process].roots[thread] : TGPI_NO_INDEX,
		.group_rank = roots == TGPI_ROOTS_THREAD ? merger->first_thread + thread + 1 : 0,
	};
}

static uint32_t find_child(struct tgpi_merger *merger, uint32_t parent, uint32_t function,
			   uint32_t flags)
{
	uint64_t key = (uint64_t)parent << 32 | function;

	flags &= DISTINCT_FLAGS;
	for (size_t i = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);; i++) {
		uint32_t *slot = &merger->slots[i & merger->slot_mask];

		if (!*slot) {
			merger->drafts[merger->draft_count].node = (struct tgpi_call_node){
				.function = function, .parent = parent, .flags = flags
			};
			*slot = ++merger->draft_count;
			return *slot - 1;
		}

		const struct tgpi_call_node *node = &merger->drafts[*slot - 1].node;

		if (node->parent == parent && node->function == function &&
		    (node->flags & DISTINCT_FLAGS) == flags)
			return *slot - 1;
	}
}

static uint32_t find_parent(struct tgpi_merger *merger, const struct tgpi_merge_frame *frame,
			    uint32_t function)
{
	if (frame->path_length)
		return merger->path[frame->path_length - 1].draft;
	if (frame->group == TGPI_NO_INDEX || frame->group == function)
		return TGPI_NO_INDEX;

	uint32_t root = find_child(merger, TGPI_NO_INDEX, frame->group, 0);

	merger->drafts[root].rank = frame->group_rank;
	return root;
}

static uint32_t floor_of(const struct tgpi_merger *merger, const struct tgpi_merge_frame *frame)
{
	return frame->path_length ? merger->path[frame->path_length - 1].floor : 0;
}

static bool is_function(const struct tgpi_merger *merger, uint32_t function)
{
	return merger->analysis->functions[function].kind == TGPI_SITE_FUNCTION;
}

/* Return: whether @function is on the path, which then ends with it. */
static bool fold(const struct tgpi_merger *merger, struct tgpi_merge_frame *frame,
		 uint32_t function)
{
	uint32_t step = merger->steps[function];

	if (step >= frame->path_length || merger->path[step].function != function ||
	    (is_function(merger, function) && step < floor_of(merger, frame)))
		return false;
	frame->path_length = step + 1;
	return true;
}

/* After a fold, this overwrites a step that an outer frame needs back. */
static void push(struct tgpi_merger *merger, struct tgpi_merge_frame *frame, uint32_t function,
		 uint32_t flags)
{
	uint32_t step = frame->path_length;
	uint32_t draft = find_child(merger, find_parent(merger, frame, function), function, flags);
	uint32_t floor = is_function(merger, function) ? floor_of(merger, frame) : step;

	frame->has_pushed = true;
	frame->replaced = merger->path[step];
	frame->replaced_step = merger->steps[function];
	frame->path_length++;
	merger->path[step] = (struct tgpi_step){ draft, function, floor };
	merger->steps[function] = step;
}

void tgpi_merger_enter(struct tgpi_merger *merger, struct tgpi_merge_frame *frame,
		       uint32_t function, uint32_t flags, const struct tgpi_call_times *calls)
{
	const struct tgpi_analysis *analysis = merger->analysis;
	enum tgpi_site_kind kind = analysis->functions[function].kind;

	frame->has_pushed = false;
	frame->draft = TGPI_NO_INDEX;
	if (analysis->options.roots == TGPI_ROOTS_SCOPE &&
	    (kind == TGPI_SITE_SCOPE || kind == TGPI_SITE_PHASE)) {
		frame->group = function;
		frame->path_length = 0;
	}
	if (!calls)
		return;
	if (!analysis->options.folds_recursion || !fold(merger, frame, function))
		push(merger, frame, function, flags);
	frame->draft = merger->path[frame->path_length - 1].draft;

	struct tgpi_draft *draft = &merger->drafts[frame->draft];

	draft->node.flags |= flags & ~DISTINCT_FLAGS;
	tgpi_add_calls(&draft->node.times, calls, draft->activations++ > 0);
}

void tgpi_merger_leave(struct tgpi_merger *merger, const struct tgpi_merge_frame *frame)
{
	if (frame->draft != TGPI_NO_INDEX)
		merger->drafts[frame->draft].activations--;
	if (frame->has_pushed) {
		struct tgpi_step *step = &merger->path[frame->path_length - 1];

		merger->steps[step->function] = frame->replaced_step;
		*step = frame->replaced;
	}
}
