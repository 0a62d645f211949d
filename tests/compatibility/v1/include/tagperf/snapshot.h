/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* One sample of a process: see tgp_snapshot_take(3). Include <tagperf.h> or <tagperf/reader.h>. */
#ifndef TAGPERF_SNAPSHOT_H
#define TAGPERF_SNAPSHOT_H

#include <tagperf/common.h>

/*
 * The library allocates every struct in this file and may append members to it, which is why the
 * lists hold pointers. Enums may gain values.
 */

enum tgp_kind {
	TGP_KIND_COUNTER = 1,
	TGP_KIND_GAUGE = 2,
	TGP_KIND_STRING = 3,
	TGP_KIND_TIMER = 4,
};

enum tgp_unit {
	TGP_UNIT_NONE = 0,
	TGP_UNIT_EVENTS = 1,
	TGP_UNIT_BYTES = 2,
	TGP_UNIT_NANOSECONDS = 3,
	TGP_UNIT_HERTZ = 4,
};

enum tgp_state {
	TGP_STATE_RUNNING = 1,
	TGP_STATE_EXITED = 2,
	TGP_STATE_KILLED = 3, /* ended without exit handlers: a signal, _exit() or exec */
	TGP_STATE_SAVED = 4,  /* a copy, made while the process ran */
};

/* Calls that are still open are included, with the time that they have taken so far. */
struct tgp_times {
	uint64_t count;
	uint64_t total_ns; /* for a timer, outermost activations only */
	uint64_t self_ns;  /* without nested scopes */
	uint64_t max_ns;
	uint64_t open; /* how many of count have not ended */
};

/* The calls that took from lower_ns up to, but not including, upper_ns. This one never grows. */
struct tgp_bucket {
	uint64_t lower_ns;
	uint64_t upper_ns;
	uint64_t count;
};

/* How long a timer's calls took. Only those that have ended since it opted in are here. */
struct tgp_histogram {
	uint64_t count;
	uint64_t sum_ns;
	uint64_t p50_ns;
	uint64_t p90_ns;
	uint64_t p99_ns;
	size_t bucket_count; /* rising, and none is empty */
	const struct tgp_bucket *buckets;
};

struct tgp_entry {
	const char *name;
	const char *description; /* "" if there is none */
	enum tgp_kind kind;
	enum tgp_unit unit;
	uint64_t counter;
	int64_t gauge;
	const char *string;
	bool truncated; /* the string was cut at the limit */
	struct tgp_times times;
	uint64_t abandoned; /* calls whose end was skipped; timed until that was noticed */
	uint64_t untimed;   /* calls that are in times.count, but in none of the times */
	const struct tgp_histogram *histogram; /* NULL unless a timer has opted in */
};

/* A node of the call tree, merged over all threads. */
struct tgp_node {
	const struct tgp_entry *timer;
	const char *label;	       /* NULL if there is none */
	const struct tgp_node *parent; /* NULL for a root */
	uint32_t depth;		       /* 0 for a root */
	bool unplaced;		       /* the tree was full, so the callers are unknown */
	struct tgp_times times;
};

/* A scope that has not ended. */
struct tgp_open_call {
	const struct tgp_node *node;
	uint64_t elapsed_ns;
};

/* A live thread that has used a scope. */
struct tgp_thread {
	int32_t tid;	  /* in the process's own pid namespace */
	const char *name; /* "" if it is unknown */
	bool is_main;
	size_t call_count; /* outermost first */
	const struct tgp_open_call *const *calls;
};

struct tgp_milestone_time {
	const char *name;
	uint64_t uptime_ns;
};

/* Something that the numbers leave out. */
struct tgp_loss {
	const char *name;	 /* stable, such as "rejected_names" */
	const char *explanation; /* for people */
	uint64_t count;
};

struct tgp_snapshot {
	int32_t pid;
	enum tgp_state state;
	int64_t start_unix_ns;
	uint64_t uptime_ns;
	size_t entry_count; /* sorted by name, so a prefix comes right before what it holds */
	const struct tgp_entry *const *entries;
	size_t node_count; /* depth first: the main thread first, then in order of first call */
	const struct tgp_node *const *nodes;
	size_t milestone_count;
	const struct tgp_milestone_time *const *milestones;
	size_t loss_count;
	const struct tgp_loss *const *losses;
	size_t thread_count; /* the main thread first */
	const struct tgp_thread *const *threads;
	const char *program; /* a short name, such as "jsrun"; "" if it is unknown */
	const char *command; /* the arguments, joined by blanks; "" if they are unknown */
	int64_t unix_ns;     /* when the sample was taken */
};

#endif
