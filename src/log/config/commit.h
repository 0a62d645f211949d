/* Putting a plan in force, wholly or not at all. For the configuring thread. */
#ifndef TGPI_LOG_CONFIG_COMMIT_H
#define TGPI_LOG_CONFIG_COMMIT_H

#include "log/config/plan.h"

/*
 * Outputs that the plan lacks are closed, or with @keep_open only silenced, so that getting them
 * back archives nothing. Return: 0, or -errno with the failing output's origin in *@culprit.
 */
int tgpi_plan_commit(const struct tgpi_plan *plan, unsigned int flags, bool keep_open,
		     size_t *culprit, struct tgpi_buffer *reason);

#endif
