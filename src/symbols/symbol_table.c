#include "symbols/symbol_table.h"

#include <limits.h>

/* A range's value is its symbol's index, and above that its rank among aliases. */
#define RANK_SHIFT 32

static uint64_t rank_of(const GElf_Sym *symbol, const char *name)
{
	unsigned int binding = GELF_ST_BIND(symbol->st_info);

	return (*name != '_' ? 4u : 0u) + (binding != STB_LOCAL ? 2u : 0u) +
	       (binding == STB_GLOBAL ? 1u : 0u);
}

static void add_symbols(struct tgpi_symbol_table *table, Elf *elf, Elf_Data *data, size_t strings)
{
	size_t count = data->d_size / gelf_fsize(elf, ELF_T_SYM, 1, EV_CURRENT);
	GElf_Sym symbol;

	table->symbols = tgpi_store_alloc(table->store, count, sizeof(*table->symbols));
	for (int i = 0; table->symbols && i < INT_MAX && gelf_getsym(data, i, &symbol); i++) {
		/* An undefined function has a value if its PLT entry serves as its address. */
		if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || !symbol.st_value)
			continue;

		const char *name = elf_strptr(elf, strings, symbol.st_name);

		if (!name || !*name)
			continue;
		table->symbols[i].raw_name = name;
		if (!tgpi_ranges_add(&table->ranges, symbol.st_value,
				     symbol.st_value + (symbol.st_size ? symbol.st_size : 1),
				     rank_of(&symbol, name) << RANK_SHIFT | (uint32_t)i))
			table->store->has_failed = true;
	}
	tgpi_ranges_sort(&table->ranges);
}

bool tgpi_symbol_table_read(struct tgpi_symbol_table *table, struct tgpi_store *store, Elf *elf,
			    GElf_Word type)
{
	table->store = store;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		GElf_Shdr header;

		if (!gelf_getshdr(section, &header) || header.sh_type != type)
			continue;

		Elf_Data *data = elf_getdata(section, NULL);

		if (data)
			add_symbols(table, elf, data, header.sh_link);
		return data;
	}
	return false;
}

const struct tgpi_symbol *tgpi_symbol_at(struct tgpi_symbol_table *table, uint64_t address)
{
	const struct tgpi_range *range = tgpi_ranges_find(&table->ranges, address);

	if (!range)
		return NULL;

	struct tgpi_symbol *symbol = &table->symbols[(uint32_t)range->value];

	if (!symbol->name)
		symbol->name = tgpi_source_name(table->store, symbol->raw_name);
	return symbol;
}
