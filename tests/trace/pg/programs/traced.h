/* What the programs share. Each runs the case that its argument names, and aborts if it goes wrong.
 */
#ifndef TESTS_PG_TRACED_H
#define TESTS_PG_TRACED_H

#undef NDEBUG
#include <assert.h>
#include <string.h>

/* Called as it is written: neither inlined, cloned nor merged. */
#define TRACED __attribute__((noinline, weak))

/* Keeps the call before it from being a tail call, and an empty function from being dropped. */
#define BARRIER() __asm__ volatile("" ::: "memory")

#define RUN_IF_NAMED(function) \
	if (argc == 2 && strcmp(argv[1], #function) == 0) { \
		function(); \
		return 0; \
	}

#endif
