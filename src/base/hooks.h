/*
 * What the lower folders need from src/runtime, which defines these. They are link-time hooks and
 * not registered callbacks, so that a static link brings in the runtime whatever the host calls.
 */
#ifndef TGPI_BASE_HOOKS_H
#define TGPI_BASE_HOOKS_H

#include "base/compiler.h"

/*
 * Start the clock and apply TAGPERF_OPTIONS, once. Every cold way into the library calls it
 * first, holding no lock, since the host's constructors may run before ours. Keeps errno.
 */
void tgpi_hook_start(void);

/* Whether this thread is inside that start. */
bool tgpi_hook_is_starting(void);

/* Log a warning under the tag set "tagperf". Call it holding no lock. Keeps errno. */
void tgpi_hook_warn(const char *format, ...) TGPI_PRINTF(1, 2);

/* A new region is about to be shown to readers: add what is already known. The lock is held. */
void tgpi_hook_region_opened(void);

#endif
