#include "interchange/stacks.h"

#include "base/text.h"
#include "interchange/frames.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define CUT_NAME "(deeper calls)"

/* By default, stacks are as deep as this many frames in all allow, and no less than the floor. */
#define FRAME_BUDGET 2000000u
#define DEPTH_FLOOR 32u

/* One function's calls below a cut. */
struct sum {
	uint64_t calls;
	uint64_t self_ns;
	bool is_listed;
};

struct walk {
	const struct tgpi_stacks *stacks;
	tgpi_stack_taker *take;
	void *context;
	struct tgpi_frame *path;
	struct sum *sums; /* by function */
	uint32_t *listed; /* the functions that have one */
};

/* The nodes lie level by level. Each from a level on has a stack at least that long. */
static uint32_t choose_depth(const struct tgpi_analysis *analysis)
{
	uint64_t frames = 0;
	uint32_t depth = 0;

	for (uint32_t i = 0; i < analysis->node_count; i++) {
		if (analysis->nodes[i].depth < depth)
			continue;
		frames += analysis->node_count - i;
		if (frames > FRAME_BUDGET && depth >= DEPTH_FLOOR)
			break;
		depth++;
	}
	return depth;
}

static uint32_t depth_of(const struct tgpi_analysis *analysis)
{
	return analysis->node_count ? analysis->nodes[analysis->node_count - 1].depth + 1 : 0;
}

bool tgpi_stacks_fit(const struct tgpi_analysis *analysis)
{
	return choose_depth(analysis) == depth_of(analysis);
}

static const char *escaped_name(struct tgpi_pool *pool, const struct tgpi_function *function)
{
	const char *name = tgpi_frame_name(pool, function);
	size_t size = name ? TGPI_ESCAPED_SIZE(strlen(name)) : 0;
	char *escaped = name ? tgpi_pool_alloc(pool, size, 1) : NULL;

	return escaped ? tgpi_text_escape(escaped, size, name) : NULL;
}

int tgpi_stacks_start(struct tgpi_stacks *stacks, const struct tgpi_analysis *analysis,
		      uint32_t max_depth)
{
	uint32_t count = analysis->function_count;

	*stacks =
		(struct tgpi_stacks){ analysis, .max_depth = max_depth ?: choose_depth(analysis) };
	stacks->tree_depth = depth_of(analysis);
	if (stacks->max_depth > stacks->tree_depth)
		stacks->max_depth = stacks->tree_depth;
	stacks->names = tgpi_pool_alloc(&stacks->pool, count + 1, sizeof(*stacks->names));
	if (!stacks->names)
		return -ENOMEM;
	stacks->names[count] = CUT_NAME;
	for (uint32_t i = 0; i < count; i++) {
		stacks->names[i] = escaped_name(&stacks->pool, &analysis->functions[i]);
		if (!stacks->names[i])
			return -ENOMEM;
	}
	return 0;
}

/* Sum up what lies below a cut, from *@node to the next node above it. Return: as the taker. */
static int take_deep_calls(const struct walk *walk, uint32_t *node)
{
	const struct tgpi_analysis *analysis = walk->stacks->analysis;
	uint32_t depth = walk->stacks->max_depth, count = 0;
	int rc = 0;

	for (; *node != TGPI_NO_INDEX && analysis->nodes[*node].depth >= depth;
	     *node = tgpi_analysis_next(analysis, *node, false)) {
		const struct tgpi_call_node *deep = &analysis->nodes[*node];
		struct sum *sum = &walk->sums[deep->function];

		if (!sum->is_listed)
			walk->listed[count++] = deep->function;
		*sum = (struct sum){ sum->calls + deep->times.calls,
				     sum->self_ns + deep->times.self_ns, true };
	}
	walk->path[depth] = (struct tgpi_frame){ analysis->function_count, false };
	for (uint32_t i = 0; rc == 0 && i < count; i++) {
		struct sum *sum = &walk->sums[walk->listed[i]];
		struct tgpi_stack stack = { walk->path, depth + 2, sum->calls, sum->self_ns };

		walk->path[depth + 1] = (struct tgpi_frame){ walk->listed[i], false };
		*sum = (struct sum){ 0 };
		rc = walk->take(walk->context, &stack);
	}
	return rc;
}

static int take_node(const struct walk *walk, uint32_t *index)
{
	const struct tgpi_call_node *node = &walk->stacks->analysis->nodes[*index];
	struct tgpi_stack stack = { walk->path, node->depth + 1, node->times.calls,
				    node->times.self_ns };

	walk->path[node->depth] =
		(struct tgpi_frame){ node->function, node->flags & TGPI_CALL_INLINED };
	*index = tgpi_analysis_next(walk->stacks->analysis, *index, false);
	return walk->take(walk->context, &stack);
}

int tgpi_stacks_walk(struct tgpi_stacks *stacks, tgpi_stack_taker *take, void *context)
{
	const struct tgpi_analysis *analysis = stacks->analysis;
	struct tgpi_pool *pool = &stacks->pool;
	struct walk walk = {
		stacks,
		take,
		context,
		tgpi_pool_alloc(pool, stacks->max_depth + 2, sizeof(*walk.path)),
		tgpi_pool_alloc(pool, analysis->function_count + 1, sizeof(*walk.sums)),
		tgpi_pool_alloc(pool, analysis->function_count + 1, sizeof(*walk.listed)),
	};
	int rc = walk.path && walk.sums && walk.listed ? 0 : -ENOMEM;

	for (uint32_t node = analysis->node_count ? 0 : TGPI_NO_INDEX;
	     rc == 0 && node != TGPI_NO_INDEX;)
		rc = analysis->nodes[node].depth < stacks->max_depth
			     ? take_node(&walk, &node)
			     : take_deep_calls(&walk, &node);
	return rc;
}

void tgpi_stacks_notes(const struct tgpi_stacks *stacks, tgpi_note_taker *take, void *context)
{
	char text[256];

	tgpi_analysis_notes(stacks->analysis, false, take, context);
	if (stacks->max_depth == stacks->tree_depth)
		return;
	snprintf(text, sizeof(text),
		 "stacks keep %" PRIu32 " of up to %" PRIu32 " levels; below those, '" CUT_NAME
		 "' stands for the callers, whose totals lack that time (see --max-depth)",
		 stacks->max_depth, stacks->tree_depth);
	take(context, "stacks_cut", text);
}
