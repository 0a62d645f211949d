/* Attributes and small macros for all of the source. */
#ifndef TGPI_BASE_COMPILER_H
#define TGPI_BASE_COMPILER_H

#include <tagperf/counters.h>

#define TGPI_COLD __attribute__((cold, noinline))
#define TGPI_PRINTF(format, first) TGP_PRINTF_(format, first)
#define TGPI_LIKELY(condition) TGP_LIKELY_(condition)
#define TGPI_UNLIKELY(condition) TGP_UNLIKELY_(condition)

/* Static TLS is scarce for a library that is dlopened: keep these to a few words. */
#define TGPI_THREAD_LOCAL __thread TGP_TLS_MODEL_

/*
 * For a large static array. The library is linked with its sections sorted by alignment, so this
 * keeps the small variables together, on a few pages that the start-up has to fault in.
 */
#define TGPI_LARGE __attribute__((section(".bss.large"), aligned(4096)))

#define TGPI_CACHE_LINE 64
#define TGPI_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Whether a caller's struct reaches past @member. Built against older headers, it is smaller. */
#define TGPI_HAS_MEMBER(sized, member) \
	((sized)->size >= offsetof(__typeof__(*(sized)), member) + sizeof((sized)->member))
#define TGPI_ROUND_UP(size, step) (((size) + (step)-1) / (step) * (step))

/* Plain integers with explicit orders, since _Atomic has no fixed layout for shared memory. */
#define TGPI_LOAD(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define TGPI_LOAD_ACQUIRE(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define TGPI_STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELAXED)
#define TGPI_STORE_RELEASE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)
#define TGPI_FETCH_ADD(place, amount) __atomic_fetch_add(&(place), amount, __ATOMIC_RELAXED)

/*
 * Add to a word that only this thread writes, with release. The compiler would make three
 * instructions of it, but ThreadSanitizer needs to see them.
 */
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define TGPI_OWNER_ADD(place, amount) \
	__asm__ volatile("addq %1, %0" : "+m"(place) : "er"((uint64_t)(amount)) : "cc", "memory")
#else
#define TGPI_OWNER_ADD(place, amount) TGPI_STORE_RELEASE(place, (place) + (amount))
#endif

/* Keeps the compiler from moving accesses across a flag that a signal handler reads. */
#define TGPI_SIGNAL_FENCE() __atomic_signal_fence(__ATOMIC_SEQ_CST)

#endif
