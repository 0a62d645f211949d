#include "base/clock.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* An anchor is off by some 20 ns, so these spans give about 0.1%, 2 ppm and 0.2 ppm. */
#define CHECK_SPAN_NS 20000
#define MEASURE_SPAN_NS 10000000
#define SETTLED_SPAN_NS 100000000

#define CHECK_TOLERANCE 0.01
#define RATE_STEP_HZ 10000

struct tgpi_clock tgpi_clock;

/* The kernel has already judged whether the counter is steady and the same on all CPUs. */
static enum tgpi_tick_source choose_source(void)
{
#ifdef TGPI_TICKS_CPU
	char name[32] = "";
	int fd = open("/sys/devices/system/clocksource/clocksource0/current_clocksource",
		      O_RDONLY | O_CLOEXEC);

	if (fd >= 0) {
		ssize_t length = read(fd, name, sizeof(name) - 1);

		close(fd);
		if (length > 0 && strcmp(name, TGPI_CPU_CLOCKSOURCE) == 0)
			return TGPI_TICKS_CPU;
	}
#endif
	return TGPI_TICKS_MONOTONIC;
}

/* The tightest of a few tries, since a page fault or an interrupt can land inside one. */
static struct tgpi_anchor take_anchor(enum tgpi_tick_source source)
{
	struct tgpi_anchor best = { 0 };
	uint64_t best_width = UINT64_MAX;

	for (int i = 0; i < 4; i++) {
		uint64_t before = tgpi_ticks_from(source);
		uint64_t raw_ns = tgpi_clock_ns(CLOCK_MONOTONIC_RAW);
		uint64_t width = tgpi_ticks_from(source) - before;

		if (width <= best_width) {
			best_width = width;
			best = (struct tgpi_anchor){ before + width / 2, raw_ns };
		}
	}
	return best;
}

void tgpi_clock_start(void)
{
	tgpi_clock.source = choose_source();
	tgpi_clock.start_monotonic_ns = tgpi_clock_ns(CLOCK_MONOTONIC);
	tgpi_clock.anchor = take_anchor(tgpi_clock.source);
}

bool tgpi_tick_source_readable(uint32_t source)
{
#ifdef TGPI_TICKS_CPU
	if (source == TGPI_TICKS_CPU)
		return true;
#endif
	return source == TGPI_TICKS_MONOTONIC;
}

/* In ticks per second. Spins until @span_ns have passed since @from. */
static double rate_since(enum tgpi_tick_source source, struct tgpi_anchor from, uint64_t span_ns)
{
	struct tgpi_anchor to;

	do
		to = take_anchor(source);
	while (to.raw_ns - from.raw_ns < span_ns);
	return (double)(to.ticks - from.ticks) * 1e9 / (double)(to.raw_ns - from.raw_ns);
}

/* Rounding hides the anchors' noise, so that two readers give the same ticks the same time. */
static double length_at(double rate)
{
	return 1e9 / ((double)(uint64_t)(rate / RATE_STEP_HZ + 0.5) * RATE_STEP_HZ);
}

double tgpi_tick_length_since(enum tgpi_tick_source source, struct tgpi_anchor earlier)
{
	if (source == TGPI_TICKS_MONOTONIC)
		return 1;

	struct tgpi_anchor now = take_anchor(source);
	double rough = rate_since(source, now, CHECK_SPAN_NS);
	double precise = rate_since(source, earlier, 1);

	/* A suspend or a time namespace puts the earlier anchor on another time line. */
	if (precise < rough * (1 - CHECK_TOLERANCE) || precise > rough * (1 + CHECK_TOLERANCE))
		precise = rate_since(source, now, MEASURE_SPAN_NS);
	return length_at(precise);
}

double tgpi_tick_length(void)
{
	static double settled;
	double length;

	if (tgpi_clock.source == TGPI_TICKS_MONOTONIC)
		return 1;
	__atomic_load(&settled, &length, __ATOMIC_RELAXED);
	if (length > 0)
		return length;
	if (tgpi_clock_ns(CLOCK_MONOTONIC_RAW) - tgpi_clock.anchor.raw_ns < SETTLED_SPAN_NS)
		return length_at(rate_since(tgpi_clock.source, tgpi_clock.anchor, CHECK_SPAN_NS));
	length = tgpi_tick_length_since(tgpi_clock.source, tgpi_clock.anchor);
	__atomic_store(&settled, &length, __ATOMIC_RELAXED);
	return length;
}
