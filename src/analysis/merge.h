/* Building the one tree, from a depth-first walk of each process. */
#ifndef TGPI_ANALYSIS_MERGE_H
#define TGPI_ANALYSIS_MERGE_H

#include "analysis/selection.h"

/* A node in order of creation. */
struct tgpi_draft {
	struct tgpi_call_node node;
	uint32_t activations; /* how many of the walk's frames are at it */
	uint32_t rank;	      /* a root that has one leads, the lowest first */
};

/* A step of the merged path, which folding makes shorter than the walk's. */
struct tgpi_step {
	uint32_t draft;
	uint32_t function;
	uint32_t floor; /* functions at earlier steps lie beyond a scope */
};

struct tgpi_merger {
	struct tgpi_analysis *analysis;
	uint32_t draft_count;
	struct tgpi_draft *drafts;
	size_t slot_mask;
	uint32_t *slots; /* a hash table of drafts, each plus 1 */
	struct tgpi_step *path;
	uint32_t *steps;       /* by function: where it was last put on the path */
	uint32_t first_thread; /* of the process in hand, counting those of earlier ones */
	struct tgpi_pool pool;
};

/* What the walk keeps for the merger, at each level. */
struct tgpi_merge_frame {
	uint32_t path_length;
	uint32_t group; /* the function of the root, or TGPI_NO_INDEX */
	uint32_t group_rank;
	uint32_t draft;
	bool has_pushed;
	struct tgpi_step replaced;
	uint32_t replaced_step;
};

/* Return: 0 or -ENOMEM. Free the merger's pool in either case. */
int tgpi_merger_start(struct tgpi_merger *merger, struct tgpi_analysis *analysis);

/* Return: the frame above the roots of @thread. */
struct tgpi_merge_frame tgpi_merger_top(const struct tgpi_merger *merger, size_t process,
					uint32_t thread);

/* @frame comes as a copy of the caller's. @calls is NULL for a node that is hidden. */
void tgpi_merger_enter(struct tgpi_merger *merger, struct tgpi_merge_frame *frame,
		       uint32_t function, uint32_t flags, const struct tgpi_call_times *calls);
void tgpi_merger_leave(struct tgpi_merger *merger, const struct tgpi_merge_frame *frame);

/* Give the analysis its nodes. Return: 0 or -ENOMEM. */
int tgpi_merger_lay_out(struct tgpi_merger *merger);

/* Add @calls, all but their total. */
static inline void tgpi_add_calls(struct tgpi_call_times *sum, const struct tgpi_call_times *calls,
				  bool are_recursive)
{
	sum->calls += calls->calls;
	sum->recursive_calls += are_recursive ? calls->calls : 0;
	sum->self_ns += calls->self_ns;
	tgpi_raise(&sum->max_ns, calls->max_ns);
}

#endif
