/* The names, files and lines of bodies. */
#include "symbols/unit.h"

#include <dwarf.h>

static const char *text_of(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static uint32_t line_of(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word line;

	return dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &line) == 0
		       ? (uint32_t)line
		       : 0;
}

static const char *full_path(struct tgpi_store *store, Dwarf_Die *unit, const char *file)
{
	if (!file || *file == '/')
		return file ? file : "";

	const char *folder = text_of(unit, DW_AT_comp_dir);

	/* A folder that is itself relative, as -ffile-prefix-map makes it, tells nothing more. */
	return folder && *folder == '/' ? tgpi_store_printf(store, "%s/%s", folder, file) : file;
}

/* dwarf_decl_file() of elfutils 0.188 refuses file 0, which DWARF 5 allows and clang uses. */
static const char *file_of(struct tgpi_body *body, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word index;
	Dwarf_Half version;
	Dwarf_Die unit;
	Dwarf_Files *files;

	if (dwarf_formudata(dwarf_attr_integrate(&body->die, name, &attribute), &index) != 0 ||
	    !dwarf_cu_die(attribute.cu, &unit, &version, NULL, NULL, NULL, NULL, NULL) ||
	    (index == 0 && version < 5) || dwarf_getsrcfiles(&unit, &files, NULL) != 0)
		return "";
	return full_path(body->unit->owner->store, &unit, dwarf_filesrc(files, index, NULL, NULL));
}

/* A symbol comes first: sites are named by it, and gcc gives a static function no linkage name. */
static const char *name_of(struct tgpi_body *body, uint64_t own_code)
{
	struct tgpi_bodies *owner = body->unit->owner;
	const struct tgpi_symbol *symbol = tgpi_symbol_at(owner->symbols, own_code);

	if (symbol)
		return symbol->name;

	const char *name = text_of(&body->die, DW_AT_linkage_name);

	if (name)
		return tgpi_source_name(owner->store, name);
	name = text_of(&body->die, DW_AT_name);
	return name ? name : "";
}

static struct tgpi_position position_at(struct tgpi_unit *unit, const char *name, uint64_t address)
{
	Dwarf_Line *row = dwarf_getsrc_die(&unit->die, address);
	const char *file = dwarf_linesrc(row, NULL, NULL);
	int line = 0;

	dwarf_lineno(row, &line);
	return (struct tgpi_position){ name, full_path(unit->owner->store, &unit->die, file),
				       (uint32_t)line };
}

struct tgpi_position tgpi_body_definition(struct tgpi_body *body)
{
	if (body->definition.function)
		return body->definition;

	const struct tgpi_range *own_code =
		tgpi_ranges_find(&body->unit->addresses, tgpi_origin_of(body->die));
	const char *name = name_of(body, own_code ? own_code->value : 0);
	uint32_t line = line_of(&body->die, DW_AT_decl_line);

	/* gcc does not say where a lambda is declared. */
	if (!line && own_code)
		body->definition = position_at(body->unit, name, own_code->value);
	else
		body->definition =
			(struct tgpi_position){ name, file_of(body, DW_AT_decl_file), line };
	return body->definition;
}

struct tgpi_position tgpi_body_call(struct tgpi_body *body)
{
	if (!body->call.function)
		body->call = (struct tgpi_position){ tgpi_body_definition(body->caller).function,
						     file_of(body, DW_AT_call_file),
						     line_of(&body->die, DW_AT_call_line) };
	return body->call;
}

struct tgpi_position tgpi_body_position(struct tgpi_body *body, uint64_t address)
{
	return position_at(body->unit, tgpi_body_definition(body).function, address);
}
