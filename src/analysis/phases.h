/* The statistics of compilers' phases, over the processes of one run. */
#ifndef TGPI_ANALYSIS_PHASES_H
#define TGPI_ANALYSIS_PHASES_H

#include "snapshot/compiler_events.h"
#include "snapshot/model.h"

/* All that bear one name. */
struct tgpi_phase {
	const char *name;
	uint64_t count;
	uint64_t total_ns;
	uint64_t max_ns;
	/* Timers have none of these. */
	uint64_t p95_ns; /* the shortest duration that 95% do not exceed */
	uint32_t level;	 /* the least */
	uint32_t max_level;
};

struct tgpi_phase_table {
	size_t count;
	struct tgpi_phase *rows; /* by level, then the largest total first */
	uint64_t event_count;
};

struct tgpi_compilation_time {
	const struct tgpi_compilation *compilation;
	int32_t pid;
	uint64_t phase_count;
	uint64_t total_ns; /* during which any of its phases ran */
	uint64_t end_ns;
};

struct tgpi_phases {
	struct tgpi_phase_table events;
	struct tgpi_phase_table timers; /* these also count the events that were not kept */
	size_t compilation_count;	/* those with phases, the slowest first */
	struct tgpi_compilation_time *compilations;
	struct tgpi_pool pool;
};

/* *@out points into @processes, which have traces. Return: 0 or -ENOMEM; free it either way. */
int tgpi_phases_analyse(struct tgpi_snapshot *const *processes, size_t process_count,
			struct tgpi_phases *out);

void tgpi_phases_free(struct tgpi_phases *phases);

#endif
