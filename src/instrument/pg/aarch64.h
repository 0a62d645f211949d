/* What aarch64_hooks.S uses. */
#ifndef TGPI_INSTRUMENT_PG_AARCH64_H
#define TGPI_INSTRUMENT_PG_AARCH64_H

#include "instrument/pg/machine.h"

#pragma GCC visibility push(hidden)

extern bool tgpi_pg_has_sve;

/* @frame is the traced function's x29. */
void tgpi_pg_enter_with_frame(const uint32_t *hook, uintptr_t *frame);

#pragma GCC visibility pop

#endif
