/* The unwinder sees each detour as a frame. */
#include "instrument/interpose.h"
#include "instrument/pg/detour.h"
#include <execinfo.h>
#include <sys/mman.h>

#ifdef TGPI_PG

/* This function's, and those of whatever else stands before libc's. */
#define OWN_FRAMES 4

static int copy_real_frames(void **to, int size, void *const *from, int count, const void *first)
{
	int at = 0, copied = 0;

	while (at < count && from[at] != first)
		at++;
	for (at = at < count ? at : 0; at < count && copied < size; at++)
		if (!tgpi_is_detour((uintptr_t)from[at]))
			to[copied++] = from[at];
	return copied;
}

static int call_next(void **frames, int size)
{
	static void *next;

	return ((int (*)(void **, int))tgpi_next_definition(&next, "backtrace"))(frames, size);
}

/* It is used in handlers of crashes, which have little stack and may not call malloc(). */
TGPI_EXPORT int backtrace(void **array, int size)
{
	int room = size > 0 && size < INT32_MAX / 4 ? 2 * size + OWN_FRAMES : 0;
	size_t bytes = (size_t)room * sizeof(*array);
	void **all = room ? mmap(NULL, bytes, PROT_READ | PROT_WRITE,
				 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
			  : MAP_FAILED;
	bool has_room = all != MAP_FAILED;
	void **found = has_room ? all : array;
	int count = call_next(found, has_room ? room : size);

	count = copy_real_frames(array, size, found, count, __builtin_return_address(0));
	if (has_room)
		munmap(all, bytes);
	return count;
}

#endif
