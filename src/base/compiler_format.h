/*
 * The compiler events in the journal. A text or a source that many of them share is stored once,
 * before the first, and they refer to it by a number other than 0. No text has a NUL.
 */
#ifndef TGPI_BASE_COMPILER_FORMAT_H
#define TGPI_BASE_COMPILER_FORMAT_H

#include <stdint.h>

/* A timer under this prefix is a phase's, and its description is the phase's name. */
#define TGPI_PHASE_PREFIX "compiler.phase."

/* Of the type TGPI_JOURNAL_TEXT or TGPI_JOURNAL_SOURCE. Two threads may store the same bytes. */
struct tgpi_journal_shared {
	uint64_t number;
	char bytes[];
};

/* The bytes of a TGPI_JOURNAL_SOURCE. */
struct tgpi_journal_source {
	int64_t start;
	uint32_t name;
	uint32_t script;
	uint32_t line;
	uint32_t column;
	uint64_t flags; /* those of struct tgp_source */
	char text[];
};

/* It is repeated when its source becomes known. */
struct tgpi_journal_compilation {
	uint64_t id;
	uint32_t compiler;
	uint32_t source;
	char name[];
};

struct tgpi_journal_phase {
	uint64_t compilation;
	uint64_t start_ticks;
	uint64_t ticks;
	uint32_t compiler;
	uint32_t name;
	int32_t tid;
	uint32_t level;
};

struct tgpi_journal_inlining {
	uint64_t compilation;
	int64_t id; /* negative for a refusal */
	int64_t parent;
	int64_t position;
	uint32_t compiler;
	uint32_t caller;
	uint32_t callee;
	uint32_t reason;
	uint32_t source;
	uint32_t reserved;
};

#endif
