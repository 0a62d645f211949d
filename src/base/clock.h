/* Timers count raw ticks. Whoever reads them works out the rate, so nobody sleeps to calibrate. */
#ifndef TGPI_BASE_CLOCK_H
#define TGPI_BASE_CLOCK_H

#include "base/compiler.h"
#include <time.h>

#define TGPI_NS_PER_SECOND UINT64_C(1000000000)

/* These numbers are part of the region format. */
enum tgpi_tick_source {
	TGPI_TICKS_MONOTONIC = 1, /* nanoseconds of CLOCK_MONOTONIC */
	TGPI_TICKS_X86_TSC = 2,
	TGPI_TICKS_ARM_VIRTUAL = 3,
};

/* -DTGPI_NO_CPU_TICKS lets the tests take the path of machines that have no usable counter. */
#if defined(__x86_64__) && !defined(TGPI_NO_CPU_TICKS)
#define TGPI_TICKS_CPU TGPI_TICKS_X86_TSC
#define TGPI_CPU_CLOCKSOURCE "tsc\n"
static inline uint64_t tgpi_cpu_ticks(void)
{
	return __builtin_ia32_rdtsc();
}
#elif defined(__aarch64__) && !defined(TGPI_NO_CPU_TICKS)
#define TGPI_TICKS_CPU TGPI_TICKS_ARM_VIRTUAL
#define TGPI_CPU_CLOCKSOURCE "arch_sys_counter\n"
static inline uint64_t tgpi_cpu_ticks(void)
{
	uint64_t ticks;

	__asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
	return ticks;
}
#endif

#ifdef TGPI_TICKS_CPU
#define TGPI_BEST_TICKS TGPI_TICKS_CPU
#else
#define TGPI_BEST_TICKS TGPI_TICKS_MONOTONIC
#endif

/* One instant on two clocks. CLOCK_MONOTONIC_RAW, because NTP does not bend it. */
struct tgpi_anchor {
	uint64_t ticks;
	uint64_t raw_ns;
};

/* When the library started in this process, or in the ancestor that it was forked from. */
struct tgpi_clock {
	enum tgpi_tick_source source;
	struct tgpi_anchor anchor;
	uint64_t start_monotonic_ns;
};

extern struct tgpi_clock tgpi_clock __attribute__((visibility("hidden")));

void tgpi_clock_start(void);

static inline uint64_t tgpi_clock_ns(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (uint64_t)now.tv_sec * TGPI_NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

static inline struct timespec tgpi_timespec_of(uint64_t ns)
{
	return (struct timespec){ (time_t)(ns / TGPI_NS_PER_SECOND),
				  (long)(ns % TGPI_NS_PER_SECOND) };
}

static inline uint64_t tgpi_ticks_from(enum tgpi_tick_source source)
{
#ifdef TGPI_TICKS_CPU
	if (TGPI_LIKELY(source == TGPI_TICKS_CPU))
		return tgpi_cpu_ticks();
#endif
	(void)source;
	return tgpi_clock_ns(CLOCK_MONOTONIC);
}

static inline uint64_t tgpi_ticks(void)
{
	return tgpi_ticks_from(tgpi_clock.source);
}

/* Unordered reads of the counter, or a move between CPUs, can make an interval seem negative. */
static inline uint64_t tgpi_ticks_between(uint64_t start, uint64_t end)
{
	return end > start ? end - start : 0;
}

/* Whether this build can read the ticks of @source. */
bool tgpi_tick_source_readable(uint32_t source);

/* Return: nanoseconds per tick of @source, given an @earlier anchor from any process. */
double tgpi_tick_length_since(enum tgpi_tick_source source, struct tgpi_anchor earlier);

/* Return: nanoseconds per tick of this process's clock. */
double tgpi_tick_length(void);

#endif
