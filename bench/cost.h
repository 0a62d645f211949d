/* Running a whole program, and what that costs. Any failure ends the run. */
#ifndef BENCH_COST_H
#define BENCH_COST_H

#include <stddef.h>

#define COST_OF (PROGRAMS_DIR "/cost-of")

/* Zeroed at first, and used for run after run. */
struct cost {
	double peak_kib; /* the highest of any run, and of any of its processes */
	size_t line_count;
	char last_line[512];
};

/* @argv starts with COST_OF. Return: the milliseconds that it took. */
double cost_run(const char *const *argv, struct cost *cost);

#endif
