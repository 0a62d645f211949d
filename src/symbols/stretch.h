/* Sorting a module's code by the names of its functions, without reading DWARF. */
#ifndef TGPI_SYMBOLS_STRETCH_H
#define TGPI_SYMBOLS_STRETCH_H

#include "symbols/symbols.h"

typedef unsigned int tgpi_name_judge(void *context, const char *name);

struct tgpi_stretch {
	uint64_t start;
	uint64_t end;
	unsigned int verdict;
};

/* Find addresses around @address whose functions get the same verdict. Return: 0 or -ENOMEM. */
int tgpi_symbols_stretch(struct tgpi_symbols *symbols, const struct tgpi_module *id,
			 uint64_t address, tgpi_name_judge *judge, void *context,
			 struct tgpi_stretch *out);

/* Show @judge every function of the modules that have been read. */
void tgpi_symbols_judge_all(struct tgpi_symbols *symbols, tgpi_name_judge *judge, void *context);

#endif
