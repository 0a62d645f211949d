#include "tools/tagperf/views/tree_rows.h"

#include "analysis/bottom_up.h"
#include "tools/common/usage.h"
#include "tools/tagperf/views/view.h"
#include <stdlib.h>

#define FINE_THRESHOLD 0.5
#define SHORT_BOTTOM_UP_LEVELS 4

/* Siblings that are still to be looked at. */
struct level {
	uint32_t next;
	uint32_t end;
	struct tree_row hidden;
};

struct chooser {
	const struct tgpi_analysis *analysis;
	const struct tree_shape *shape;
	struct tgpi_bottom_up callers;
	uint32_t root_count;
	uint32_t level_limit;
	struct level *levels;
	size_t capacity;
	struct tree_rows chosen;
};

static struct tree_row row_of(const struct chooser *chooser, uint32_t index)
{
	if (chooser->shape->is_bottom_up) {
		const struct tgpi_caller *caller = &chooser->callers.nodes[index];

		return (struct tree_row){ caller->function, .flags = caller->flags,
					  .times = { caller->calls, .total_ns = caller->time_ns } };
	}

	const struct tgpi_call_node *node = &chooser->analysis->nodes[index];

	return (struct tree_row){ node->function, .flags = node->flags, .times = node->times };
}

static struct level level_of(uint32_t first, uint32_t count, uint32_t parent_row, uint32_t depth)
{
	return (struct level){ first,
			       first + count,
			       { TGPI_NO_INDEX, .parent = parent_row, .depth = depth } };
}

/* The row of @index is the last one so far. */
static struct level level_under(struct chooser *chooser, uint32_t index, uint32_t depth)
{
	uint32_t row = (uint32_t)chooser->chosen.count - 1;

	if (!chooser->shape->is_bottom_up)
		return level_of(chooser->analysis->nodes[index].first_child,
				chooser->analysis->nodes[index].child_count, row, depth);
	view_require(tgpi_bottom_up_expand(&chooser->callers, index));
	return level_of(chooser->callers.nodes[index].first_child,
			chooser->callers.nodes[index].child_count, row, depth);
}

static void add_row(struct chooser *chooser, struct tree_row row)
{
	struct tree_rows *chosen = &chooser->chosen;

	if (chosen->count == chooser->capacity) {
		chooser->capacity = 2 * chooser->capacity + 64;
		chosen->rows =
			allocated(reallocarray(chosen->rows, chooser->capacity, sizeof(row)));
	}
	chosen->rows[chosen->count++] = row;
}

/* The stages before main() are few, and how little they took is an answer too. */
static bool is_always_shown(const struct chooser *chooser, const struct tree_row *row)
{
	return chooser->shape->threshold < 0 && !chooser->shape->is_bottom_up && row->depth == 0 &&
	       chooser->analysis->functions[row->function].kind == TGPI_SITE_LOADER;
}

static void take_next(struct chooser *chooser, uint32_t *depth_count, double least_ns)
{
	struct level *level = &chooser->levels[*depth_count - 1];
	uint32_t index = level->next++;
	struct tree_row row = row_of(chooser, index);

	row.parent = level->hidden.parent;
	row.depth = level->hidden.depth;
	if ((double)row.times.total_ns < least_ns && !is_always_shown(chooser, &row)) {
		level->hidden.hidden_count++;
		level->hidden.times.calls += row.times.calls;
		level->hidden.times.total_ns += row.times.total_ns;
		return;
	}
	add_row(chooser, row);
	level[1] = level_under(chooser, index, *depth_count);
	if (*depth_count == chooser->level_limit || (double)row.times.total_ns < least_ns)
		chooser->chosen.rows[chooser->chosen.count - 1].is_cut =
			level[1].next < level[1].end;
	else
		++*depth_count;
}

/* Return: false, as soon as the rows do not fit in @room. */
static bool choose(struct chooser *chooser, double threshold, size_t room)
{
	double least_ns = (double)chooser->chosen.whole_ns * threshold / 100;

	chooser->chosen.count = 0;
	chooser->chosen.threshold = threshold;
	chooser->levels[0] = level_of(0, chooser->root_count, TGPI_NO_INDEX, 0);
	for (uint32_t depth_count = 1; depth_count && chooser->chosen.count <= room;) {
		const struct level *level = &chooser->levels[depth_count - 1];

		if (level->next < level->end) {
			take_next(chooser, &depth_count, least_ns);
			continue;
		}
		if (level->hidden.hidden_count)
			add_row(chooser, level->hidden);
		depth_count--;
	}
	return chooser->chosen.count <= room;
}

/* From coarse to fine, so that little of a bottom-up tree is grown in vain. */
static double find_threshold(struct chooser *chooser)
{
	static const double steps[] = { 10, 5, 3, 2, 1, 0.5, 0.2, 0.1, 0.01, 0 };
	size_t i = 0;

	while (i + 1 < TGPI_LENGTH(steps) && choose(chooser, steps[i + 1], chooser->shape->room))
		i++;
	return steps[i];
}

/* Long chains of callers would otherwise crowd out the functions that they lead to. */
static double fit(struct chooser *chooser)
{
	const struct tgpi_analysis_options *options = &chooser->analysis->options;
	double threshold = find_threshold(chooser);

	if (threshold <= FINE_THRESHOLD || !chooser->shape->is_bottom_up || chooser->level_limit ||
	    options->stop_at)
		return threshold;
	chooser->level_limit = SHORT_BOTTOM_UP_LEVELS + (options->roots != TGPI_ROOTS_NONE);
	return find_threshold(chooser);
}

struct tree_rows tree_rows_choose(const struct tgpi_analysis *analysis,
				  const struct tree_shape *shape)
{
	struct chooser chooser = { .analysis = analysis,
				   .shape = shape,
				   .level_limit = shape->levels };
	uint32_t deepest =
		analysis->node_count ? analysis->nodes[analysis->node_count - 1].depth : 0;

	/* One level for a leaf's children, and one for a scope that is listed under itself. */
	chooser.levels = allocated(calloc((size_t)deepest + 3, sizeof(*chooser.levels)));
	if (shape->is_bottom_up)
		view_require(tgpi_bottom_up_start(analysis, &chooser.callers));
	chooser.root_count =
		shape->is_bottom_up ? chooser.callers.root_count : analysis->root_count;
	for (uint32_t i = 0; i < chooser.root_count; i++)
		chooser.chosen.whole_ns += row_of(&chooser, i).times.total_ns;
	choose(&chooser, shape->threshold < 0 ? fit(&chooser) : shape->threshold, SIZE_MAX);
	tgpi_bottom_up_free(&chooser.callers);
	free(chooser.levels);
	return chooser.chosen;
}
