/* Views as they are written down. Scalars stay text, since libcyaml reads "10px" as 10. */
#ifndef TGPI_VIEWS_DEFINITION_H
#define TGPI_VIEWS_DEFINITION_H

#include "yaml/fault.h"
#include <stdint.h>

/* What was not given is NULL. */
struct tgpi_column_definition {
	const char *title;
	const char *width;
	const char *decimals;
	const char *formula;
	const char *align;
};

struct tgpi_view_definition {
	const char *name;
	const char *description;
	const struct tgpi_column_definition *columns;
	uint32_t columns_count;
};

struct tgpi_view_definitions {
	const char *version;
	const struct tgpi_view_definition *views;
	uint32_t views_count;
};

/* *@out is NULL for a file with nothing in it, and on failure. Return: 0 or -errno. */
int tgpi_view_definitions_load(const char *path, struct tgpi_view_definitions **out,
			       struct tgpi_yaml_fault *fault);
void tgpi_view_definitions_free(struct tgpi_view_definitions *definitions);

#endif
