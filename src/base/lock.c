#include "base/lock.h"

#include "base/compiler.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static TGPI_THREAD_LOCAL bool held;
static void (*after_unlock)(void);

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
	void (*action)(void) = after_unlock;

	after_unlock = NULL;
	pthread_mutex_unlock(&mutex);
	TGPI_SIGNAL_FENCE();
	held = false;
	if (action)
		action();
	tgpi_guard_leave(guard);
}

bool tgpi_lock_quietly(struct tgpi_quiet_guard *quiet)
{
	sigset_t all;

	if (held)
		return false;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &quiet->signals);
	return tgpi_lock(&quiet->guard);
}

void tgpi_unlock_quietly(const struct tgpi_quiet_guard *quiet)
{
	tgpi_unlock(&quiet->guard);
	pthread_sigmask(SIG_SETMASK, &quiet->signals, NULL);
}

bool tgpi_lock_is_held(void)
{
	return held;
}

void tgpi_call_after_unlock(void (*action)(void))
{
	after_unlock = action;
}
