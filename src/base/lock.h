/*
 * The lock of the region, the names and the thread pools. Only first uses take it. It is the
 * innermost lock: take no other while holding it, and stay away from malloc().
 */
#ifndef TGPI_BASE_LOCK_H
#define TGPI_BASE_LOCK_H

#include "base/guard.h"
#include <signal.h>
#include <stdbool.h>

/*
 * Take the lock and enter @guard. Return: false, having done neither, if this thread holds it
 * already, which means that a signal handler or an allocator hook has called back into us.
 */
bool tgpi_lock(struct tgpi_guard *guard);
void tgpi_unlock(const struct tgpi_guard *guard);

struct tgpi_quiet_guard {
	struct tgpi_guard guard;
	sigset_t signals;
};

/* The same, with signals held back: a handler that jumped out would keep the lock for good. */
bool tgpi_lock_quietly(struct tgpi_quiet_guard *quiet);
void tgpi_unlock_quietly(const struct tgpi_quiet_guard *quiet);

/* Whether this thread holds it, or is waiting for it. */
bool tgpi_lock_is_held(void);

/* Have this thread, which holds the lock, call @action once it has let go. */
void tgpi_call_after_unlock(void (*action)(void));

#endif
