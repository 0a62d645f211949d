/* What the dynamic loader knows of an address. None of this allocates. */
#ifndef TGPI_TRACING_MODULE_H
#define TGPI_TRACING_MODULE_H

#include "base/trace_format.h"
#include <link.h>
#include <stdbool.h>

/* Its pointers are the loader's, and last while the module is loaded. */
struct tgpi_loaded_module {
	uintptr_t start;
	uintptr_t end;
	uintptr_t bias; /* what the loader added to the file's addresses */
	const char *name;
	const ElfW(Phdr) * segments;
	size_t segment_count;
};

/* Call it holding no lock. Return: whether @address lies in a module. */
bool tgpi_module_find(uintptr_t address, struct tgpi_loaded_module *out);

/* The caller holds the lock, for as long as it uses the result. */
const char *tgpi_module_path(const struct tgpi_loaded_module *module);

void tgpi_module_copy_build_id(const struct tgpi_loaded_module *module,
			       struct tgpi_module_record *record);

/* Append its record. The caller holds the lock. Return: false if there is no room. */
bool tgpi_module_announce(const struct tgpi_loaded_module *module);

#endif
