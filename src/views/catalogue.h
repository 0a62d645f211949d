/* Every view that the user can name. */
#ifndef TGPI_VIEWS_CATALOGUE_H
#define TGPI_VIEWS_CATALOGUE_H

#include "views/view.h"

struct tgpi_views {
	struct tgpi_view *items;
	size_t count;
	struct tgpi_yaml_fault fault;
	struct tgpi_view_definitions *given_file;
	struct tgpi_view_definitions *user_file;
	struct tgpi_pool pool;
};

/*
 * Take the built-in views, then the user's own, then those of @path, which may be NULL. A later
 * one replaces an earlier one of its name. Call tgpi_views_free() on @out, even on failure.
 * Return: 0, or -errno with the reason in @out's fault.
 */
int tgpi_views_load(const char *path, struct tgpi_views *out);
void tgpi_views_free(struct tgpi_views *views);

/* Return: the view @name, in any letter case, or NULL. */
const struct tgpi_view *tgpi_views_find(const struct tgpi_views *views, const char *name);

#endif
