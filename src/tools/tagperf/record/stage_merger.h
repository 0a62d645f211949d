/* What the steps of stages_add() share. */
#ifndef TAGPERF_RECORD_STAGE_MERGER_H
#define TAGPERF_RECORD_STAGE_MERGER_H

#include "tools/tagperf/record/stages.h"

/* What is known of a node that was traced. */
struct placement {
	uint32_t home; /* only for a root: the stage of its last call; TGPI_NO_INDEX for none */
	bool is_on_timeline;
	uint32_t copy; /* stands for its calls in copy_stage, which is not its root's home */
	uint32_t copy_stage;
};

/* The new nodes are the stages but for dlopen, then the traced ones, then the rest. */
struct merger {
	struct tgpi_trace *trace;
	struct tgpi_trace old; /* its nodes go at add_traced_nodes(), and its calls as they merge */
	struct tgpi_pool *scratch;
	const struct stage *stages;
	size_t stage_count;
	uint32_t *node_of_stage;
	uint32_t first_traced;
	size_t main_call_count;
	size_t staged_call_count;
	uint32_t *stage_of_call;
	struct placement *placements; /* by old node; most are never touched */
	uint32_t *roots;	      /* the old nodes that have no parent, in order */
	size_t root_count;
};

uint32_t stage_add_node(struct tgpi_trace *trace, uint32_t parent, uint32_t site);

/* Self times may wrap below zero on the way: stage_settle_times() sees to that. */
void stage_count_call(struct tgpi_trace *trace, const struct tgpi_trace_call *call);

void stage_uncount_call(struct tgpi_trace *trace, const struct tgpi_trace_call *call);

struct tgpi_trace_call stage_as_call(const struct stage *stage, uint32_t node);

uint32_t stage_add_own_node(struct tgpi_trace *trace, const struct stage *stage, uint32_t parent);

/* The two clocks, and the timeline's rounding, can differ by a little. */
void stage_settle_times(struct tgpi_trace *trace);

/* Return: the node of the innermost of the first @count stages that is under way at @ns. */
uint32_t stage_at(const struct merger *self, size_t count, uint64_t ns);

/* A call can start a microsecond into its stage, so it is placed by an instant well inside it. */
uint64_t stage_inside_ns(const struct tgpi_trace_call *call);

/* Nested calls belong with their root's. Return: how many calls lie in a stage. */
size_t stage_place_calls(struct merger *self);

/* Nodes are in the order of their first calls, which places the roots that the timeline lacks. */
void stage_place_roots(struct merger *self);

/*
 * A root that the timeline lacks ran in some object's constructors, but in whose is unknown.
 * Return: the shortest stage that could hold one, if they would count twice; or else UINT64_MAX.
 */
uint64_t stage_shortest_doubtful_ns(const struct merger *self);

void stage_merge_main_calls(struct merger *self);

#endif
