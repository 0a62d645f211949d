/* Unwinding through traced frames, with and without something to do in them. */
#include "traced.h"

#include <pthread.h>
#include <stdexcept>

extern "C" {

static int destroyed;

TRACED void destroy()
{
	destroyed++;
}

struct guard {
	__attribute__((always_inline)) ~guard()
	{
		destroy();
	}
};

TRACED void thrower(bool exits)
{
	if (exits)
		pthread_exit(nullptr);
	throw std::runtime_error("thrown");
}

TRACED void tail_caller(bool exits)
{
	thrower(exits);
}

TRACED void guarded(bool exits)
{
	guard local;

	tail_caller(exits);
}

TRACED void rethrower(bool exits)
{
	try {
		guarded(exits);
	} catch (...) {
		throw;
	}
}

TRACED void *exit_thread(void *)
{
	rethrower(true);
	return nullptr;
}

TRACED void exceptions()
{
	int caught = 0;
	pthread_t thread;

	for (int i = 0; i < 100; i++) {
		try {
			rethrower(false);
		} catch (const std::runtime_error &error) {
			caught += strcmp(error.what(), "thrown") == 0;
		}
	}
	assert(pthread_create(&thread, nullptr, exit_thread, nullptr) == 0);
	assert(pthread_join(thread, nullptr) == 0);
	assert(caught == 100 && destroyed == 101);
}
}

int main(int argc, char **argv)
{
	RUN_IF_NAMED(exceptions)
	return 2;
}
