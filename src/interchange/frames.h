/* What a function is called in a format that has no kinds. */
#ifndef TGPI_INTERCHANGE_FRAMES_H
#define TGPI_INTERCHANGE_FRAMES_H

#include "analysis/functions.h"

/* A scope must not merge with a function of its name. Return: the name, not escaped, or NULL. */
static inline const char *tgpi_frame_name(struct tgpi_pool *pool,
					  const struct tgpi_function *function)
{
	if (function->kind == TGPI_SITE_FUNCTION || function->kind == TGPI_SITE_GROUP)
		return function->title;
	return tgpi_pool_printf(pool, "%s [%s]", function->title,
				tgpi_site_kind_name(function->kind));
}

#endif
