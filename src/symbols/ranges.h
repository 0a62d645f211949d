/* Ranges of addresses, which may nest and overlap, each with a value. A zeroed set is empty. */
#ifndef TGPI_SYMBOLS_RANGES_H
#define TGPI_SYMBOLS_RANGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct tgpi_range {
	uint64_t start;
	uint64_t end;
	uint64_t value;
	const struct tgpi_range *outer; /* the last earlier one that reaches past this start */
};

struct tgpi_ranges {
	struct tgpi_range *items;
	size_t count;
	size_t capacity;
};

/* Return: false if there is no memory. */
bool tgpi_ranges_add(struct tgpi_ranges *ranges, uint64_t start, uint64_t end, uint64_t value);

/* Call it after the last addition, and before the first search. */
void tgpi_ranges_sort(struct tgpi_ranges *ranges);

/* Return: of those that hold @address, the one with the greatest value, or NULL. */
const struct tgpi_range *tgpi_ranges_find(const struct tgpi_ranges *ranges, uint64_t address);

void tgpi_ranges_free(struct tgpi_ranges *ranges);

#endif
