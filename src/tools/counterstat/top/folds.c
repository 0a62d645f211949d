#include "tools/counterstat/top/folds.h"

#include "tools/common/usage.h"
#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_prefixes(const void *one, const void *other)
{
	return strcmp(one, other);
}

bool folds_is_closed(const struct folds *folds, const char *prefix)
{
	bool is_exception = tfind(prefix, &folds->exceptions, compare_prefixes) != NULL;

	return folds->is_closed_by_default != is_exception;
}

void folds_toggle(struct folds *folds, const char *prefix)
{
	char *copy = allocated(strdup(prefix));
	char *stored = *(char **)allocated(tsearch(copy, &folds->exceptions, compare_prefixes));

	if (stored == copy)
		return;
	tdelete(prefix, &folds->exceptions, compare_prefixes);
	free(stored);
	free(copy);
}

void folds_set_all(struct folds *folds, bool is_closed)
{
	tdestroy(folds->exceptions, free);
	*folds = (struct folds){ .is_closed_by_default = is_closed };
}
