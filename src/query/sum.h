/* Several processes as one, whose pid is 0. */
#ifndef TGPI_QUERY_SUM_H
#define TGPI_QUERY_SUM_H

#include "query/sample.h"
#include "snapshot/model.h"

/* Keeps the sum before, for rates. Start with a zeroed one. */
struct tgpi_sum {
	struct tgpi_sample sample;
	struct tgpi_pool now_pool;
	struct tgpi_pool before_pool;
};

/*
 * Add @samples up into @sum->sample, which has no tree, threads or milestones, and does not point
 * into them. The caller sets its elapsed_ns. @unread targets become a loss. Return: 0, or -ENOMEM
 * with @sum unchanged.
 */
int tgpi_sum_update(struct tgpi_sum *sum, struct tgpi_samples samples, size_t unread);

void tgpi_sum_free(struct tgpi_sum *sum);

#endif
