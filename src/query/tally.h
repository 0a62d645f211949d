/* A sum that does not fall when processes go, and needs no memory for each that has. */
#ifndef TGPI_QUERY_TALLY_H
#define TGPI_QUERY_TALLY_H

#include "query/select.h"
#include "query/sum.h"

/* Start with a zeroed one. */
struct tgpi_tally {
	struct tgpi_sum departed;
	struct tgpi_sum total;
};

/* Keep the counters, timers and losses of @leaving for good. Return: 0 or -ENOMEM. */
int tgpi_tally_retire(struct tgpi_tally *tally, struct tgpi_samples leaving);

/* Add up @present and the departed, into @tally->total.sample. Return: 0 or -ENOMEM. */
int tgpi_tally_update(struct tgpi_tally *tally, struct tgpi_samples present,
		      const struct tgpi_name_selection *selection, size_t unread);

void tgpi_tally_free(struct tgpi_tally *tally);

#endif
