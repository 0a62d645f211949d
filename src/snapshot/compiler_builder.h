/*
 * From records that refer to each other by the user's ids, in any order, to the model of compiler
 * events. A faulty record becomes a problem that names it, and the rest still loads. Texts are
 * copied, and NULL counts as "". A want of memory is remembered, and finishing reports it.
 */
#ifndef TGPI_SNAPSHOT_COMPILER_BUILDER_H
#define TGPI_SNAPSHOT_COMPILER_BUILDER_H

#include "base/compiler.h"
#include "snapshot/compiler_events.h"
#include "snapshot/model.h"

#define TGPI_NO_SOURCE UINT64_C(0)
#define TGPI_NO_INLINING INT64_C(-1)
#define TGPI_MAX_COMPILER_PROBLEMS 20 /* that keep their text */

/* A compilation exists from its first mention. */
struct tgpi_compilation_key {
	uint64_t id;
	uint64_t space; /* tells apart compilers whose ids may be the same; any number */
};

struct tgpi_compilation_record {
	struct tgpi_compilation_key key;
	const char *name; /* "": that of its source, or else the caller in its root */
	const char *compiler;
	uint64_t source; /* an id, or TGPI_NO_SOURCE */
};

struct tgpi_phase_record {
	struct tgpi_compilation_key compilation;
	const char *name;
	uint64_t start_ns;
	uint64_t duration_ns;
	int32_t tid;
	uint32_t level;
};

struct tgpi_inlining_record {
	struct tgpi_compilation_key compilation;
	int64_t id;	    /* from 0; ignored for a refusal */
	int64_t parent;	    /* an id, or TGPI_NO_INLINING for the root */
	uint64_t source;    /* the callee's: an id, or TGPI_NO_SOURCE */
	const char *caller; /* "": the parent's callee, or the compilation's name */
	const char *callee; /* "": the name of its source */
	const char *reason;
	int64_t position; /* negative if it is unknown */
	bool succeeded;
	bool parent_is_ambiguous;
};

struct tgpi_compiler_builder;

/* The model will lie in @pool. Return: NULL for want of memory. */
struct tgpi_compiler_builder *tgpi_compiler_builder_new(struct tgpi_pool *pool);

/* Equal sources become one, whatever their ids. An id may be repeated with an equal source. */
void tgpi_compiler_add_source(struct tgpi_compiler_builder *self, uint64_t id,
			      const struct tgpi_function_source *source);

/* If its key is repeated, the first record holds. */
void tgpi_compiler_add_compilation(struct tgpi_compiler_builder *self,
				   const struct tgpi_compilation_record *record);

void tgpi_compiler_add_phase(struct tgpi_compiler_builder *self,
			     const struct tgpi_phase_record *record);

/*
 * One with a repeated id, an unknown parent or a cycle is left out, with all that goes into it.
 * A position outside the caller's source becomes TGPI_NO_POSITION.
 */
void tgpi_compiler_add_inlining(struct tgpi_compiler_builder *self,
				const struct tgpi_inlining_record *record);

/* A problem that the caller found. Like a name, it is escaped by whoever prints it. */
void tgpi_compiler_add_problem(struct tgpi_compiler_builder *self, const char *format, ...)
	TGPI_PRINTF(2, 3);

/* Frees @self. *@out is NULL if nothing was added. Return: 0 or -ENOMEM. */
int tgpi_compiler_builder_finish(struct tgpi_compiler_builder *self,
				 struct tgpi_compiler_events **out);

/* Return: how many positions the text of @source takes. */
uint64_t tgpi_source_units(const struct tgpi_function_source *source);

/* A function that the language supplies has no text, and makes its calls at its start. */
static inline bool tgpi_source_holds(int64_t start, uint64_t units, int64_t position)
{
	return position == start || (position > start && (uint64_t)(position - start) < units);
}

#endif
