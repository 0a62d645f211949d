#include "analysis/stages.h"

#include "base/clock.h"
#include "base/compiler.h"
#include <string.h>

uint64_t tgpi_process_start_ns(struct tgpi_snapshot *const *processes, size_t index)
{
	return (uint64_t)processes[index]->view.start_unix_ns -
	       (uint64_t)processes[0]->view.start_unix_ns;
}

uint64_t tgpi_run_ns(struct tgpi_snapshot *const *processes, size_t count)
{
	uint64_t end_ns = 0;

	for (size_t i = 0; i < count; i++)
		tgpi_raise(&end_ns,
			   tgpi_process_start_ns(processes, i) + processes[i]->view.uptime_ns);
	return end_ns;
}

bool tgpi_is_own_step(enum tgpi_site_kind kind, const char *name)
{
	return kind == TGPI_SITE_LOADER &&
	       strncmp(name, TGPI_OWN_STAGE, strlen(TGPI_OWN_STAGE)) == 0;
}

const char *const tgpi_loader_steps[] = { TGPI_STAGE_EXEC, TGPI_STAGE_LOADING,
					  TGPI_STAGE_RELOCATION, TGPI_STAGE_CONSTRUCTORS };

/* Return: an index of tgpi_loader_steps, or -1. */
static int step_of(const struct tgpi_trace *trace, const struct tgpi_trace_node *node)
{
	const struct tgpi_site *site = &trace->sites[node->site];

	if (node->parent != TGPI_NO_INDEX || site->kind != TGPI_SITE_LOADER)
		return -1;
	for (int i = 0; i < TGPI_LOADER_STEP_COUNT; i++)
		if (strcmp(site->name, tgpi_loader_steps[i]) == 0)
			return i;
	return -1;
}

static void add_own_step(const struct tgpi_trace *trace, const struct tgpi_trace_node *node,
			 struct tgpi_loader_times *times)
{
	if (node->parent == TGPI_NO_INDEX) {
		if (strcmp(trace->sites[node->site].name, TGPI_STAGE_AUDIT) == 0)
			times->own_ns += node->total_ns;
		return;
	}

	int step = step_of(trace, &trace->nodes[node->parent]);

	if (step >= 0) {
		times->step_ns[step] = tgpi_ticks_between(node->total_ns, times->step_ns[step]);
		times->own_ns += node->total_ns;
	}
}

struct tgpi_loader_times tgpi_loader_times(const struct tgpi_trace *trace)
{
	struct tgpi_loader_times times = { 0 };

	/* A parent comes before its children. */
	for (size_t i = 0; i < trace->node_count; i++) {
		const struct tgpi_trace_node *node = &trace->nodes[i];
		const struct tgpi_site *site = &trace->sites[node->site];
		int step = step_of(trace, node);

		if (step >= 0)
			times.step_ns[step] += node->total_ns;
		else if (tgpi_is_own_step(site->kind, site->name))
			add_own_step(trace, node, &times);
	}
	return times;
}

uint64_t tgpi_before_main_ns(const struct tgpi_trace *trace)
{
	struct tgpi_loader_times times = tgpi_loader_times(trace);
	uint64_t ns = 0;

	for (int i = 0; i < TGPI_LOADER_STEP_COUNT; i++)
		ns += times.step_ns[i];
	return ns;
}
