#include "symbols/symbols.h"

#include "symbols/module.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Of a larger file, most units would be read in vain. */
#define MAX_READ_AHEAD ((size_t)32 << 20)

struct tgpi_symbols *tgpi_symbols_new(const char *debug_folder, tgpi_symbols_warner *warn,
				      void *context)
{
	struct tgpi_symbols *symbols = malloc(sizeof(*symbols));

	if (symbols)
		*symbols = (struct tgpi_symbols){ debug_folder, warn, context, NULL };
	return symbols;
}

void tgpi_symbols_free(struct tgpi_symbols *symbols)
{
	while (symbols && symbols->modules) {
		struct tgpi_module_files *module = symbols->modules;

		symbols->modules = module->next;
		tgpi_module_close(module);
		free(module);
	}
	free(symbols);
}

struct tgpi_module_files *tgpi_symbols_module(struct tgpi_symbols *symbols,
					      const struct tgpi_module *id)
{
	struct tgpi_module_files *module;

	for (module = symbols->modules; module; module = module->next)
		if (strcmp(module->id.build_id, id->build_id) == 0 &&
		    strcmp(module->id.path, id->path) == 0)
			return module;
	module = calloc(1, sizeof(*module));
	if (!module)
		return NULL;
	tgpi_module_open(module, id, symbols);
	module->next = symbols->modules;
	symbols->modules = module;
	return module;
}

static bool is_small(const struct tgpi_elf_file *file)
{
	size_t size = 0;

	return !file->elf || (elf_rawfile(file->elf, &size) && size <= MAX_READ_AHEAD);
}

void tgpi_symbols_read_ahead(struct tgpi_symbols *symbols, const char *path, const bool *stop)
{
	struct tgpi_store scratch = { 0 };
	struct tgpi_elf_file file = { 0 };
	struct tgpi_module_files *module = NULL;

	if (tgpi_elf_open(&scratch, path, NULL, &file) == 0 && is_small(&file))
		module = tgpi_symbols_module(
			symbols, &(struct tgpi_module){ .path = path, .build_id = file.build_id });
	if (module && is_small(&module->debug))
		tgpi_module_read_ahead(module, stop);
	tgpi_elf_close(&file);
	tgpi_pool_free(&scratch.pool);
}

static bool move_text(struct tgpi_pool *pool, const char **text)
{
	*text = **text ? tgpi_pool_copy(pool, *text, strlen(*text)) : "";
	return *text;
}

static bool move_site(struct tgpi_pool *pool, struct tgpi_site *site)
{
	struct tgpi_position *stack = tgpi_pool_alloc(pool, site->inlined_count, sizeof(*stack));

	for (size_t i = 0; stack && i < site->inlined_count; i++) {
		stack[i] = site->inlined_at[i];
		if (!move_text(pool, &stack[i].function) || !move_text(pool, &stack[i].file))
			return false;
	}
	site->inlined_at = stack;
	return stack && move_text(pool, &site->name) && move_text(pool, &site->file);
}

static bool name_site(struct tgpi_symbols *symbols, struct tgpi_snapshot *snapshot,
		      struct tgpi_site *site)
{
	const struct tgpi_module *ids = snapshot->trace->modules;
	struct tgpi_module_files *module = tgpi_symbols_module(symbols, &ids[site->module]);
	struct tgpi_module_files *home =
		site->home_address ? tgpi_symbols_module(symbols, &ids[site->home_module]) : module;

	if (!module || !home)
		return false;
	tgpi_module_describe(module, site, tgpi_symbol_at(&home->symbols, site->home_address));
	return !module->store.has_failed && !home->store.has_failed &&
	       move_site(&snapshot->pool, site);
}

int tgpi_symbols_name_sites(struct tgpi_symbols *symbols, struct tgpi_snapshot *snapshot)
{
	struct tgpi_trace *trace = snapshot->trace;

	for (size_t i = 0; i < trace->site_count; i++) {
		struct tgpi_site site = trace->sites[i];

		if (site.module == TGPI_NO_INDEX || *site.name)
			continue;
		if (!name_site(symbols, snapshot, &site))
			return -ENOMEM;
		trace->sites[i] = site;
	}
	return 0;
}
