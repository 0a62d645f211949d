/*
 * The records of a process that is traced. Its trace has stacks and trees of its own, in which
 * functions and scopes stand together. So the scopes' own numbers mean the same as without it, and
 * a reader that wants only those skips all of this.
 */
#ifndef TGPI_BASE_TRACE_FORMAT_H
#define TGPI_BASE_TRACE_FORMAT_H

#include "base/format.h"

/* The tracer's own time is counted in these fractions of a tick. */
#define TGPI_COST_SCALE 256

/* The key of a node in TGPI_RECORD_CALL_NODES may be a site's number and this. */
#define TGPI_KEY_SITE 0x02000000u
#define TGPI_KEY_ABANDONED 0x04000000u /* added when the end of a call is skipped */
#define TGPI_KEY_PARTIAL 0x08000000u   /* added when a posted call had others inside it */

#define TGPI_KEEPS_TIMELINE 0x1u

/* There is one, before all the others. */
struct tgpi_trace_record {
	struct tgpi_record record;
	uint32_t flags;
	uint32_t inner_cost; /* of the hooks, in a function's self time */
	uint32_t outer_cost; /* and in its caller's */
	uint32_t reserved;
	uint64_t asked_ns; /* -Xperf:shortest */
	/* 0 until the timeline is full. It rises before any shorter call is overwritten. */
	uint64_t floor_ticks;
	/* When the main thread opened the region; 0 if another did. */
	uint64_t opening_start_ticks;
	uint64_t opening_end_ticks;
};

#define TGPI_MAX_BUILD_ID 64
#define TGPI_MAX_MODULE_PATH 4095

/* Modules, and also sites, are numbered from 0 in the order of their records. */
struct tgpi_module_record {
	struct tgpi_record record;
	uint32_t build_id_size;
	uint8_t build_id[TGPI_MAX_BUILD_ID];
	char path[];
};

/* The addresses are as in the module's file. */
struct tgpi_site_record {
	struct tgpi_record record;
	uint64_t function; /* 0 if it is unknown */
	uint64_t hook;
	uint32_t module;
	uint32_t function_module;
};

struct tgpi_call_frame {
	struct tgpi_frame frame; /* its child_ticks include the tracer's first uses */
	uint64_t spent;		 /* the thread's, at the start */
};

#define TGPI_THREAD_NAME_SIZE 16

struct tgpi_call_stack_record {
	struct tgpi_record record;
	uint32_t thread; /* the last record with this number counts */
	int32_t tid;	 /* 0 once it has changed hands */
	uint64_t spent;	 /* all the time that the tracer has taken from this thread */
	uint64_t name[TGPI_THREAD_NAME_SIZE / sizeof(uint64_t)];
	struct tgpi_call_frame frames[];
};

#define TGPI_MIN_TIMELINE_SIZE (4 << 10)
#define TGPI_MAX_TIMELINE_SIZE (256 << 20)
#define TGPI_MAX_SHORTEST_NS (3600 * UINT64_C(1000000000))

/* In a slot's node, above the id. */
#define TGPI_SLOT_ABANDONED 0x80000000u

/* A call that has ended. */
struct tgpi_call_slot {
	uint64_t ticks; /* 0 while the slot is empty or being written; stored last, with release */
	uint64_t start_ticks;
	uint64_t spent; /* by the tracer, on the calls and first uses inside this one */
	uint32_t node;
	uint32_t reserved;
};

/*
 * A thread puts its calls in a TGPI_RECORD_STAGED_CALLS, and copies them to the
 * TGPI_RECORD_TIMELINE records when that is full. Slots are in no order and are not cleared: a
 * reader leaves out repeats, and what is shorter than floor_ticks.
 */
struct tgpi_slots_record {
	struct tgpi_record record;
	uint32_t reserved[6];
	struct tgpi_call_slot slots[];
};

_Static_assert(sizeof(struct tgpi_slots_record) == sizeof(struct tgpi_call_slot),
	       "slots fill their record");

#endif
