/* What the builder has gathered, before the ids are resolved. */
#ifndef TGPI_SNAPSHOT_COMPILER_DRAFT_H
#define TGPI_SNAPSHOT_COMPILER_DRAFT_H

#include "snapshot/array.h"
#include "snapshot/compiler_builder.h"
#include "snapshot/map.h"

struct tgpi_draft_compilation {
	struct tgpi_compilation model;
	uint64_t source_id;
	bool has_record;
};

enum tgpi_draft_state {
	TGPI_DRAFT_NEW,
	TGPI_DRAFT_WAITING, /* for its parent to be placed */
	TGPI_DRAFT_PLACED,
	TGPI_DRAFT_LEFT_OUT,
};

struct tgpi_draft_inlining {
	struct tgpi_inlining model; /* its parent is an index of drafts */
	int64_t parent_id;
	uint64_t source_id;
	uint32_t compilation;
	uint32_t rank;	 /* within the compilation, once it is placed */
	uint32_t waiter; /* the child that waits for it */
	enum tgpi_draft_state state;
};

struct tgpi_compiler_builder {
	struct tgpi_pool *pool;
	bool failed;
	uint64_t problem_total;
	const char *problems[TGPI_MAX_COMPILER_PROBLEMS];

	struct tgpi_array phase_names, sources, compilations, phases, inlinings;
	struct tgpi_array source_sizes; /* uint64_t, in each source's own unit */

	struct tgpi_map texts;
	/* These give an index plus 1. */
	struct tgpi_map phase_name_by_text, source_by_content, source_by_id, compilation_by_key,
		inlining_by_id;
};

/* Return: @count zeroed items in the pool, or NULL once the builder has failed. */
static inline void *tgpi_draft_room(struct tgpi_compiler_builder *self, size_t count, size_t size)
{
	void *items = self->failed ? NULL : tgpi_pool_alloc(self->pool, count, size);

	self->failed = !items;
	return items;
}

/* Fill in the compilations and inlinings of @events, which has its sources. */
void tgpi_draft_resolve(struct tgpi_compiler_builder *self, struct tgpi_compiler_events *events);

/* Add the problem "compilation 1: inlining 2 (f) @fault". */
void tgpi_draft_blame(struct tgpi_compiler_builder *self, const struct tgpi_draft_inlining *draft,
		      const char *format, ...) TGPI_PRINTF(3, 4);

#endif
