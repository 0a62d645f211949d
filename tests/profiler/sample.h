/* Recordings made by hand, whose right answers are known. */
#ifndef TESTS_PROFILER_SAMPLE_H
#define TESTS_PROFILER_SAMPLE_H

#include "analysis/recording.h"

#define ROOT TGPI_NO_INDEX

/* What the functions below add to. It lasts until sample_clear(). */
extern struct tgpi_recording sample;

/* Start a process that has exited, with the threads @pid and @pid + 1 and room for @most nodes. */
struct tgpi_snapshot *sample_process(int32_t pid, size_t most);

/* These add to the latest process. A name in upper case is a scope's. Return: the new index. */
uint32_t sample_site(const char *name);
uint32_t sample_inlined_site(const char *name, const struct tgpi_position *at, size_t count);
uint32_t sample_node(uint32_t parent, uint32_t site, uint64_t calls, uint64_t self_ns);
uint32_t sample_call(uint32_t node, uint64_t start_ns, uint64_t duration_ns);

/* Fill in the nodes' totals, and each max_ns that is 0. */
void sample_sum(void);

void sample_save(const char *path);
void sample_save_recording(const struct tgpi_recording *recording, const char *path);
void sample_clear(void);

#endif
