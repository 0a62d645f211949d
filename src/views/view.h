/* A named set of columns, checked and ready for use. */
#ifndef TGPI_VIEWS_VIEW_H
#define TGPI_VIEWS_VIEW_H

#include "views/definition.h"
#include "views/formula.h"

enum tgpi_alignment {
	TGPI_ALIGN_RIGHT,
	TGPI_ALIGN_LEFT,
	TGPI_ALIGN_CENTER,
};

struct tgpi_column {
	const char *title;
	const char *key; /* the title, made unique within the view and beside "pid" and the like */
	const struct tgpi_formula *formula;
	int width;
	int decimals;
	enum tgpi_alignment alignment;
};

struct tgpi_view {
	const char *name;
	const char *description;
	struct tgpi_column *columns;
	size_t column_count;
};

/* @out points into @pool and @definition, which stands at @place. Return: 0 or -errno. */
int tgpi_view_compile(const struct tgpi_view_definition *definition,
		      const struct tgpi_yaml_place *place, struct tgpi_pool *pool,
		      struct tgpi_view *out, struct tgpi_yaml_fault *fault);

#endif
