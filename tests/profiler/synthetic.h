/* Seeded recordings of an imaginary program, on a machine with noise and drift. */
#ifndef TESTS_PROFILER_SYNTHETIC_H
#define TESTS_PROFILER_SYNTHETIC_H

#include "analysis/recording.h"

/*
 * After 3 ms before main, main() calls f1, f2 and so on. Each fN takes 12 ms / N in N calls. It has
 * the milestone "startup", at its end, and the counter "heap.used", of 4096 bytes.
 */
struct synthetic {
	unsigned int seed;
	uint32_t runs;
	uint32_t functions;
	double speed; /* multiplies every time; 0 means 1 */
	bool is_noisy;
	/* Run N starts at the tick @first_tick + N * @tick_step of a clock that all share. */
	uint32_t first_tick;
	uint32_t tick_step;
	unsigned int
		phase_seed; /* unless 0, slow phases of that clock hit each function differently */
	/* One function may differ. */
	uint32_t odd;
	double odd_factor;  /* 0 means 1 */
	uint32_t odd_calls; /* more than the usual */
	bool odd_waits;	    /* so its time does not follow the machine */
};

/* Return: a recording for synthetic_free(), or for synthetic_save(), which frees it too. */
struct tgpi_recording *synthetic_record(struct synthetic plan);
void synthetic_save(struct tgpi_recording *recording, const char *path);
void synthetic_free(struct tgpi_recording *recording);

#endif
