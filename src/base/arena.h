/*
 * Private memory that lasts as long as the process. It does not come from malloc(), so a host may
 * count and log from inside its own allocator. Lock-free and async-signal-safe.
 */
#ifndef TGPI_BASE_ARENA_H
#define TGPI_BASE_ARENA_H

#include <stddef.h>

/* Return: zeroed memory on cache lines of its own, or NULL. May change errno. */
void *tgpi_arena_alloc(size_t size);

/* Return: @length bytes of @text and a NUL, or NULL. */
char *tgpi_arena_copy(const char *text, size_t length);

/* Map the pages of memory that is about to be filled, which is cheaper than a fault for each. */
void tgpi_prefault(void *start, size_t size);

#endif
