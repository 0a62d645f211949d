#include "clock_reads.h"

#include "base/clock.h"
#include "measure.h"

#define ONCE(value) __asm__ volatile("" : : "r"(value))
#define TWICE(value) \
	ONCE(value); \
	ONCE(value)

#ifdef TGPI_TICKS_CPU
#define CLOCK_LOOP(times) \
	if (tgpi_clock.source == TGPI_TICKS_CPU) { \
		BENCH_LOOP(times(tgpi_cpu_ticks())) \
	} else { \
		BENCH_LOOP(times(tgpi_clock_ns(CLOCK_MONOTONIC))) \
	}
#else
#define CLOCK_LOOP(times) BENCH_LOOP(times(tgpi_clock_ns(CLOCK_MONOTONIC)))
#endif

void one_clock_read_loop(void)
{
	CLOCK_LOOP(ONCE)
}

void two_clock_reads_loop(void)
{
	CLOCK_LOOP(TWICE)
}
