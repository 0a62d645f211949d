/* The views that jstat has. */
#ifndef TGPI_VIEWS_BUILTIN_H
#define TGPI_VIEWS_BUILTIN_H

#include "views/definition.h"

extern const struct tgpi_view_definitions tgpi_builtin_views;

#endif
