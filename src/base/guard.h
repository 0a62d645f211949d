/* Keeps the host's errno and thread cancellation out of the library's slow paths. */
#ifndef TGPI_BASE_GUARD_H
#define TGPI_BASE_GUARD_H

#include <errno.h>
#include <pthread.h>

struct tgpi_guard {
	int saved_errno;
	int cancel_state;
};

/* open() and write() are cancellation points, and a thread cancelled there would keep our locks. */
static inline void tgpi_guard_enter(struct tgpi_guard *guard)
{
	guard->saved_errno = errno;
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &guard->cancel_state);
}

static inline void tgpi_guard_leave(const struct tgpi_guard *guard)
{
	pthread_setcancelstate(guard->cancel_state, NULL);
	errno = guard->saved_errno;
}

#endif
