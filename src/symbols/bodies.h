/* The bodies of functions that DWARF describes. A unit is walked once, when it is first needed. */
#ifndef TGPI_SYMBOLS_BODIES_H
#define TGPI_SYMBOLS_BODIES_H

#include "snapshot/trace.h"
#include "symbols/symbol_table.h"
#include <elfutils/libdw.h>

/* A function's own code, or an inlined copy of it. */
struct tgpi_body {
	Dwarf_Die die;
	struct tgpi_unit *unit;
	struct tgpi_body *caller; /* what it is inlined into, or NULL */
	/* Their functions are NULL until they are asked for. */
	struct tgpi_position definition;
	struct tgpi_position call;
};

/* A zeroed one has none. */
struct tgpi_bodies {
	struct tgpi_store *store;
	struct tgpi_symbol_table *symbols;
	Dwarf *dwarf;
	size_t unit_count;
	struct tgpi_unit *units;
	struct tgpi_ranges unit_ranges;
};

/* @elf may be NULL. It and @symbols must outlast @bodies. Return: whether it has DWARF for code. */
bool tgpi_bodies_open(struct tgpi_bodies *bodies, struct tgpi_symbol_table *symbols, Elf *elf);
void tgpi_bodies_close(struct tgpi_bodies *bodies);

/* Do now what the first look into the unit @index would. */
void tgpi_bodies_read_unit(struct tgpi_bodies *bodies, size_t index);

/* Return: the innermost that holds @address, or NULL. */
struct tgpi_body *tgpi_body_at(struct tgpi_bodies *bodies, uint64_t address);

struct tgpi_position tgpi_body_definition(struct tgpi_body *body);

/* Return: where the inlined @body is called. */
struct tgpi_position tgpi_body_call(struct tgpi_body *body);

/* Return: the place of the instruction at @address, which is @body's own. */
struct tgpi_position tgpi_body_position(struct tgpi_body *body, uint64_t address);

bool tgpi_bodies_share_source(struct tgpi_body *a, struct tgpi_body *b);

#endif
