/* What x86_64_hooks.S uses. */
#ifndef TGPI_INSTRUMENT_PG_X86_64_H
#define TGPI_INSTRUMENT_PG_X86_64_H

#include "instrument/pg/machine.h"

/* Components of xsave. */
#define TGPI_YMM_UPPER 2
#define TGPI_ZMM_UPPER 6

#ifndef __ASSEMBLER__

#pragma GCC visibility push(hidden)

/* All atomic. */
extern bool tgpi_pg_is_awake;
extern uint32_t tgpi_pg_upper_mask; /* xsave's components for the vectors' upper parts */
extern uint64_t tgpi_pg_xsave_size;

/* Set those, once libc has started. It touches no vector register. */
void tgpi_pg_wake(void);

/* @frame, @r10 and @r13 are the traced function's registers. */
void tgpi_pg_enter_with_frame(const uint8_t *hook, uintptr_t *frame, uintptr_t r10, uintptr_t r13);

/* @stack is the traced function's stack pointer. */
void tgpi_pg_enter_without_frame(const uint8_t *hook, uintptr_t *stack);

#pragma GCC visibility pop

#endif
#endif
