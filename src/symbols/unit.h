/* A compilation unit: what bodies.c finds in it, and positions.c reads. */
#ifndef TGPI_SYMBOLS_UNIT_H
#define TGPI_SYMBOLS_UNIT_H

#include "symbols/bodies.h"

struct tgpi_unit {
	struct tgpi_bodies *owner;
	Dwarf_Die die;
	bool is_walked;
	struct tgpi_ranges code;      /* the values index the bodies; an inner one's is greater */
	struct tgpi_ranges addresses; /* of the functions' own code, by tgpi_origin_of() */
	struct tgpi_body **bodies;
	size_t body_count;
	size_t body_capacity;
};

/* Return: a number that all copies of @die's function share, and no other. */
uint64_t tgpi_origin_of(Dwarf_Die die);

#endif
