/* The functions that an ELF symbol table names. A zeroed table is empty. */
#ifndef TGPI_SYMBOLS_SYMBOL_TABLE_H
#define TGPI_SYMBOLS_SYMBOL_TABLE_H

#include "symbols/ranges.h"
#include "symbols/texts.h"
#include <gelf.h>

struct tgpi_symbol {
	const char *raw_name;
	const char *name; /* NULL until it has been found */
};

struct tgpi_symbol_table {
	struct tgpi_store *store;
	struct tgpi_symbol *symbols;
	struct tgpi_ranges ranges;
};

/* @elf may be NULL, and must outlast @table. Return: whether it has a section of @type. */
bool tgpi_symbol_table_read(struct tgpi_symbol_table *table, struct tgpi_store *store, Elf *elf,
			    GElf_Word type);

/* Return: the function that holds @address, or NULL. Of aliases, it is always the same one. */
const struct tgpi_symbol *tgpi_symbol_at(struct tgpi_symbol_table *table, uint64_t address);

#endif
