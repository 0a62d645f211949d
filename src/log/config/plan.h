/*
 * A configuration as plain data. Options are tried out on it, and nothing else changes until
 * log/config/commit.h puts it in force. All of it is for the configuring thread.
 */
#ifndef TGPI_LOG_CONFIG_PLAN_H
#define TGPI_LOG_CONFIG_PLAN_H

#include "log/config/command.h"
#include "log/outputs/output.h"

struct tgpi_planned_output {
	bool in_use;
	bool configured;
	bool is_restored; /* no new option made it, so a file goes on where it ended */
	size_t survivor;  /* where in text the first selection that is still on starts, or 0 */
	size_t origin;	  /* the index of the last new option that named it, or SIZE_MAX */
	unsigned int decorators;
	struct tgpi_settings settings;
	struct tgpi_target target; /* its name is in text: ask tgpi_planned_target() */
	struct tgpi_buffer text;   /* the name, then a comma before each selection */
	char first_text[256];
};

struct tgpi_plan {
	enum tgp_async_mode async_mode;
	bool out_of_memory;
	size_t count;
	struct tgpi_planned_output *order[TGPI_MAX_OUTPUTS]; /* that of "#N" */
	struct tgpi_planned_output outputs[TGPI_MAX_OUTPUTS];
};

/* Return: a copy of @original, or of the configuration in force if that is NULL; or NULL. */
struct tgpi_plan *tgpi_plan_copy(const struct tgpi_plan *original);

/* @plan may be NULL. */
void tgpi_plan_free(struct tgpi_plan *plan);

/*
 * Apply @option to @plan. Unlike on a command line, output options always count.
 * With @known_only, a tag that no tag set has is an error. Return: 0, -EINVAL or -ENOSPC.
 */
int tgpi_plan_apply(struct tgpi_plan *plan, const char *option, size_t origin, bool known_only,
		    struct tgpi_buffer *reason);

struct tgpi_target tgpi_planned_target(const struct tgpi_planned_output *planned);

/* Return: a list that rebuilds its rules; missing if it has none. */
struct tgpi_span tgpi_planned_selections(const struct tgpi_planned_output *planned);

#endif
