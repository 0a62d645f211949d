/* How long a run took by the clock, and how much of that came before main(). */
#ifndef TGPI_ANALYSIS_STAGES_H
#define TGPI_ANALYSIS_STAGES_H

#include "analysis/recording.h"

/* @processes are those of one run, by start. Times count from the start of the first. */
uint64_t tgpi_process_start_ns(struct tgpi_snapshot *const *processes, size_t index);
uint64_t tgpi_run_ns(struct tgpi_snapshot *const *processes, size_t count);

/* Return: the loader's time without our own steps, or 0 if it was not recorded. */
uint64_t tgpi_before_main_ns(const struct tgpi_trace *trace);

/* The loading of the recorder's libraries is none of the program's doing. */
bool tgpi_is_own_step(enum tgpi_site_kind kind, const char *name);

#endif
