#include "base/lock.h"

#include "base/compiler.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static TGPI_THREAD_LOCAL bool held;

bool tgpi_lock(struct tgpi_guard *guard)
{
	if (held)
		return false;
	tgpi_guard_enter(guard);
	held = true;
	TGPI_SIGNAL_FENCE();
	pthread_mutex_lock(&mutex);
	return true;
}

void tgpi_unlock(const struct tgpi_guard *guard)
{
	pthread_mutex_unlock(&mutex);
	TGPI_SIGNAL_FENCE();
	held = false;
	tgpi_guard_leave(guard);
}
