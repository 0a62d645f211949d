#include "synthetic.h"

#include "sample.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PACE_NOISE 0.06 /* from run to run, for all functions alike */
#define OWN_NOISE 0.015 /* from run to run, for one function */
#define BIAS 0.007	/* from recording to recording, for one function */
#define INTERRUPTION_NS 4e6
#define NS_BETWEEN_INTERRUPTIONS 100e6
#define NS_PER_TICK 100000000
#define TICKS_PER_PHASE 15

static double scatter(unsigned short *state, double deviation)
{
	double radius = sqrt(-2 * log(1 - erand48(state)));

	return exp(deviation * radius * cos(2 * M_PI * erand48(state)));
}

static void add_node(struct tgpi_snapshot *process, enum tgpi_site_kind kind, const char *name,
		     uint32_t parent, uint64_t calls, double ns)
{
	struct tgpi_trace *trace = process->trace;
	uint64_t self_ns = (uint64_t)llround(ns);

	trace->nodes[trace->node_count++] = (struct tgpi_trace_node){
		.parent = parent,
		.site = (uint32_t)trace->site_count,
		.calls = calls,
		.total_ns = self_ns,
		.self_ns = self_ns,
		.max_ns = self_ns / calls,
	};
	trace->sites[trace->site_count++] = (struct tgpi_site){
		.kind = kind,
		.name = tgpi_pool_copy(&process->pool, name, strlen(name)),
		.label = "",
		.file = "",
		.module = TGPI_NO_INDEX,
	};
	if (parent != TGPI_NO_INDEX)
		trace->nodes[parent].max_ns = trace->nodes[parent].total_ns += self_ns;
	process->view.uptime_ns += self_ns;
}

static struct tgpi_snapshot *start_process(uint32_t run, size_t nodes)
{
	static struct tgpi_trace_thread thread = { 1, "app", true };
	struct tgpi_snapshot *process = tgpi_snapshot_new();
	struct tgpi_pool *pool = &process->pool;

	process->view.pid = 100 + (int32_t)run;
	process->view.state = TGP_STATE_EXITED;
	process->trace = tgpi_pool_alloc(pool, 1, sizeof(*process->trace));
	*process->trace = (struct tgpi_trace){
		.sites = tgpi_pool_alloc(pool, nodes, sizeof(struct tgpi_site)),
		.nodes = tgpi_pool_alloc(pool, nodes, sizeof(struct tgpi_trace_node)),
		.thread_count = 1,
		.threads = &thread,
		.filters = "",
		.run = run,
	};
	return process;
}

static void end_process(struct tgpi_snapshot *process)
{
	static const struct tgp_entry heap = {
		"heap.used", "", TGP_KIND_COUNTER, TGP_UNIT_BYTES, .counter = 4096, .string = "",
	};
	static const struct tgp_entry *const entries[] = { &heap };
	struct tgp_milestone_time *milestone =
		tgpi_pool_alloc(&process->pool, 1, sizeof(*milestone));
	const struct tgp_milestone_time **list = tgpi_pool_alloc(&process->pool, 1, sizeof(void *));

	*milestone = (struct tgp_milestone_time){ "startup", process->view.uptime_ns };
	*list = milestone;
	process->view.milestones = list;
	process->view.milestone_count = 1;
	process->view.entries = entries;
	process->view.entry_count = 1;
}

/* A phase is slow to its own degree, and costs a function up to 60%. */
static double phase_factor(const struct synthetic *plan, uint32_t tick, uint32_t function)
{
	unsigned short state[3] = { (unsigned short)(tick / TICKS_PER_PHASE),
				    (unsigned short)plan->phase_seed, 11 };

	erand48(state);
	return plan->phase_seed ? 1 + erand48(state) * 0.15 * (function % 5) : 1;
}

static double time_of(const struct synthetic *plan, uint32_t function, double pace,
		      unsigned short *state)
{
	bool is_odd = function == plan->odd;
	double ns = 12e6 / function * (is_odd && plan->odd_factor ? plan->odd_factor : 1);

	ns *= is_odd && plan->odd_waits ? 1 : pace;
	if (!plan->is_noisy)
		return ns;
	ns *= scatter(state, OWN_NOISE);
	return ns + (erand48(state) < ns / NS_BETWEEN_INTERRUPTIONS ? INTERRUPTION_NS : 0);
}

struct tgpi_recording *synthetic_record(struct synthetic plan)
{
	unsigned short state[3] = { 0x330e, (unsigned short)plan.seed, 7 };
	struct tgpi_recording *recording = malloc(sizeof(*recording));
	double *biases = calloc(plan.functions + 1, sizeof(*biases));

	*recording =
		(struct tgpi_recording){ plan.runs, plan.runs, calloc(plan.runs, sizeof(void *)) };
	for (uint32_t i = 0; i <= plan.functions; i++)
		biases[i] = scatter(state, plan.is_noisy ? BIAS : 0);
	for (uint32_t run = 0; run < plan.runs; run++) {
		struct tgpi_snapshot *process = start_process(run, plan.functions + 2);
		double pace = (plan.speed ?: 1) * scatter(state, plan.is_noisy ? PACE_NOISE : 0);
		uint32_t tick = plan.first_tick + run * plan.tick_step;

		process->view.start_unix_ns = (int64_t)tick * NS_PER_TICK;
		add_node(process, TGPI_SITE_LOADER, "loading", TGPI_NO_INDEX, 1, 3e6 * pace);
		add_node(process, TGPI_SITE_FUNCTION, "main", TGPI_NO_INDEX, 1, 0);
		for (uint32_t i = 1; i <= plan.functions; i++) {
			char name[16];

			snprintf(name, sizeof(name), "f%u", i);
			add_node(process, TGPI_SITE_FUNCTION, name, 1,
				 i + (i == plan.odd ? plan.odd_calls : 0),
				 time_of(&plan, i, pace * biases[i] * phase_factor(&plan, tick, i),
					 state));
		}
		end_process(process);
		recording->processes[run] = process;
	}
	free(biases);
	return recording;
}

void synthetic_save(struct tgpi_recording *recording, const char *path)
{
	sample_save_recording(recording, path);
	synthetic_free(recording);
}

void synthetic_free(struct tgpi_recording *recording)
{
	for (size_t i = 0; i < recording->process_count; i++)
		tgpi_snapshot_free(recording->processes[i]);
	free(recording->processes);
	free(recording);
}
