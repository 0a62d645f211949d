#include "views/catalogue.h"

#include "views/builtin.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

static size_t index_of(const struct tgpi_views *views, const char *name)
{
	size_t i = 0;

	while (i < views->count && strcasecmp(views->items[i].name, name) != 0)
		i++;
	return i;
}

const struct tgpi_view *tgpi_views_find(const struct tgpi_views *views, const char *name)
{
	size_t index = index_of(views, name);

	return index < views->count ? &views->items[index] : NULL;
}

static int add_view(struct tgpi_views *views, const struct tgpi_view_definition *all, size_t index)
{
	static const struct tgpi_yaml_place top = { 0 }, list = { &top, "views", 0 };
	const struct tgpi_yaml_place place = { &list, NULL, index };
	struct tgpi_view view;
	int rc = tgpi_view_compile(&all[index], &place, &views->pool, &view, &views->fault);

	if (rc < 0)
		return rc;
	for (size_t i = 0; i < index; i++)
		if (strcasecmp(all[i].name, view.name) == 0)
			return tgpi_yaml_refuse(&views->fault,
						(struct tgpi_yaml_culprit){ 0, &place, view.name },
						"views[%zu] has this name too", i);

	size_t slot = index_of(views, view.name);

	views->count += slot == views->count;
	views->items[slot] = view;
	return 0;
}

static int add_views(struct tgpi_views *views, const struct tgpi_view_definitions *definitions)
{
	struct tgpi_view *items =
		reallocarray(views->items, views->count + definitions->views_count, sizeof(*items));
	int rc = 0;

	if (!items)
		return tgpi_yaml_fail(&views->fault, ENOMEM);
	views->items = items;
	for (size_t i = 0; rc == 0 && i < definitions->views_count; i++)
		rc = add_view(views, definitions->views, i);
	return rc;
}

static int add_file(struct tgpi_views *views, const char *path, struct tgpi_view_definitions **keep)
{
	views->fault.file = path;

	int rc = tgpi_view_definitions_load(path, keep, &views->fault);

	return rc == 0 && *keep ? add_views(views, *keep) : rc;
}

/* The XDG Base Directory Specification has an empty or relative path ignored. */
static int add_user_file(struct tgpi_views *views)
{
	const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
	bool has_config = config && *config == '/';
	char *path;

	if (!has_config && !home)
		return 0;
	if (asprintf(&path, "%s%s/tagperf/views.yaml", has_config ? config : home,
		     has_config ? "" : "/.config") < 0)
		return tgpi_yaml_fail(&views->fault, ENOMEM);

	int rc = access(path, F_OK) == 0 ? add_file(views, path, &views->user_file) : 0;

	views->fault.file = NULL;
	free(path);
	return rc;
}

int tgpi_views_load(const char *path, struct tgpi_views *out)
{
	*out = (struct tgpi_views){ .fault.file = "the built-in views" };

	int rc = add_views(out, &tgpi_builtin_views);

	if (rc == 0)
		rc = add_user_file(out);
	return rc == 0 && path ? add_file(out, path, &out->given_file) : rc;
}

void tgpi_views_free(struct tgpi_views *views)
{
	tgpi_view_definitions_free(views->given_file);
	tgpi_view_definitions_free(views->user_file);
	tgpi_pool_free(&views->pool);
	free(views->items);
}
