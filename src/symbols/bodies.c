#include "symbols/unit.h"

#include <dwarf.h>
#include <stdlib.h>

#define MAX_NESTING 1024
#define MAX_ORIGINS 16 /* damaged DWARF may refer in a circle */

/* Return: the start of the first range, or 0 if there is none. */
static uint64_t add_ranges(struct tgpi_store *store, struct tgpi_ranges *ranges, Dwarf_Die *die,
			   uint64_t value)
{
	Dwarf_Addr base, start, end, first = 0;

	for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
		/* The linker leaves the code that it discards at 0. */
		if (!start || start >= end)
			continue;
		store->has_failed |= !tgpi_ranges_add(ranges, start, end, value);
		first = first ? first : start;
	}
	return first;
}

/* The units' own ranges are read, since clang writes no .debug_aranges. */
bool tgpi_bodies_open(struct tgpi_bodies *bodies, struct tgpi_symbol_table *symbols, Elf *elf)
{
	Dwarf_CU *cu = NULL;
	Dwarf_Die die;
	size_t count = 0;

	*bodies = (struct tgpi_bodies){ .store = symbols->store, .symbols = symbols };
	bodies->dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
	while (dwarf_get_units(bodies->dwarf, cu, &cu, NULL, NULL, NULL, NULL) == 0)
		count++;
	bodies->units = tgpi_store_alloc(bodies->store, count, sizeof(*bodies->units));
	cu = NULL;
	while (bodies->units && bodies->unit_count < count &&
	       dwarf_get_units(bodies->dwarf, cu, &cu, NULL, NULL, &die, NULL) == 0) {
		bodies->units[bodies->unit_count] =
			(struct tgpi_unit){ .owner = bodies, .die = die };
		add_ranges(bodies->store, &bodies->unit_ranges, &die, bodies->unit_count++);
	}
	tgpi_ranges_sort(&bodies->unit_ranges);
	if (!bodies->unit_ranges.count)
		tgpi_bodies_close(bodies);
	return bodies->dwarf;
}

void tgpi_bodies_close(struct tgpi_bodies *bodies)
{
	for (size_t i = 0; i < bodies->unit_count; i++) {
		tgpi_ranges_free(&bodies->units[i].code);
		tgpi_ranges_free(&bodies->units[i].addresses);
		free((void *)bodies->units[i].bodies);
	}
	tgpi_ranges_free(&bodies->unit_ranges);
	dwarf_end(bodies->dwarf);
	*bodies = (struct tgpi_bodies){ 0 };
}

uint64_t tgpi_origin_of(Dwarf_Die die)
{
	Dwarf_Attribute origin;

	for (int i = 0; i < MAX_ORIGINS && dwarf_attr(&die, DW_AT_abstract_origin, &origin); i++)
		if (!dwarf_formref_die(&origin, &die))
			break;
	return (uintptr_t)die.addr;
}

static bool reserve_body(struct tgpi_unit *unit)
{
	if (unit->body_count < unit->body_capacity)
		return true;

	size_t capacity = 2 * unit->body_capacity + 1;
	void *grown = reallocarray((void *)unit->bodies, capacity, sizeof(void *));

	if (!grown)
		return false;
	unit->bodies = grown;
	unit->body_capacity = capacity;
	return true;
}

/* Return: NULL if @die has no code. */
static struct tgpi_body *add_body(struct tgpi_unit *unit, Dwarf_Die *die, struct tgpi_body *caller)
{
	struct tgpi_store *store = unit->owner->store;
	size_t range_count = unit->code.count;
	uint64_t entry = add_ranges(store, &unit->code, die, unit->body_count);

	/* An inlined copy with no code of its own may still hold others. */
	if (!entry && !caller)
		return NULL;

	struct tgpi_body *body = tgpi_store_alloc(store, 1, sizeof(*body));

	if (!body || !reserve_body(unit)) {
		store->has_failed = true;
		unit->code.count = range_count;
		return NULL;
	}
	*body = (struct tgpi_body){ .die = *die, .unit = unit, .caller = caller };
	unit->bodies[unit->body_count++] = body;
	if (!caller) {
		uint64_t origin = tgpi_origin_of(*die);

		store->has_failed |= !tgpi_ranges_add(&unit->addresses, origin, origin + 1, entry);
	}
	return body;
}

/* @body is the one around @die, and becomes that around its children. Return: whether they count.
 */
static bool visit(struct tgpi_unit *unit, Dwarf_Die *die, struct tgpi_body **body)
{
	switch (dwarf_tag(die)) {
	case DW_TAG_subprogram:
		*body = add_body(unit, die, NULL);
		return true;
	case DW_TAG_inlined_subroutine:
		*body = *body ? add_body(unit, die, *body) : NULL;
		return true;
	/* gcc puts a lambda's code inside its type, and that inside a function. */
	case DW_TAG_class_type:
	case DW_TAG_structure_type:
	case DW_TAG_union_type:
	case DW_TAG_lexical_block:
	case DW_TAG_try_block:
	case DW_TAG_catch_block:
	case DW_TAG_namespace:
	case DW_TAG_module:
		return true;
	default:
		return false;
	}
}

static void walk(struct tgpi_unit *unit)
{
	struct {
		Dwarf_Die die;
		struct tgpi_body *around;
	} path[MAX_NESTING];
	Dwarf_Die split;
	uint8_t type;

	if (dwarf_cu_info(unit->die.cu, NULL, &type, NULL, &split, NULL, NULL, NULL) != 0)
		return;
	path[0].around = NULL;

	int depth = dwarf_child(type == DW_UT_skeleton && split.addr ? &split : &unit->die,
				&path[0].die) == 0
			    ? 0
			    : -1;

	while (depth >= 0) {
		struct tgpi_body *body = path[depth].around;

		if (visit(unit, &path[depth].die, &body) && depth + 1 < MAX_NESTING &&
		    dwarf_child(&path[depth].die, &path[depth + 1].die) == 0) {
			path[++depth].around = body;
			continue;
		}
		while (depth >= 0 && dwarf_siblingof(&path[depth].die, &path[depth].die) != 0)
			depth--;
	}
}

static void walk_once(struct tgpi_unit *unit)
{
	if (unit->is_walked)
		return;
	walk(unit);
	tgpi_ranges_sort(&unit->code);
	tgpi_ranges_sort(&unit->addresses);
	unit->is_walked = true;
}

void tgpi_bodies_read_unit(struct tgpi_bodies *bodies, size_t index)
{
	Dwarf_Files *files;

	walk_once(&bodies->units[index]);
	/* libdw keeps them, and the line table that it reads on the way. */
	dwarf_getsrcfiles(&bodies->units[index].die, &files, NULL);
}

struct tgpi_body *tgpi_body_at(struct tgpi_bodies *bodies, uint64_t address)
{
	const struct tgpi_range *range = tgpi_ranges_find(&bodies->unit_ranges, address);

	if (!range)
		return NULL;

	struct tgpi_unit *unit = &bodies->units[range->value];

	walk_once(unit);
	range = tgpi_ranges_find(&unit->code, address);
	return range ? unit->bodies[range->value] : NULL;
}

bool tgpi_bodies_share_source(struct tgpi_body *a, struct tgpi_body *b)
{
	return tgpi_origin_of(a->die) == tgpi_origin_of(b->die);
}
