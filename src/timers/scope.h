/* Entering and leaving scopes. */
#ifndef TGPI_TIMERS_SCOPE_H
#define TGPI_TIMERS_SCOPE_H

#include <stdint.h>

/* -Xperf:depth: scopes that are nested deeper are counted, but not timed. */
void tgpi_scopes_set_depth_limit(uint32_t depth);

/* The forking thread's open scopes go on in the child, timed from the fork. */
void tgpi_scopes_after_fork_in_child(void);

#endif
