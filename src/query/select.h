/* Choosing entries by name. */
#ifndef TGPI_QUERY_SELECT_H
#define TGPI_QUERY_SELECT_H

#include "query/sample.h"
#include "snapshot/model.h"
#include <regex.h>

/* An entry is taken if any part matches it, or if there is no part. */
struct tgpi_name_selection {
	const char **patterns; /* globs, or names that also stand for all that is under them */
	size_t pattern_count;
	const regex_t *regex; /* matches from the start of a name; may be NULL */
};

static inline bool tgpi_selection_is_all(const struct tgpi_name_selection *selection)
{
	return !selection->pattern_count && !selection->regex;
}

/* Return: @snapshot with only the selected entries, in @pool and pointing into it; or NULL. */
const struct tgp_snapshot *tgpi_select(const struct tgpi_name_selection *selection,
				       const struct tgp_snapshot *snapshot, struct tgpi_pool *pool);

/* The same for each of @all. Return: as many samples, or NULL. */
struct tgpi_sample *tgpi_select_each(const struct tgpi_name_selection *selection,
				     struct tgpi_samples all, struct tgpi_pool *pool);

#endif
