/*
 * The tree as whole stacks. Their size is the square of its depth, so below a certain depth one
 * frame stands for all callers. No self time or count of calls changes by that.
 */
#ifndef TGPI_INTERCHANGE_STACKS_H
#define TGPI_INTERCHANGE_STACKS_H

#include "analysis/notes.h"

struct tgpi_frame {
	uint32_t function; /* the analysis's function_count for the frame that stands for others */
	bool is_inlined;   /* into the frame before it */
};

struct tgpi_stack {
	const struct tgpi_frame *frames; /* the root first */
	uint32_t length;
	uint64_t calls;
	uint64_t self_ns;
};

struct tgpi_stacks {
	const struct tgpi_analysis *analysis;
	uint32_t tree_depth;
	uint32_t max_depth; /* a stack has at most two frames more */
	const char **names; /* by a frame's function: UTF-8, with no control character */
	struct tgpi_pool pool;
};

/* Return: 0, or -errno to end the walk. */
typedef int tgpi_stack_taker(void *context, const struct tgpi_stack *stack);

/* Whether no stack is cut at the depth that is chosen by default. */
bool tgpi_stacks_fit(const struct tgpi_analysis *analysis);

/* A @max_depth of 0 chooses one. Return: 0 or -ENOMEM. Free the pool in either case. */
int tgpi_stacks_start(struct tgpi_stacks *stacks, const struct tgpi_analysis *analysis,
		      uint32_t max_depth);

/* Return: 0, -ENOMEM or what @take returns. */
int tgpi_stacks_walk(struct tgpi_stacks *stacks, tgpi_stack_taker *take, void *context);

/* Those of the analysis, and where the stacks were cut. */
void tgpi_stacks_notes(const struct tgpi_stacks *stacks, tgpi_note_taker *take, void *context);

#endif
