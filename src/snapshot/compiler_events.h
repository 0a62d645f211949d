/*
 * What compilers did, whether they posted it here or it comes from V8's or the JDK's output.
 * Records refer to each other by index, or by TGPI_NO_INDEX. A text that is unknown is "".
 */
#ifndef TGPI_SNAPSHOT_COMPILER_EVENTS_H
#define TGPI_SNAPSHOT_COMPILER_EVENTS_H

#include "snapshot/trace.h"

#define TGPI_NO_POSITION INT64_C(-1)

/* What a position counts. These numbers are part of the profile format. */
enum tgpi_position_unit {
	TGPI_POSITION_BYTES = 0,
	TGPI_POSITION_UTF16 = 1,
};

/* One function's text, cut out of its script. */
struct tgpi_function_source {
	const char *name;
	const char *script;
	const char *text; /* UTF-8, as far as the user's is */
	size_t length;
	int64_t start; /* the position of the text in its script */
	uint32_t line; /* of the start, from 1; 0 if it is unknown, and so for the column */
	uint32_t column;
	enum tgpi_position_unit unit;
};

struct tgpi_compilation {
	uint64_t id; /* the user's, unique within one compiler */
	const char *name;
	const char *compiler;
	uint32_t source;
	uint32_t first_inlining; /* its decisions lie together */
	uint32_t inlining_count;
};

struct tgpi_phase_event {
	uint64_t start_ns;
	uint64_t duration_ns;
	uint32_t name; /* of phase_names */
	uint32_t compilation;
	int32_t tid;
	uint32_t level; /* of nesting, as the compiler gave it */
};

/* One decision. */
struct tgpi_inlining {
	int64_t id;	 /* unique within the compilation; -1 for a refusal */
	uint32_t parent; /* the earlier one that it goes into; TGPI_NO_INDEX for the root */
	uint32_t source; /* the callee's */
	const char *caller;
	const char *callee;
	const char *reason;
	int64_t position; /* of the call, in the caller's script; without a source, as it was given
			   */
	bool succeeded;
	bool parent_is_ambiguous; /* the input allows others too */
};

/* Every index is in range. All of it lies in the snapshot's pool. */
struct tgpi_compiler_events {
	size_t phase_name_count;
	const char **phase_names;
	size_t source_count;
	struct tgpi_function_source *sources;
	size_t compilation_count; /* in order of appearance */
	struct tgpi_compilation *compilations;
	size_t phase_count; /* by start */
	struct tgpi_phase_event *phases;
	size_t inlining_count;
	struct tgpi_inlining *inlinings;

	/* What was wrong with the input: the first few, each naming its record, and how many. */
	size_t problem_count;
	const char **problems;
	uint64_t problem_total;
};

#endif
