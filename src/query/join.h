/* The entries of several processes, brought together by name. */
#ifndef TGPI_QUERY_JOIN_H
#define TGPI_QUERY_JOIN_H

#include "query/sample.h"
#include "snapshot/model.h"

struct tgpi_member {
	const struct tgp_entry *entry;
	const struct tgpi_sample *sample;
};

struct tgpi_members {
	struct tgpi_member *items;
	size_t count;
};

/* Return: all entries by name, then in the order of @samples; the items are NULL on failure. */
struct tgpi_members tgpi_join(struct tgpi_samples samples, struct tgpi_pool *pool);

/* Take those that share the first name off @rest, which is not empty. */
struct tgpi_members tgpi_join_next(struct tgpi_members *rest);

#endif
