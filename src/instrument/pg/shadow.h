/* Each thread's open calls of -pg. Only their times depend on this, never the way back. */
#ifndef TGPI_INSTRUMENT_PG_SHADOW_H
#define TGPI_INSTRUMENT_PG_SHADOW_H

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>

struct tgpi_shadow_call {
	uintptr_t place; /* as for tgpi_pg_enter() */
	uint64_t token;
};

struct tgpi_shadow {
	struct tgpi_shadow_call *top;  /* NULL without memory. The bottom's place is UINTPTR_MAX. */
	struct tgpi_shadow_call *last; /* the highest that top can be */
};

#pragma GCC visibility push(hidden)

extern TGPI_THREAD_LOCAL struct tgpi_shadow tgpi_shadow;

/* Give this thread its stack, if it can have one. Keeps errno. */
void tgpi_shadow_create(void);

#pragma GCC visibility pop

#endif
