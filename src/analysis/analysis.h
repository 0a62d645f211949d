/*
 * One run of a recording as a table of functions and one call tree, merged over its processes and
 * threads. Every total is a sum of self times, so whatever is made of this adds up alike.
 */
#ifndef TGPI_ANALYSIS_ANALYSIS_H
#define TGPI_ANALYSIS_ANALYSIS_H

#include "analysis/filter.h"
#include "analysis/recording.h"

enum tgpi_roots {
	TGPI_ROOTS_NONE,
	TGPI_ROOTS_THREAD, /* a root for each thread of each process */
	TGPI_ROOTS_SCOPE,  /* each scope or phase is a root, and holds no other */
};

/* Zeroed options give the first run, without the hooks' cost, by function, with every path. */
struct tgpi_analysis_options {
	uint32_t run; /* from 0 */
	bool keeps_overhead;
	bool by_code; /* an inlined call is part of the function that holds it */
	/*
	 * A call of a function that is already on the path joins that node, with all that it calls.
	 * Only a scope is folded across a scope. The functions' figures do not depend on this.
	 */
	bool folds_recursion;
	bool omits_tree; /* the functions alone, which is quicker */
	enum tgpi_roots roots;
	/*
	 * The time of what is hidden goes to the self time of the nearest caller that is shown. A
	 * node holds many calls, so -t hides only those nodes whose longest call is too short.
	 */
	struct tgpi_filter filter;
	/* Patterns, or NULL. They apply to what the filter leaves. */
	const char *start_at; /* its outermost calls are the roots */
	const char *stop_at;  /* its calls are leaves, and the only tops of a bottom-up tree */
};

struct tgpi_call_times {
	uint64_t calls;
	uint64_t recursive_calls; /* those of calls that lie within another of them */
	uint64_t total_ns;	  /* no time is in it twice */
	uint64_t self_ns;
	uint64_t max_ns; /* the hooks' cost comes out of it in the same share as of the total */
};

/* The kind of a root that stands for a thread, or for what lies outside every scope. */
#define TGPI_SITE_GROUP ((enum tgpi_site_kind)0)

/* With the TGPI_CALL_ flags of trace.h. */
#define TGPI_CALL_INLINED 0x100u

/* Whatever can be called: a scope and a stage of the loader too. The texts are not escaped. */
struct tgpi_function {
	enum tgpi_site_kind kind; /* never TGPI_SITE_INLINED: all copies are one function */
	const char *name;
	const char *label; /* "" if there is none, and so for the next two */
	const char *file;
	const char *module;
	uint32_t line;
	uint64_t address;  /* 0 if there is a file to tell namesakes apart by */
	const char *title; /* the name and label, and what sets it apart: "init (lexer.c:12)" */

	bool is_shown;	/* the options leave some of it; never so for a group */
	uint32_t flags; /* those of any of its calls */
	uint64_t inlined_calls;
	struct tgpi_call_times times;
};

struct tgpi_call_node {
	uint32_t function;
	uint32_t parent; /* TGPI_NO_INDEX for a root */
	uint32_t first_child;
	uint32_t child_count;
	uint32_t depth; /* 0 for a root */
	uint32_t flags; /* inlined and unplaced calls have nodes of their own */
	struct tgpi_call_times times;
};

/* It points into the recording, which must outlast it. */
struct tgpi_analysis {
	const struct tgpi_recording *recording;
	struct tgpi_analysis_options options;
	size_t process_count; /* those of the run */
	struct tgpi_snapshot *const *processes;

	uint32_t function_count;
	struct tgpi_function *functions;

	/*
	 * Level by level: the roots come first, and a node's children lie together, largest first.
	 * But the loader's nodes lead, and then main(); and threads keep their order.
	 */
	uint32_t node_count;
	uint32_t root_count;
	struct tgpi_call_node *nodes;

	uint64_t total_ns;     /* of the roots, which is that of all self times */
	uint64_t outside_ns;   /* what the options hide with no caller to charge */
	uint64_t charged_ns;   /* what the filter hides, and has charged to callers */
	uint64_t traced_calls; /* of functions, whether or not they are shown */
	uint64_t overhead_ns;  /* what their hooks took, whether or not it was taken out */
	uint64_t removed_ns;   /* how much of that was, since a self time stops at 0 */
	uint64_t upkeep_ns;    /* the tracer's first uses and flushes, which no self time holds */

	struct tgpi_pool pool;		/* this and the rest are private */
	struct tgpi_function_map *maps; /* by process */
	uint8_t *matches;		/* by function */
};

/* Return: 0, -ENOENT (no such run) or -ENOMEM. On failure there is nothing to free. */
int tgpi_analyse(const struct tgpi_recording *recording,
		 const struct tgpi_analysis_options *options, struct tgpi_analysis *analysis);
void tgpi_analysis_free(struct tgpi_analysis *analysis);

/* Depth first, from node 0. Return: the node after @node, or TGPI_NO_INDEX. */
uint32_t tgpi_analysis_next(const struct tgpi_analysis *analysis, uint32_t node,
			    bool skips_children);

/* Return: the mean of the outermost calls. */
uint64_t tgpi_average_ns(const struct tgpi_call_times *times);

/* Return: "function", "scope", "loader", "phase" or "group". */
const char *tgpi_site_kind_name(enum tgpi_site_kind kind);

#endif
