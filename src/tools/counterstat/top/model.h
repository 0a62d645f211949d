/* All that the full-screen view shows. It knows nothing of terminals. */
#ifndef COUNTERSTAT_TOP_MODEL_H
#define COUNTERSTAT_TOP_MODEL_H

#include "tools/counterstat/arguments/arguments.h"
#include "tools/counterstat/top/outline.h"

struct model {
	const struct arguments *arguments;
	struct tgpi_samples samples;
	size_t chosen; /* a process, counted from 1; 0 for their sum */
	int32_t chosen_pid;
	int64_t chosen_start_ns;
	const struct tgp_snapshot *sum; /* NULL if there is just one process to show */
	const struct tgp_snapshot *shown;
	struct tgpi_pool pool; /* behind shown */
	struct history history;
	struct outline outline;

	size_t first_line; /* these two are set by drawing */
	size_t page_size;
	bool is_paused;
	bool is_typing;
	bool shows_help;
	size_t first_help_line;
};

void model_init(struct model *model, const struct arguments *arguments);
void model_release(struct model *model);

/* @samples and @sum must last until the next call. */
void model_advance(struct model *model, struct tgpi_samples samples,
		   const struct tgp_snapshot *sum);

/* Return: the samples that are on show: one, or all. */
struct tgpi_samples model_samples(const struct model *model);

/* @step is 1 or -1. Both go round. */
void model_step_process(struct model *model, int step);
void model_step_order(struct model *model, int step);

#endif
