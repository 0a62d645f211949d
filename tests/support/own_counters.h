/* Reading the test's own counters. */
#ifndef TESTS_OWN_COUNTERS_H
#define TESTS_OWN_COUNTERS_H

#include "harness.h"
#include <tagperf.h>

#define NS_PER_MS UINT64_C(1000000)
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define NOINLINE __attribute__((noinline))

#ifdef __SANITIZE_THREAD__
#define UNDER_TSAN 1
#else
#define UNDER_TSAN 0
#endif

/* The result lasts until the next call. */
const struct tgp_snapshot *take_snapshot(void);

/* From a new snapshot. The entry must exist. */
struct tgp_entry entry_now(const char *name);
uint64_t loss_now(const char *name);

/* The call tree as text: "a:1(b:2 c[label]:1) d:1". */
char *tree_now(void);

int own_region_descriptor(void);

uint64_t monotonic_ns(void);

/* Let at least @ms pass, for a timer to measure. */
void spend_ms(unsigned int ms);

/* Run @body on @count threads at once, and wait for them. */
void run_threads(size_t count, void (*body)(void));

/* Tell the test on stdout that it may look, and wait for its newline or the end of stdin. */
void pause_for_test(void);

#endif
