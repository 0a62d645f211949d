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

static bool leads_to_main(const struct tgpi_trace *trace, const struct tgpi_trace_node *node)
{
	static const char *const steps[] = { TGPI_STAGE_EXEC, TGPI_STAGE_LOADING,
					     TGPI_STAGE_RELOCATION, TGPI_STAGE_CONSTRUCTORS };
	const struct tgpi_site *site = &trace->sites[node->site];

	if (node->parent != TGPI_NO_INDEX || site->kind != TGPI_SITE_LOADER)
		return false;
	for (size_t i = 0; i < TGPI_LENGTH(steps); i++)
		if (strcmp(site->name, steps[i]) == 0)
			return true;
	return false;
}

uint64_t tgpi_before_main_ns(const struct tgpi_trace *trace)
{
	uint64_t all_ns = 0, own_ns = 0;

	for (size_t i = 0; i < trace->node_count; i++) {
		const struct tgpi_trace_node *node = &trace->nodes[i];
		const struct tgpi_site *site = &trace->sites[node->site];

		if (leads_to_main(trace, node))
			all_ns += node->total_ns;
		else if (tgpi_is_own_step(site->kind, site->name) &&
			 node->parent != TGPI_NO_INDEX &&
			 leads_to_main(trace, &trace->nodes[node->parent]))
			own_ns += node->total_ns;
	}
	return tgpi_ticks_between(own_ns, all_ns);
}
