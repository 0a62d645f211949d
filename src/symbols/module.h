/* All that is read from one program or shared object. */
#ifndef TGPI_SYMBOLS_MODULE_H
#define TGPI_SYMBOLS_MODULE_H

#include "symbols/bodies.h"
#include "symbols/elf_file.h"
#include "symbols/symbols.h"

struct tgpi_module_files {
	struct tgpi_module_files *next;
	const struct tgpi_symbols *owner;
	struct tgpi_module id;
	struct tgpi_store store;
	struct tgpi_elf_file file;
	struct tgpi_elf_file debug;
	struct tgpi_symbol_table symbols;
	const char *warning; /* for when a name is first missing; NULL after that */
	bool has_read_dwarf;
	struct tgpi_bodies bodies;
};

struct tgpi_symbols {
	const char *debug_folder;
	tgpi_symbols_warner *warn;
	void *context;
	struct tgpi_module_files *modules;
};

/* Return: the module @id, which is opened at its first use, or NULL if there is no memory. */
struct tgpi_module_files *tgpi_symbols_module(struct tgpi_symbols *symbols,
					      const struct tgpi_module *id);

/* @module is zeroed. Files that cannot be used give no names. */
void tgpi_module_open(struct tgpi_module_files *module, const struct tgpi_module *id,
		      const struct tgpi_symbols *owner);
void tgpi_module_close(struct tgpi_module_files *module);

/* Read its DWARF, until another thread sets *@stop. */
void tgpi_module_read_ahead(struct tgpi_module_files *module, const bool *stop);

/* Return: the name of the function at @address, which is never "". */
const char *tgpi_module_name_at(struct tgpi_module_files *module, uint64_t address);

/*
 * Fill in @site from its addresses and the symbol at its home_address, which may be NULL. What it
 * then points to lasts as long as the modules.
 */
void tgpi_module_describe(struct tgpi_module_files *module, struct tgpi_site *site,
			  const struct tgpi_symbol *home);

#endif
