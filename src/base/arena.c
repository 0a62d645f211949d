#include "base/arena.h"

#include "base/compiler.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define CHUNK_SIZE ((size_t)128 << 10)

/* Linux 5.14 has it. An older kernel refuses it, and the pages are faulted in as they are used. */
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

struct chunk {
	size_t used;
	_Alignas(TGPI_CACHE_LINE) char bytes[CHUNK_SIZE - TGPI_CACHE_LINE];
};

/* Most programs never need a second chunk, and so make no system call here. */
TGPI_LARGE static struct chunk first_chunk;
static struct chunk *current = &first_chunk;

static void *map_zeroed(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	return memory == MAP_FAILED ? NULL : memory;
}

void *tgpi_arena_alloc(size_t size)
{
	size = TGPI_ROUND_UP(size, TGPI_CACHE_LINE);
	if (size > CHUNK_SIZE / 8)
		return map_zeroed(size);
	for (;;) {
		struct chunk *chunk = TGPI_LOAD_ACQUIRE(current);
		size_t start = TGPI_FETCH_ADD(chunk->used, size);

		if (start + size <= sizeof(chunk->bytes))
			return chunk->bytes + start;

		struct chunk *fresh = map_zeroed(sizeof(*fresh));

		if (!fresh)
			return NULL;
		if (!__atomic_compare_exchange_n(&current, &chunk, fresh, false, __ATOMIC_RELEASE,
						 __ATOMIC_RELAXED))
			munmap(fresh, sizeof(*fresh));
	}
}

char *tgpi_arena_copy(const char *text, size_t length)
{
	char *copy = tgpi_arena_alloc(length + 1);

	return copy ? memcpy(copy, text, length) : NULL;
}

void tgpi_prefault(void *start, size_t size)
{
	size_t page = (size_t)getpagesize(), offset = (uintptr_t)start % page;

	if (size >= page)
		madvise((char *)start - offset, size + offset, MADV_POPULATE_WRITE);
}
