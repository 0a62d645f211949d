#include "log/async/ring.h"

#include "base/arena.h"
#include "base/lock.h"
#include "log/async/background.h"
#include <sys/mman.h>
#include <unistd.h>

#define DEFAULT_SIZE ((size_t)1 << 20)
#define TOUCH_AHEAD ((size_t)64 << 10)

TGPI_THREAD_LOCAL struct tgpi_ring *tgpi_own_ring;

/* After its key destructor, a thread could no longer give a ring back. */
static TGPI_THREAD_LOCAL bool gets_no_ring;

/* Both atomic. */
static size_t ring_size = DEFAULT_SIZE;
static unsigned int owners;

static void release_ring(struct tgpi_thread_state *state)
{
	(void)state;
	gets_no_ring = true;
	if (!tgpi_own_ring)
		return;
	tgpi_own_ring = NULL;
	if (__atomic_sub_fetch(&owners, 1, __ATOMIC_SEQ_CST) == 0)
		tgpi_background_nudge();
}

static struct tgpi_thread_pool rings = { .state_size = sizeof(struct tgpi_ring),
					 .release = release_ring };

void tgpi_rings_set_size(size_t size)
{
	TGPI_STORE(ring_size, TGPI_ROUND_UP(size, (size_t)getpagesize()));
}

static bool map_ring(struct tgpi_ring *ring)
{
	size_t size = TGPI_LOAD(ring_size);
	char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (start == MAP_FAILED)
		return false;
	/* A child has no use for it, and sharing it would cost the parent a fault for each page. */
	madvise(start, size, MADV_DONTFORK);
	ring->start = ring->read = ring->limit = ring->touched = start;
	ring->end = start + size;
	TGPI_STORE_RELEASE(ring->write, start);
	return true;
}

struct tgpi_ring *tgpi_ring_acquire(void)
{
	struct tgpi_guard guard;

	if (tgpi_own_ring || gets_no_ring || !tgpi_lock(&guard))
		return tgpi_own_ring;

	/* A signal handler may have got one since we looked. */
	struct tgpi_ring *ring =
		tgpi_own_ring ? NULL : (struct tgpi_ring *)tgpi_thread_pool_acquire(&rings, false);

	if (ring && (ring->start || map_ring(ring))) {
		ring->tid = gettid();
		__atomic_add_fetch(&owners, 1, __ATOMIC_SEQ_CST);
		tgpi_own_ring = ring;
	}
	gets_no_ring = !tgpi_own_ring;
	tgpi_unlock(&guard);
	return tgpi_own_ring;
}

bool tgpi_ring_make_room(struct tgpi_ring *ring, size_t size)
{
	char *read = TGPI_LOAD_ACQUIRE(ring->read);
	/* The slack also leaves room for the mark that sends the consumer back to the start. */
	size_t needed = size + 2 * TGPI_RING_SLACK;

	if (read <= ring->write && (size_t)(ring->end - ring->write) < needed) {
		if ((size_t)(read - ring->start) < needed)
			return false;
		((struct tgpi_queued *)(void *)ring->write)->size_and_level = 0;
		TGPI_STORE(ring->limit, ring->start);
		TGPI_STORE_RELEASE(ring->write, ring->start);
	}

	size_t free = (size_t)((read > ring->write ? read : ring->end) - ring->write);
	size_t step = tgpi_ring_max_record(ring);

	if (free < needed)
		return false;
	/* In steps, so that the producer comes by now and then to see how full the ring is. */
	free -= 2 * TGPI_RING_SLACK;
	TGPI_STORE(ring->limit, ring->write + (free < step ? free : step));
	return true;
}

bool tgpi_ring_is_filling(const struct tgpi_ring *ring)
{
	ptrdiff_t size = ring->end - ring->start;
	ptrdiff_t used = ring->write - TGPI_LOAD(ring->read);

	return (used < 0 ? used + size : used) >= size / 10;
}

struct tgpi_ring *tgpi_rings_first(void)
{
	return (struct tgpi_ring *)TGPI_LOAD_ACQUIRE(rings.all);
}

bool tgpi_rings_are_owned(void)
{
	return __atomic_load_n(&owners, __ATOMIC_SEQ_CST) > 0;
}

static void touch_ahead(struct tgpi_ring *ring)
{
	size_t left = (size_t)(ring->end - ring->touched);

	/* A thread that logs a few lines keeps a ring of one page. */
	if (!left || ring->seen_write < ring->start + getpagesize() / 2 ||
	    ring->touched - ring->seen_write > (ptrdiff_t)TOUCH_AHEAD / 2)
		return;
	left = left < TOUCH_AHEAD ? left : TOUCH_AHEAD;
	tgpi_prefault(ring->touched, left);
	ring->touched += left;
}

/*
 * A producer that reaches its limit runs cold code, for some microseconds. Once it has wrapped, its
 * limit stays below read, so a limit that is at or past read has only free room after it.
 */
static void raise_limit(struct tgpi_ring *ring)
{
	ptrdiff_t step = (ptrdiff_t)tgpi_ring_max_record(ring);
	ptrdiff_t left = ring->end - ring->read - 2 * TGPI_RING_SLACK;
	char *limit = TGPI_LOAD(ring->limit);

	if (limit >= ring->read && limit - ring->read < step / 2 && limit - ring->read < left)
		__atomic_compare_exchange_n(&ring->limit, &limit,
					    ring->read + (left < step ? left : step), false,
					    __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

void tgpi_ring_clear_the_way(struct tgpi_ring *ring)
{
	touch_ahead(ring);
	raise_limit(ring);
}

void tgpi_rings_after_fork_in_child(void)
{
	tgpi_own_ring = NULL;
	owners = 0;
	tgpi_thread_pool_forget(&rings);
}
