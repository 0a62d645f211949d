/*
 * The layout of a region: a header, the level bytes, the mailbox, then records up to header.used.
 * Integers are in the writer's byte order. Records are only appended and never move; a reader
 * skips types that it does not know. It is frozen, and tagperf-region(5) describes it.
 */
#ifndef TGPI_BASE_FORMAT_H
#define TGPI_BASE_FORMAT_H

#include <stdint.h>

#define TGPI_REGION_NAME "tagperf"
#define TGPI_REGION_MAGIC UINT64_C(0x1a66726570676174) /* "tagperf\x1a" when little-endian */
#define TGPI_REGION_VERSION 1

/* Every record starts on, and is a multiple of, this many bytes. */
#define TGPI_RECORD_ALIGN 64

#define TGPI_MAX_REGION_SIZE ((size_t)1 << 30)
#define TGPI_MAX_TAGSETS 16384
#define TGPI_MAX_ENTRIES 131072
#define TGPI_MAX_LABELS 65536
#define TGPI_MAX_NAME 255
#define TGPI_MAX_LABEL 255
#define TGPI_MAX_DESCRIPTION 1023
#define TGPI_MAX_STRING 4095
#define TGPI_MAX_DEPTH 32768
#define TGPI_MAX_THREADS 16384

/* Indexes of header.losses. */
enum tgpi_loss {
	TGPI_LOSS_REJECTED_NAMES,
	TGPI_LOSS_UPDATES,
	TGPI_LOSS_LABELS,
	TGPI_LOSS_MILESTONES,
	TGPI_LOSS_LOG_LINES,
	TGPI_LOSS_UNSHARED_RECORDS,
	TGPI_LOSS_HISTOGRAM_CALLS,
	TGPI_LOSS_INTERRUPTING_CALLS,
	TGPI_LOSS_TRACED_CALLS,
	TGPI_LOSS_JOURNAL_LINES,
	TGPI_LOSS_COMPILER_EVENTS,
	TGPI_LOSS_KINDS,
};

#define TGPI_REGION_KEPT 0x1u	    /* -Xperf:keep */
#define TGPI_REGION_FOUND_DEAD 0x2u /* by a later writer, at the file's time of modification */
#define TGPI_REGION_MOVED 0x4u	    /* the writer goes on in another file */

#define TGPI_BOOT_ID_SIZE 16

/* A named file is "<pid>-<random>". Until it is complete, this comes before that. */
#define TGPI_DRAFT_PREFIX ".tagperf-"

/* The writer is alive while it holds an OFD write lock on the file's first byte. */
struct tgpi_region_header {
	uint64_t magic; /* stored last, with release */
	uint32_t version;
	int32_t pid;   /* in the writer's own namespace */
	uint64_t used; /* stored with release once the records below it are whole */
	uint32_t records_offset;
	uint32_t levels_offset; /* a byte per tag set; 0 sends its log sites into the library */
	uint32_t levels_size;
	uint32_t tick_source;
	uint64_t anchor_ticks;
	uint64_t anchor_raw_ns;
	uint64_t start_ticks; /* when the library started, or the fork */
	int64_t start_unix_ns;
	uint64_t exit_ticks;   /* 0 until exit() */
	int32_t sharing_error; /* the errno that keeps later records private, or 0 */
	uint32_t mailbox_offset;
	uint32_t flags;
	/* These let a named file be read once its writer, or its machine, is gone. */
	int32_t parent_pid;
	double tick_length_ns;	  /* the writer's latest estimate */
	uint64_t last_seen_ticks; /* the writer is known to have run until then */
	char boot_id[TGPI_BOOT_ID_SIZE];
	uint64_t losses[16];
};

#define TGPI_MAX_REQUEST 2048
#define TGPI_REPLY_LOST UINT32_MAX

/* The text follows it in the ring, with no NUL and no padding. */
struct tgpi_request_head {
	uint64_t duration_ns; /* 0 if the change is to stay */
	uint32_t length;
	uint32_t reserved;
};

/*
 * Requests for the log configuration. Positions count bytes, and wrap around the ring.
 * A client holds an OFD write lock on the file's second byte. It adds a request, raises written,
 * then zeroes the level bytes; the writer stores a level byte, then looks at written. All four
 * are sequentially consistent, so one side or the other leaves the byte at zero.
 */
struct tgpi_mailbox {
	uint64_t written;
	uint64_t abandoned; /* no client waits for the requests up to here */
	uint64_t answered;  /* stored with release, after the reply to the request that ends here */
	int32_t status;	    /* 0 or -errno */
	uint32_t reply_offset;
	uint32_t reply_length; /* TGPI_REPLY_LOST if there was no room */
	uint32_t reserved[7];
	char ring[4096 - 64];
};

enum tgpi_record_type {
	TGPI_RECORD_UNUSED = 0,
	TGPI_RECORD_ENTRY = 1,
	TGPI_RECORD_DESCRIPTION = 2,
	TGPI_RECORD_STRING = 3,
	TGPI_RECORD_SHARD = 4,
	TGPI_RECORD_LABEL = 5,
	TGPI_RECORD_NODES = 6,
	TGPI_RECORD_STACK = 7,
	TGPI_RECORD_MILESTONE = 8,
	TGPI_RECORD_REPLY = 9,
	TGPI_RECORD_PROCESS = 10,
	TGPI_RECORD_HISTOGRAM = 12,
	TGPI_RECORD_BUCKETS = 13,
	/* These are in base/trace_format.h. */
	TGPI_RECORD_TRACE = 16,
	TGPI_RECORD_MODULE = 17,
	TGPI_RECORD_SITE = 18,
	TGPI_RECORD_CALL_NODES = 19,
	TGPI_RECORD_CALL_STACK = 20,
	TGPI_RECORD_STAGED_CALLS = 21,
	TGPI_RECORD_TIMELINE = 22,
	TGPI_RECORD_JOURNAL = 24, /* base/journal_format.h */
};

struct tgpi_record {
	uint32_t size;
	uint32_t type;
};

/* A name. Entries are numbered from 0 in the order of their records. */
struct tgpi_entry_record {
	struct tgpi_record record;
	uint32_t kind; /* enum tgp_kind */
	uint32_t slot; /* a counter's place in the shards */
	/* Atomic. A gauge's value; what no shard took of a counter; a timer's untimed calls. */
	uint64_t value;
	uint64_t abandoned; /* atomic */
	char name[];
};

/* The last one for an entry counts. */
struct tgpi_description_record {
	struct tgpi_record record;
	uint32_t entry;
	uint32_t unit; /* enum tgp_unit */
	char text[];
};

/*
 * Values that span several words have two copies and a sequence number. The writer fills copy
 * (sequence + 1) % 2 and then raises the number, so copy sequence % 2 is whole even if the writer
 * is stopped halfway. A reader tries again if the number changed while it read.
 */

/* The last one for an entry counts. A copy is a byte that says "truncated", the text and a NUL. */
struct tgpi_string_record {
	struct tgpi_record record;
	uint32_t entry;
	uint32_t copy_size;
	uint64_t sequence;
	char copies[];
};

#define TGPI_SHARD_SLOTS 1024

/* One thread's part of the counters in slots first_slot and up. */
struct tgpi_shard_record {
	struct tgpi_record record;
	uint32_t first_slot;
	uint32_t reserved;
	uint64_t values[TGPI_SHARD_SLOTS];
};

/* A timer with a label. Labels are numbered from 0 in the order of their records. */
struct tgpi_label_record {
	struct tgpi_record record;
	uint32_t entry;
	char text[];
};

/* A node's key is an entry's or a label's number, and these flags. */
#define TGPI_KEY_NUMBER 0x00ffffffu
#define TGPI_KEY_LABEL 0x01000000u
#define TGPI_KEY_RECURSIVE 0x40000000u /* an outer call of its timer covers this time already */
#define TGPI_KEY_UNPLACED 0x80000000u  /* stands for all callers, because the tree was full */

struct tgpi_node_ticks {
	uint64_t total;
	uint64_t self;
	uint64_t max;
};

/* A node of one thread's call tree. Its id is its offset divided by its size. */
struct tgpi_node {
	uint32_t key;
	uint32_t parent; /* the id of an earlier node; 0 for a root */
	uint64_t ended;	 /* calls that have ended, which is also the sequence number */
	struct tgpi_node_ticks copies[2];
};

#define TGPI_NODES_MAIN_THREAD 0x1u

struct tgpi_nodes_record {
	struct tgpi_record record;
	uint32_t count; /* stored with release */
	uint32_t flags;
	uint32_t thread; /* as in its stack's record */
	int32_t tid;	 /* the thread's last record counts; 0 once the tree has changed hands */
	uint32_t reserved[10];
	struct tgpi_node nodes[];
};

/* An open scope. */
struct tgpi_frame {
	uint64_t start_ticks; /* stored last, with release; 0 if the frame is free */
	uint64_t child_ticks; /* spent in nested scopes that have ended */
	uint32_t node;
	uint32_t node_ended; /* the node's count at the start: once that moves on, so has this call
			      */
};

/* A thread's open scopes, outermost first. */
struct tgpi_stack_record {
	struct tgpi_record record;
	uint32_t thread; /* the last record with this number counts */
	int32_t tid;	 /* 0 while no thread uses it */
	struct tgpi_frame frames[];
};

/* A timer has opted in to a histogram. */
struct tgpi_histogram_record {
	struct tgpi_record record;
	uint32_t entry;
};

#define TGPI_BUCKETS 1024

/*
 * One thread's part of a histogram: see base/buckets.h. A call gets here after its node has it.
 * It goes into counts only when the next one ends, since finding the bucket of a time that has
 * just been read would stall the writer. So while the counts add up to less than calls, a reader
 * adds the latest. The writer stores a count, then latest_ticks, then calls, each with release.
 */
struct tgpi_buckets_record {
	struct tgpi_record record;
	uint32_t entry;
	uint32_t reserved;
	double tick_length_ns; /* the writer's estimate, by which it finds buckets */
	uint64_t calls;
	uint64_t latest_ticks;
	uint64_t sum_ticks;
	uint64_t counts[TGPI_BUCKETS];
};

struct tgpi_milestone_record {
	struct tgpi_record record;
	uint64_t ticks;
	char name[];
};

struct tgpi_identity {
	char program[TGPI_MAX_NAME + 1];
	char command[TGPI_MAX_STRING + 1];
};

/* Only a named file needs one. */
struct tgpi_process_record {
	struct tgpi_record record;
	struct tgpi_identity identity;
};

/* Room for the text of the mailbox's reply. */
struct tgpi_reply_record {
	struct tgpi_record record;
	char text[];
};

_Static_assert(sizeof(struct tgpi_mailbox) % TGPI_RECORD_ALIGN == 0, "records follow it");
_Static_assert(sizeof(struct tgpi_region_header) == 256, "the header's size is fixed");
_Static_assert(sizeof(struct tgpi_node) == TGPI_RECORD_ALIGN, "a node is one cache line");
_Static_assert(sizeof(struct tgpi_nodes_record) == TGPI_RECORD_ALIGN, "nodes are aligned");

#endif
