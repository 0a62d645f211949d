#include "instrument/pg/shadow.h"

#include "base/format.h"
#include "instrument/pg/machine.h"
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sys/mman.h>

#ifdef TGPI_PG

/* Skipped calls stay for a while, so it is more than the deepest tree. Few pages are touched. */
#define CAPACITY (2 * TGPI_MAX_DEPTH)
#define SIZE (CAPACITY * sizeof(struct tgpi_shadow_call))

/* Other keys' destructors may be traced, so ours waits. The sanitizers take the very last round. */
#define LAST_ROUND (PTHREAD_DESTRUCTOR_ITERATIONS - 1)

TGPI_THREAD_LOCAL struct tgpi_shadow tgpi_shadow;

static TGPI_THREAD_LOCAL bool has_tried;
static TGPI_THREAD_LOCAL uint8_t rounds;
static pthread_key_t key;
static bool can_trace;

static void release(void *calls)
{
	if (++rounds < LAST_ROUND && pthread_setspecific(key, calls) == 0)
		return;
	tgpi_shadow.top = NULL;
	TGPI_SIGNAL_FENCE();
	munmap(calls, SIZE);
}

/* For one of the first keys, pthread_setspecific() needs no malloc(). */
static void start(void)
{
	if (tgpi_pg_returns_are_guarded())
		tgpi_pg_refuse("the processor's shadow stack guards the return addresses");
	else
		can_trace = pthread_key_create(&key, release) == 0;
}

static void map_stack(void)
{
	struct tgpi_shadow_call *calls = mmap(NULL, SIZE, PROT_READ | PROT_WRITE,
					      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (calls == MAP_FAILED)
		return;
	pthread_setspecific(key, calls);
	calls->place = UINTPTR_MAX;
	tgpi_shadow.last = calls + CAPACITY - 1;
	TGPI_SIGNAL_FENCE();
	tgpi_shadow.top = calls;
}

TGPI_COLD void tgpi_shadow_create(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	int saved_errno = errno;

	if (has_tried)
		return;
	has_tried = true;
	TGPI_SIGNAL_FENCE();
	pthread_once(&once, start);
	if (can_trace)
		map_stack();
	errno = saved_errno;
}

#endif
