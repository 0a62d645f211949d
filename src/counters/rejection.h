/* Names that the registry refuses. */
#ifndef TGPI_COUNTERS_REJECTION_H
#define TGPI_COUNTERS_REJECTION_H

#include "base/compiler.h"

/* Warn and count, the first time that @name is refused as a @kind. Return: @error. */
int tgpi_reject(const char *name, enum tgp_kind kind, int error, const char *reason, ...)
	TGPI_PRINTF(4, 5);

#endif
