#include "regression/observation.h"

#include "analysis/analysis.h"
#include "analysis/stages.h"
#include <errno.h>

struct observer {
	struct tgpi_recording run; /* that run alone, without the labels of its scopes */
	uint32_t number;
	size_t column;
	struct tgpi_buffer *out;
	struct tgpi_pool pool;
};

static void *duplicate(struct tgpi_pool *pool, const void *items, size_t count, size_t size)
{
	void *copy = tgpi_pool_alloc(pool, count + 1, size);

	return copy && count ? memcpy(copy, items, count * size) : copy;
}

/* Adding the labels up afterwards would count twice a scope that lies within another of its name.
 */
static struct tgpi_snapshot *without_labels(struct tgpi_pool *pool,
					    const struct tgpi_snapshot *process)
{
	struct tgpi_snapshot *copy = duplicate(pool, process, 1, sizeof(*copy));
	struct tgpi_trace *trace = duplicate(pool, process->trace, 1, sizeof(*trace));
	struct tgpi_site *sites =
		duplicate(pool, process->trace->sites, process->trace->site_count, sizeof(*sites));

	if (!copy || !trace || !sites)
		return NULL;
	for (size_t i = 0; i < trace->site_count; i++)
		if (sites[i].kind != TGPI_SITE_LOADER)
			sites[i].label = "";
	trace->sites = sites;
	copy->trace = trace;
	return copy;
}

static int take_run(struct observer *observer, const struct tgpi_recording *recording)
{
	struct tgpi_recording *run = &observer->run;

	run->run_count = recording->run_count;
	run->processes = tgpi_pool_alloc(&observer->pool, recording->process_count, sizeof(void *));
	if (!run->processes)
		return -ENOMEM;
	for (size_t i = 0; i < recording->process_count; i++) {
		if (recording->processes[i]->trace->run != observer->number)
			continue;
		run->processes[run->process_count] =
			without_labels(&observer->pool, recording->processes[i]);
		if (!run->processes[run->process_count++])
			return -ENOMEM;
	}
	return 0;
}

static void add(struct observer *observer, struct tgpi_observation observation)
{
	observation.column = observer->column;
	observation.label = observation.label ? observation.label : "";
	observation.place = observation.place ? observation.place : "";
	tgpi_buffer_add(observer->out, &observation, sizeof(observation));
}

static void add_time(struct observer *observer, enum tgpi_subject_kind kind, const char *name,
		     uint64_t ns)
{
	add(observer,
	    (struct tgpi_observation){ kind, .name = name, .of[TGPI_FIGURE_TIME] = (double)ns });
}

static enum tgpi_subject_kind kind_of(const struct tgpi_function *function)
{
	switch (function->kind) {
	case TGPI_SITE_SCOPE:
		return TGPI_SUBJECT_SCOPE;
	case TGPI_SITE_LOADER:
		return TGPI_SUBJECT_LOADER;
	case TGPI_SITE_PHASE:
		return TGPI_SUBJECT_PHASE;
	default:
		return TGPI_SUBJECT_FUNCTION;
	}
}

static void add_function(struct observer *observer, const struct tgpi_function *function,
			 const struct tgpi_call_times *with_hooks)
{
	const struct tgpi_call_times *times = &function->times;
	struct tgpi_observation seen = {
		kind_of(function),
		.name = function->name,
		.label = function->label,
		.place = basename(*function->file ? function->file : function->module),
	};

	seen.of[TGPI_FIGURE_SELF] = (double)times->self_ns;
	seen.of[TGPI_FIGURE_TOTAL] = (double)times->total_ns;
	seen.of[TGPI_FIGURE_MAX] = (double)times->max_ns;
	seen.of[TGPI_FIGURE_CALLS] = (double)times->calls;
	seen.of[TGPI_FIGURE_SELF_HOOKS] = (double)(with_hooks->self_ns - times->self_ns);
	seen.of[TGPI_FIGURE_TOTAL_HOOKS] = (double)(with_hooks->total_ns - times->total_ns);
	add(observer, seen);
}

static int add_functions(struct observer *observer)
{
	struct tgpi_analysis_options options = { .run = observer->number, .omits_tree = true };
	struct tgpi_analysis net, gross;
	int rc = tgpi_analyse(&observer->run, &options, &net);

	if (rc < 0)
		return rc;
	options.keeps_overhead = true;
	rc = tgpi_analyse(&observer->run, &options, &gross);
	for (uint32_t i = 0; rc == 0 && i < net.function_count; i++)
		if (net.functions[i].is_shown &&
		    !tgpi_is_own_step(net.functions[i].kind, net.functions[i].name))
			add_function(observer, &net.functions[i], &gross.functions[i].times);
	if (rc == 0)
		tgpi_analysis_free(&gross);
	tgpi_analysis_free(&net);
	return rc;
}

static void add_counters(struct observer *observer, const struct tgp_snapshot *process)
{
	for (size_t i = 0; i < process->entry_count; i++) {
		const struct tgp_entry *entry = process->entries[i];
		struct tgpi_observation seen = { TGPI_SUBJECT_COUNTER, entry->unit,
						 .name = entry->name };

		seen.of[TGPI_FIGURE_VALUE] = entry->kind == TGP_KIND_GAUGE ? (double)entry->gauge
									   : (double)entry->counter;
		if (entry->kind == TGP_KIND_COUNTER || entry->kind == TGP_KIND_GAUGE)
			add(observer, seen);
	}
}

/* Times count from the start of the run's first process. */
static void add_processes(struct observer *observer)
{
	const struct tgpi_recording *run = &observer->run;
	uint64_t before_main_ns = tgpi_before_main_ns(run->processes[0]->trace);

	for (size_t i = 0; i < run->process_count; i++) {
		const struct tgp_snapshot *process = &run->processes[i]->view;
		uint64_t start_ns = tgpi_process_start_ns(run->processes, i);

		for (size_t j = 0; j < process->milestone_count; j++)
			add_time(observer, TGPI_SUBJECT_MILESTONE, process->milestones[j]->name,
				 start_ns + process->milestones[j]->uptime_ns);
		add_counters(observer, process);
	}
	add_time(observer, TGPI_SUBJECT_STAGE, TGPI_STAGE_RUN,
		 tgpi_run_ns(run->processes, run->process_count));
	if (before_main_ns)
		add_time(observer, TGPI_SUBJECT_STAGE, TGPI_STAGE_BEFORE_MAIN, before_main_ns);
}

int tgpi_observe_run(const struct tgpi_recording *recording, uint32_t run, size_t column,
		     struct tgpi_buffer *out)
{
	struct observer observer = { .number = run, .column = column, .out = out };
	int rc = take_run(&observer, recording);

	if (rc == 0)
		rc = add_functions(&observer);
	if (rc == 0)
		add_processes(&observer);
	tgpi_pool_free(&observer.pool);
	return out->failed ? -ENOMEM : rc;
}
