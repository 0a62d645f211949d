/* Standing in front of another library's function. */
#ifndef TGPI_INSTRUMENT_INTERPOSE_H
#define TGPI_INSTRUMENT_INTERPOSE_H

#include "base/compiler.h"
#include <dlfcn.h>

#define TGPI_EXPORT __attribute__((visibility("default")))

/* The stack pointer of the function that called this one. */
#define TGPI_CALLERS_STACK() ((uintptr_t)__builtin_dwarf_cfa())

/* Return: the definition of @name that ours hides, which is kept in *@cache, or NULL. */
static inline void *tgpi_next_definition(void **cache, const char *name)
{
	void *next = TGPI_LOAD(*cache);

	if (!next) {
		next = dlsym(RTLD_NEXT, name);
		TGPI_STORE(*cache, next);
	}
	return next;
}

#endif
