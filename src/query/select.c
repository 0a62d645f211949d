#include "query/select.h"

#include <fnmatch.h>
#include <string.h>

static bool matches(const char *pattern, const char *name)
{
	size_t length = strcspn(pattern, "*?[");

	if (strncmp(pattern, name, length) != 0)
		return false;
	if (pattern[length])
		return fnmatch(pattern, name, 0) == 0;
	return !name[length] || name[length] == '.' || (length && pattern[length - 1] == '.');
}

static bool is_selected(const struct tgpi_name_selection *selection, const char *name)
{
	regmatch_t match;

	for (size_t i = 0; i < selection->pattern_count; i++)
		if (matches(selection->patterns[i], name))
			return true;
	if (selection->regex)
		return regexec(selection->regex, name, 1, &match, 0) == 0 && match.rm_so == 0;
	return tgpi_selection_is_all(selection);
}

const struct tgp_snapshot *tgpi_select(const struct tgpi_name_selection *selection,
				       const struct tgp_snapshot *snapshot, struct tgpi_pool *pool)
{
	if (tgpi_selection_is_all(selection))
		return snapshot;

	struct tgp_snapshot *selected = tgpi_pool_alloc(pool, 1, sizeof(*selected));
	const struct tgp_entry **entries =
		tgpi_pool_alloc(pool, snapshot->entry_count, sizeof(void *));

	if (!selected || !entries)
		return NULL;
	*selected = *snapshot;
	selected->entries = entries;
	selected->entry_count = 0;
	for (size_t i = 0; i < snapshot->entry_count; i++)
		if (is_selected(selection, snapshot->entries[i]->name))
			entries[selected->entry_count++] = snapshot->entries[i];
	return selected;
}

struct tgpi_sample *tgpi_select_each(const struct tgpi_name_selection *selection,
				     struct tgpi_samples all, struct tgpi_pool *pool)
{
	struct tgpi_sample *items = tgpi_pool_alloc(pool, all.count, sizeof(*items));

	for (size_t i = 0; items && i < all.count; i++) {
		items[i] = all.items[i];
		items[i].now = tgpi_select(selection, items[i].now, pool);
		if (!items[i].now)
			items = NULL;
	}
	return items;
}
