/*
 * The detail behind a snapshot: each thread's call tree, traced functions included, and the
 * timeline. It is flat arrays that refer to each other by index, since there can be millions.
 * Times are as measured, with the hooks' cost still in them, and count from the snapshot's start.
 */
#ifndef TGPI_SNAPSHOT_TRACE_H
#define TGPI_SNAPSHOT_TRACE_H

#include <tagperf/snapshot.h>

#define TGPI_NO_INDEX UINT32_MAX

/* These numbers are part of the profile format. */
enum tgpi_site_kind {
	TGPI_SITE_SCOPE = 1,
	TGPI_SITE_FUNCTION = 2,
	TGPI_SITE_INLINED = 3, /* a function whose code lies in its holder */
	TGPI_SITE_LOADER = 4,  /* the dynamic loader's work, and the stages of a process */
	TGPI_SITE_PHASE = 5,   /* a compiler's */
};

/* The names of the loader's stages up to main(), and the prefix of those that are our own work. */
#define TGPI_STAGE_EXEC "exec"
#define TGPI_STAGE_LOADING "loading"
#define TGPI_STAGE_RELOCATION "relocation"
#define TGPI_STAGE_CONSTRUCTORS "constructors"
#define TGPI_OWN_STAGE "tagperf: "
#define TGPI_STAGE_AUDIT TGPI_OWN_STAGE "audit"

/* A program or shared object. */
struct tgpi_module {
	const char *path;
	const char *build_id; /* in hexadecimal; "" if it has none */
};

/* A place in the source. */
struct tgpi_position {
	const char *function;
	const char *file; /* "" if it is unknown */
	uint32_t line;
};

/* What a node calls. Each inlined copy of a function is a site of its own. */
struct tgpi_site {
	enum tgpi_site_kind kind;
	const char *name;  /* "" for a function that has not been looked up */
	const char *label; /* "" if there is none */
	const char *file;  /* where it is defined; "" if that is unknown */
	uint32_t line;
	uint32_t module;	   /* TGPI_NO_INDEX for all but functions */
	uint64_t function_address; /* as in the module's file; under -pg, 0 until it is named */
	uint64_t hook_address;	   /* the same, of the instruction after the call of the hook */
	/* The calls that inlining removed, innermost first. The last is in the holder. */
	size_t inlined_count;
	const struct tgpi_position *inlined_at;
	/* Instead of function_address, if that is another module's; else 0. Only for naming. */
	uint64_t home_address;
	uint32_t home_module;
};

struct tgpi_trace_thread {
	int32_t tid;	  /* 0 if it stands for several threads */
	const char *name; /* "" if it is unknown */
	bool is_main;
};

/* These numbers are part of the profile format. */
#define TGPI_CALL_OPEN 0x1u	 /* a call had not ended, and is timed up to the sample */
#define TGPI_CALL_ABANDONED 0x2u /* a call's end was skipped, as by longjmp() */
#define TGPI_CALL_UNPLACED 0x4u	 /* a root for all callers, because the tree was full */
#define TGPI_CALL_PARTIAL 0x8u	 /* a posted phase, without what ran inside: those are siblings */

/* All calls of one site by one path, on one thread. */
struct tgpi_trace_node {
	uint32_t parent; /* an earlier node of the same thread; TGPI_NO_INDEX for a root */
	uint32_t site;
	uint32_t thread;
	uint32_t flags;
	uint64_t calls;
	uint64_t total_ns;
	uint64_t self_ns; /* without the children, and without the tracer's first uses */
	uint64_t max_ns;
};

/* One call on the timeline. */
struct tgpi_trace_call {
	uint64_t start_ns;
	uint64_t duration_ns;
	uint64_t overhead_ns; /* how much of that the tracer took */
	uint32_t node;
	uint32_t flags;
};

/* A walk over the calls up to @end would wait for each one's node. Fetch that of a later call. */
static inline void tgpi_prefetch_node(const struct tgpi_trace_node *nodes,
				      const struct tgpi_trace_call *call,
				      const struct tgpi_trace_call *end)
{
	const int ahead = 32;

	if (end - call > ahead)
		__builtin_prefetch(&nodes[call[ahead].node]);
}

struct tgpi_trace_line {
	uint64_t time_ns;
	int32_t tid;
	int32_t level;
	const char *tags; /* "gc,heap" */
	const char *text;
};

/* Every index is in range. All of it lies in the snapshot's pool. */
struct tgpi_trace {
	size_t module_count;
	struct tgpi_module *modules;
	size_t site_count;
	struct tgpi_site *sites;
	size_t thread_count; /* the main thread first */
	struct tgpi_trace_thread *threads;
	size_t node_count;
	struct tgpi_trace_node *nodes;
	size_t call_count; /* by thread, then by start; a caller comes before what it calls */
	struct tgpi_trace_call *calls;
	size_t node_room; /* how many the two arrays can hold, or 0 if that is not known */
	size_t call_room;
	size_t line_count; /* by time */
	struct tgpi_trace_line *lines;

	struct tgpi_compiler_events *compiler; /* NULL if there are none */

	bool has_timeline;
	uint64_t shortest_call_ns; /* the timeline lacks the calls that took less */
	bool timeline_was_full;	   /* that is why, and not a filter */

	/* What the hooks add to each traced call: to its own self time, and to its caller's. */
	uint32_t inner_overhead_ps;
	uint32_t outer_overhead_ps;

	/* When the main thread opened the region, or 0. A profile has this as a node instead. */
	uint64_t opening_start_ns;
	uint64_t opening_end_ns;

	const char *filters; /* those of the recording, as options; "" if there were none */
	uint32_t run;	     /* from 0, in a profile of several runs */
	int32_t parent_pid;  /* 0 if it is unknown */
	int32_t wait_status; /* as waitpid() gives it; -1 if it is unknown */
};

#endif
