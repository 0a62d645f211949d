/*
 * dlopen() and dlsym() go by their return address: for the search path, and for what comes next.
 * After a tail call that is a detour, so the real one is put back. The call that made the tail call
 * then has no end, and counts as abandoned.
 */
#include "instrument/pg/detour.h"
#include <dlfcn.h>

#ifdef TGPI_PG

static const char *const names[] = {
	[TGPI_DLSYM] = "dlsym",
	[TGPI_DLOPEN] = "dlopen",
	[TGPI_DLMOPEN] = "dlmopen",
};

static void *next_definition(unsigned int function)
{
	static void *known[TGPI_LENGTH(names)];
	void *next = TGPI_LOAD(known[function]);

	if (next)
		return next;
	if (function == TGPI_DLSYM)
		next = dlvsym(RTLD_NEXT, names[function], TGPI_FIRST_GLIBC);
	else
		next = dlsym(RTLD_NEXT, names[function]);
	TGPI_STORE(known[function], next);
	return next;
}

void *tgpi_pg_before_loader(uintptr_t *slot, unsigned int function)
{
	if (tgpi_is_detour(*slot))
		*slot = tgpi_detour_target(*slot);
	return next_definition(function);
}

#endif
