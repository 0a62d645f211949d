/* How long a run took by the clock, and how much of that came before main(). */
#ifndef TGPI_ANALYSIS_STAGES_H
#define TGPI_ANALYSIS_STAGES_H

#include "analysis/recording.h"

/* @processes are those of one run, by start. Times count from the start of the first. */
uint64_t tgpi_process_start_ns(struct tgpi_snapshot *const *processes, size_t index);
uint64_t tgpi_run_ns(struct tgpi_snapshot *const *processes, size_t count);

#define TGPI_LOADER_STEP_COUNT 4

extern const char *const tgpi_loader_steps[TGPI_LOADER_STEP_COUNT];

struct tgpi_loader_times {
	uint64_t step_ns[TGPI_LOADER_STEP_COUNT]; /* without our own steps */
	uint64_t own_ns;
};

struct tgpi_loader_times tgpi_loader_times(const struct tgpi_trace *trace);

/* Return: the loader's time without our own steps, or 0 if it was not recorded. */
uint64_t tgpi_before_main_ns(const struct tgpi_trace *trace);

/* The loading of the recorder's libraries is none of the program's doing. */
bool tgpi_is_own_step(enum tgpi_site_kind kind, const char *name);

#endif
