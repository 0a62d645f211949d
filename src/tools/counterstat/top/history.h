/* What each entry has done lately. */
#ifndef COUNTERSTAT_TOP_HISTORY_H
#define COUNTERSTAT_TOP_HISTORY_H

#include "query/sample.h"

#define HISTORY_LENGTH 32

struct series {
	const struct tgp_entry *entry; /* of the latest sample */
	double rate;		       /* per second; a timer's calls. NAN if it is unknown */
	double share;		       /* seconds spent per second; NAN for what is no time */
	double points[HISTORY_LENGTH]; /* a gauge's values, or else rates; the latest is last */
	size_t point_count;
	char name[]; /* a copy, because an entry may go with its process */
};

static inline bool entry_is_time(const struct tgp_entry *entry)
{
	return entry->kind == TGP_KIND_TIMER ||
	       (entry->kind == TGP_KIND_COUNTER && entry->unit == TGP_UNIT_NANOSECONDS);
}

/* A zeroed one is empty. */
struct history {
	struct series **series; /* sorted by name */
	size_t count;
};

/* Follow the entries of @shown, which was made from @samples and lasts until the next call. */
void history_advance(struct history *history, const struct tgp_snapshot *shown,
		     struct tgpi_samples samples);
void history_clear(struct history *history);

#endif
