/* Variants take turns in short batches, so that whatever disturbs one disturbs them all. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many times BENCH_LOOP runs its statement. */
#define BATCH_OPERATIONS 65536

#define BENCH_ONCE_(...) \
	{ \
		__VA_ARGS__; \
	} \
	__asm__ volatile("" ::: "memory");
#define BENCH_TWICE_(...) __VA_ARGS__ __VA_ARGS__

/*
 * The one loop that we and every peer are timed in. Eight copies a turn keep the loop's own cost
 * small, and the barrier stops the compiler from merging them. The statement may use "turn".
 */
#define BENCH_LOOP(...) \
	for (int turn = 0; turn < BATCH_OPERATIONS / 8; turn++) { \
		BENCH_TWICE_(BENCH_TWICE_(BENCH_TWICE_(BENCH_ONCE_(__VA_ARGS__)))) \
	}

struct variant {
	/* One sample, or NAN if it must not count. NULL for a peer that is not installed. */
	double (*sample)(struct variant *variant);
	void (*loop)(void); /* for samplers that time a BENCH_LOOP */
	void *context;

	/* Results. */
	double median; /* NAN if too few samples counted */
	size_t taken;  /* warm-up included */
	size_t counted;
};

/* Take so few samples that the run shows only that everything works. */
extern bool quick_mode;

/* A variant whose samples are nanoseconds per operation of @loop, which may be NULL. */
struct variant timed_loop(void (*loop)(void));

/* Sample each of the variants @rounds times, in turn. */
#define measure(rounds, ...) measure_all(rounds, (struct variant *[]){ __VA_ARGS__, NULL })
void measure_all(size_t rounds, struct variant *const *variants);

/* Return: the value that @share of the @samples stay within, or NAN. It sorts them. */
double percentile(double *samples, size_t count, double share);

/* End the run unless the work that was timed was really done. */
void expect_count(const char *what, uint64_t found, uint64_t expected);

#endif
