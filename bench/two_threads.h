/* One loop on two CPUs at the same moment. */
#ifndef BENCH_TWO_THREADS_H
#define BENCH_TWO_THREADS_H

#include <stdbool.h>

/* Whether this process may use two CPUs. */
bool two_threads_possible(void);

/*
 * Run the BENCH_LOOP @loop on two new threads: once each to warm up, one after the other, and
 * then together. Return: each thread's nanoseconds per operation, or NAN unless they overlapped.
 */
double two_threads_sample(void (*loop)(void));

/* How many times one sample runs the loop: in all, and of those, together. */
#define TWO_THREADS_LOOPS (2 + TWO_THREADS_TIMED_LOOPS)
#define TWO_THREADS_TIMED_LOOPS (2 * TWO_THREADS_LOOPS_EACH)
#define TWO_THREADS_LOOPS_EACH 4

#endif
