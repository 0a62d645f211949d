/* Which branches of the hierarchy are closed. A zeroed set has them all open. */
#ifndef COUNTERSTAT_TOP_FOLDS_H
#define COUNTERSTAT_TOP_FOLDS_H

#include <stdbool.h>

struct folds {
	bool is_closed_by_default;
	void *exceptions; /* a tsearch() tree of prefixes */
};

bool folds_is_closed(const struct folds *folds, const char *prefix);
void folds_toggle(struct folds *folds, const char *prefix);

/* This also releases its memory. */
void folds_set_all(struct folds *folds, bool is_closed);

#endif
