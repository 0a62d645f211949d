/* Looking up the names of traced functions, for any number of processes. */
#ifndef TAGPERF_COMMON_NAMING_H
#define TAGPERF_COMMON_NAMING_H

#include "symbols/symbols.h"

/* Its warnings go to stderr. Release it with tgpi_symbols_free(). */
struct tgpi_symbols *naming_new(void);

/* Afterwards every site of @process's trace has a name. */
void naming_apply(struct tgpi_symbols *symbols, struct tgpi_snapshot *process);

#endif
