/* Entering and leaving scopes. */
#ifndef TGPI_TIMERS_SCOPE_H
#define TGPI_TIMERS_SCOPE_H

#include <stdbool.h>
#include <stdint.h>

/* -Xperf:depth: scopes that are nested deeper are counted, but not timed. */
void tgpi_scopes_set_depth_limit(uint32_t depth);

/* tgp_scope_end() for a @token other than 0. Return: whether it was open, and then its times. */
bool tgpi_scope_leave_timed(uint64_t token, uint64_t *start_ticks, uint64_t *ticks);

/* The forking thread's open scopes go on in the child, timed from the fork. */
void tgpi_scopes_after_fork_in_child(void);

/* Open them again, if this is that thread and it has not done so yet. Call it holding no lock. */
void tgpi_scopes_resume_after_fork(void);

/* While this thread is @paused, its new scopes are only counted. */
void tgpi_scopes_pause(bool paused);

#endif
