#include "symbols/module.h"

#include "base/compiler.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char *explain(int rc)
{
	if (rc == -ESTALE)
		return "it has changed since it ran (its build id differs)";
	if (rc == -ENOEXEC)
		return "it is not an ELF file";
	return rc < 0 ? strerror(-rc) : "it is stripped, and no debug file was found";
}

void tgpi_module_open(struct tgpi_module_files *module, const struct tgpi_module *id,
		      const struct tgpi_symbols *owner)
{
	struct tgpi_store *store = &module->store;

	module->owner = owner;
	module->id.path = tgpi_store_printf(store, "%s", id->path);
	module->id.build_id = tgpi_store_printf(store, "%s", id->build_id);

	int rc = tgpi_elf_open(store, id->path, id->build_id, &module->file);

	/* The debug file of the build that ran serves even if the module itself is gone. */
	module->file.build_id = module->id.build_id;
	tgpi_elf_open_debug(store, &module->file, id->path, owner->debug_folder, &module->debug);
	if (!tgpi_symbol_table_read(&module->symbols, store, module->debug.elf, SHT_SYMTAB) &&
	    !tgpi_symbol_table_read(&module->symbols, store, module->file.elf, SHT_SYMTAB))
		tgpi_symbol_table_read(&module->symbols, store, module->file.elf, SHT_DYNSYM);
	module->warning = tgpi_store_printf(store, "functions of %s are shown as offsets: %s",
					    *id->path ? id->path : "generated code", explain(rc));
}

void tgpi_module_close(struct tgpi_module_files *module)
{
	tgpi_bodies_close(&module->bodies);
	tgpi_ranges_free(&module->symbols.ranges);
	tgpi_elf_close(&module->debug);
	tgpi_elf_close(&module->file);
	tgpi_pool_free(&module->store.pool);
}

const char *tgpi_module_name_at(struct tgpi_module_files *module, uint64_t address)
{
	const struct tgpi_symbol *symbol = tgpi_symbol_at(&module->symbols, address);

	if (symbol && *symbol->name)
		return symbol->name;
	if (module->warning)
		module->owner->warn(module->owner->context, module->warning);
	module->warning = NULL;
	return tgpi_store_printf(&module->store, "%s+0x%" PRIx64, basename(module->id.path),
				 address);
}

static void read_dwarf(struct tgpi_module_files *module)
{
	if (!tgpi_bodies_open(&module->bodies, &module->symbols, module->file.elf))
		tgpi_bodies_open(&module->bodies, &module->symbols, module->debug.elf);
	/* libdw has learnt from the descriptors where to look for further files. */
	tgpi_elf_release(&module->file);
	tgpi_elf_release(&module->debug);
	module->has_read_dwarf = true;
}

void tgpi_module_read_ahead(struct tgpi_module_files *module, const bool *stop)
{
	if (!module->has_read_dwarf)
		read_dwarf(module);
	for (size_t i = 0; i < module->bodies.unit_count && !TGPI_LOAD(*stop); i++)
		tgpi_bodies_read_unit(&module->bodies, i);
}

static struct tgpi_body *holder_of(struct tgpi_body *body)
{
	while (body && body->caller)
		body = body->caller;
	return body;
}

/* Return: the innermost copy of the function @name, whose own code is @own, from @body outwards. */
static struct tgpi_body *find_copy(struct tgpi_body *body, struct tgpi_body *own, const char *name)
{
	while (body && !(own && tgpi_bodies_share_source(body, own)) &&
	       strcmp(tgpi_body_definition(body).function, name) != 0)
		body = body->caller;
	return body;
}

/* The stack is @first, unless that is NULL, and then the calls of @body and those around it. */
static void set_inlining(struct tgpi_module_files *module, struct tgpi_site *site,
			 const struct tgpi_position *first, struct tgpi_body *body)
{
	size_t count = first ? 1 : 0;

	for (const struct tgpi_body *inner = body; inner && inner->caller; inner = inner->caller)
		count++;

	struct tgpi_position *stack =
		count ? tgpi_store_alloc(&module->store, count, sizeof(*stack)) : NULL;

	if (!stack)
		return;
	site->kind = TGPI_SITE_INLINED;
	site->inlined_count = count;
	site->inlined_at = stack;
	if (first)
		*stack++ = *first;
	for (; body && body->caller; body = body->caller)
		*stack++ = tgpi_body_call(body);
}

static void set_definition(struct tgpi_site *site, struct tgpi_body *body)
{
	if (body) {
		site->file = tgpi_body_definition(body).file;
		site->line = tgpi_body_definition(body).line;
	}
}

static bool have_same_name(const struct tgpi_symbol *a, const struct tgpi_symbol *b)
{
	return a == b || (a && b && strcmp(a->name, b->name) == 0);
}

/* @site has its name. @symbol is the function's, and may be NULL. */
static void describe_function(struct tgpi_module_files *module, struct tgpi_site *site,
			      const struct tgpi_symbol *symbol, uint64_t call)
{
	struct tgpi_body *inner = tgpi_body_at(&module->bodies, call);
	struct tgpi_body *own = holder_of(tgpi_body_at(&module->bodies, site->function_address));
	struct tgpi_body *copy = find_copy(inner, own, site->name);

	set_definition(site, own ? own : copy);
	if (copy) {
		set_inlining(module, site, NULL, copy);
	} else if (!have_same_name(symbol, tgpi_symbol_at(&module->symbols, call))) {
		/* DWARF has no such copy, but the hook is in another function's code. */
		struct tgpi_position first =
			inner ? tgpi_body_position(inner, call)
			      : (struct tgpi_position){ tgpi_module_name_at(module, call), "", 0 };

		set_inlining(module, site, &first, inner);
	}
}

static void describe_hook(struct tgpi_module_files *module, struct tgpi_site *site, uint64_t call)
{
	struct tgpi_body *inner = tgpi_body_at(&module->bodies, call);

	set_definition(site, inner);
	if (inner && inner->caller && *tgpi_body_definition(inner).function) {
		site->name = tgpi_body_definition(inner).function;
		set_inlining(module, site, NULL, inner);
		return;
	}

	const struct tgpi_symbol *symbol = tgpi_symbol_at(&module->symbols, call);

	site->name = tgpi_module_name_at(module, call);
	/* A part that gcc split off is called by the rest, so one call would count as two. */
	if (symbol && strstr(symbol->raw_name, ".part."))
		site->label = "part";
}

void tgpi_module_describe(struct tgpi_module_files *module, struct tgpi_site *site,
			  const struct tgpi_symbol *home)
{
	/* The hook returns to the next instruction, which may be another function's. */
	uint64_t call = site->hook_address - 1;

	if (!module->has_read_dwarf)
		read_dwarf(module);
	if (site->function_address) {
		site->name = tgpi_module_name_at(module, site->function_address);
		describe_function(module, site,
				  tgpi_symbol_at(&module->symbols, site->function_address), call);
	} else if (home && *home->name) {
		site->name = home->name;
		describe_function(module, site, home, call);
	} else {
		describe_hook(module, site, call);
	}

	const struct tgpi_range *holder = tgpi_ranges_find(&module->symbols.ranges, call);

	/* Without DWARF, only this tells namesakes apart. */
	if (!site->function_address && !site->inlined_count && holder)
		site->function_address = holder->start;
}
