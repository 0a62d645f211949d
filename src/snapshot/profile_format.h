/* The constants of tagperf-profile(5). They are frozen; only section types are added. */
#ifndef TGPI_SNAPSHOT_PROFILE_FORMAT_H
#define TGPI_SNAPSHOT_PROFILE_FORMAT_H

#define TGPI_PROFILE_MAGIC "\x89TGPROF\n"
#define TGPI_PROFILE_END "\x89TGPEND\n"
#define TGPI_PROFILE_VERSION 1
#define TGPI_PROFILE_MAX_LOSSES 256

enum {
	TGPI_PROFILE_MARK_SIZE = 8, /* of the magic, and of the end marker */
	TGPI_PROFILE_CRC_SIZE = 4,
	TGPI_PROFILE_OFFSET_SIZE = 8,

	TGPI_PROFILE_VERSION_AT = 8,
	TGPI_PROFILE_COUNT_AT = 12,
	TGPI_PROFILE_SIZE_AT = 16,
	TGPI_PROFILE_HEAD_SIZE = 28,
};

/* A section's tag is twice its type, plus this if a reader must not skip it. */
#define TGPI_SECTION_REQUIRED 1u

/* A section refers only to those of a lower type. */
enum tgpi_section_type {
	TGPI_SECTION_PROCESS = 1,
	TGPI_SECTION_ENTRIES = 2,
	TGPI_SECTION_HISTOGRAMS = 3,
	TGPI_SECTION_NODES = 4,
	TGPI_SECTION_THREADS = 5,
	TGPI_SECTION_MILESTONES = 6,
	TGPI_SECTION_LOSSES = 7,
	TGPI_SECTION_TRACE = 8, /* this and the following make up the trace */
	TGPI_SECTION_MODULES = 9,
	TGPI_SECTION_SITES = 10,
	TGPI_SECTION_TRACE_THREADS = 11,
	TGPI_SECTION_TRACE_NODES = 12,
	TGPI_SECTION_TIMELINE = 13,
	TGPI_SECTION_LINES = 14,
	TGPI_SECTION_COMPILER = 15, /* this and the following make up its compiler events */
	TGPI_SECTION_PHASE_NAMES = 16,
	TGPI_SECTION_SOURCES = 17,
	TGPI_SECTION_COMPILATIONS = 18,
	TGPI_SECTION_PHASES = 19,
	TGPI_SECTION_INLINING_TEXTS = 20,
	TGPI_SECTION_INLININGS = 21,
	TGPI_SECTION_TYPES,
};

#define TGPI_STRING_TRUNCATED 0x1u
#define TGPI_NODE_UNPLACED 0x1u
#define TGPI_NODE_LABELLED 0x2u
#define TGPI_THREAD_MAIN 0x1u
#define TGPI_TRACE_HAS_TIMELINE 0x1u
#define TGPI_TRACE_WAS_FULL 0x2u
#define TGPI_INLINING_AMBIGUOUS 0x1u

/* The low bits of a row's first number say which of its other numbers are present. */
#define TGPI_ROW_HAS_FLAGS 0x1u
#define TGPI_ROW_HAS_SELF 0x2u
#define TGPI_ROW_HAS_MAX 0x4u
#define TGPI_NODE_ROW_BITS 3
#define TGPI_CALL_ROW_BITS 1

#endif
