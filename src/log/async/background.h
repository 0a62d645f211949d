/*
 * The one thread that drains the rings. It starts with the first queued line, and ends once no
 * thread has a ring, so it never keeps a process alive. All of this keeps errno.
 */
#ifndef TGPI_LOG_ASYNC_BACKGROUND_H
#define TGPI_LOG_ASYNC_BACKGROUND_H

#include "base/compiler.h"

/* While it is awake it will look at the rings by itself, so a statement makes no system call. */
enum tgpi_background_state {
	TGPI_BACKGROUND_AWAKE,
	TGPI_BACKGROUND_ASLEEP,
	TGPI_BACKGROUND_GONE,
};

/* Atomic, and the word of its futex. */
extern struct tgpi_background {
	_Alignas(TGPI_CACHE_LINE) uint32_t state; /* every statement reads it: a line of its own */
} tgpi_background __attribute__((visibility("hidden")));

/* Have it look now, if it exists. */
void tgpi_background_nudge(void);

/* The same, starting it if need be. */
void tgpi_background_wake(void);

/* Call after a record has been published. No fence is needed: see fall_asleep(). */
static inline void tgpi_background_notice_record(void)
{
	if (TGPI_UNLIKELY(TGPI_LOAD(tgpi_background.state) >= TGPI_BACKGROUND_ASLEEP))
		tgpi_background_wake();
}

/* At exit, or if no thread can be had: from now on each statement delivers its own line. */
void tgpi_background_retire(void);
bool tgpi_background_is_retired(void);

void tgpi_background_after_fork_in_child(void);

#endif
