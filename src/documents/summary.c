#include "documents/document.h"

#include "analysis/order.h"
#include "analysis/phases.h"
#include "analysis/stages.h"
#include "base/name.h"
#include "documents/json.h"
#include "documents/summary_notes.h"
#include "snapshot/array.h"
#include <errno.h>
#include <inttypes.h>

#define COST_COUNT 20
#define NS_PER_MS 1000000
#define READY_MILESTONE "startup"

struct milestone {
	const char *name;
	int32_t pid;
	uint32_t sequence;
	uint64_t time_ns;
};

static void print_processes(FILE *out, const struct tgpi_analysis *analysis)
{
	fputs(", \"processes\": [", out);
	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgp_snapshot *process = &analysis->processes[i]->view;

		tgpi_print_item(out, i, "program", process->program);
		fprintf(out, ", \"pid\": %" PRId32, process->pid);
		tgpi_print_text(out, "command", process->command);
		tgpi_print_text(out, "state", tgpi_state_name(process->state));
		tgpi_print_number(out, "start_ns", tgpi_process_start_ns(analysis->processes, i));
		tgpi_print_number(out, "duration_ns", process->uptime_ns);
		fputc('}', out);
	}
	fputs("\n]", out);
}

static int compare_milestones(const void *left, const void *right)
{
	const struct milestone *one = left, *other = right;

	return tgpi_order(one->time_ns, other->time_ns)
		       ?: tgpi_order(one->sequence, other->sequence);
}

static int gather_milestones(const struct tgpi_analysis *analysis, struct tgpi_array *all)
{
	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgp_snapshot *process = &analysis->processes[i]->view;
		uint64_t start_ns = tgpi_process_start_ns(analysis->processes, i);

		for (size_t j = 0; j < process->milestone_count; j++) {
			const struct tgp_milestone_time *reached = process->milestones[j];
			struct milestone milestone = { reached->name, process->pid, all->count,
						       start_ns + reached->uptime_ns };

			if (!tgpi_array_add(all, &milestone, sizeof(milestone)))
				return -ENOMEM;
		}
	}
	if (all->count)
		qsort(all->items, all->count, sizeof(struct milestone), compare_milestones);
	return 0;
}

/* Return: the one that says that the program is ready, or NULL. */
static const struct milestone *print_milestones(FILE *out, const struct milestone *milestones,
						size_t count)
{
	const struct milestone *ready = NULL;

	fputs(", \"milestones\": [", out);
	for (size_t i = 0; i < count; i++) {
		tgpi_print_item(out, i, "name", milestones[i].name);
		fprintf(out, ", \"pid\": %" PRId32, milestones[i].pid);
		tgpi_print_number(out, "time_ns", milestones[i].time_ns);
		fputc('}', out);
		if (!ready && strcmp(milestones[i].name, READY_MILESTONE) == 0)
			ready = &milestones[i];
	}
	fputs("\n]", out);
	tgpi_print_optional(out, "ready_ns", ready, ready ? ready->time_ns : 0);
	return ready;
}

struct stage_list {
	struct tgpi_json_list json;
	uint64_t end_ns;
};

static void print_stage(struct stage_list *list, const char *name, uint64_t end_ns)
{
	if (end_ns <= list->end_ns)
		return;
	tgpi_print_item(list->json.out, list->json.count++, "name", name);
	tgpi_print_number(list->json.out, "duration_ns", end_ns - list->end_ns);
	fputc('}', list->json.out);
	list->end_ns = end_ns;
}

static void print_stages(FILE *out, const struct tgpi_analysis *analysis,
			 const struct milestone *ready)
{
	struct tgpi_loader_times loader = tgpi_loader_times(analysis->processes[0]->trace);
	uint64_t run_ns = tgpi_run_ns(analysis->processes, analysis->process_count);
	struct stage_list list = { { out, 0 }, 0 };

	fputs(", \"stages\": [", out);
	for (size_t i = 0; i < TGPI_LOADER_STEP_COUNT; i++)
		print_stage(&list, tgpi_loader_steps[i], list.end_ns + loader.step_ns[i]);
	print_stage(&list, "recorder", list.end_ns + loader.own_ns);
	if (ready && ready->time_ns >= list.end_ns) {
		print_stage(&list, "until_ready", ready->time_ns);
		print_stage(&list, "after_ready", run_ns);
	} else {
		print_stage(&list, "rest", run_ns);
	}
	fputs("\n]", out);
}

/* Return: how many there are, the largest first. */
static size_t find_costs(const struct tgpi_analysis *analysis,
			 const struct tgpi_function *costs[COST_COUNT + 1])
{
	size_t count = 0;

	for (uint32_t i = 0; i < analysis->function_count; i++) {
		const struct tgpi_function *function = &analysis->functions[i];
		size_t place = count;

		if (!function->times.self_ns)
			continue;
		for (; place && costs[place - 1]->times.self_ns < function->times.self_ns; place--)
			costs[place] = costs[place - 1];
		costs[place] = function;
		count += count < COST_COUNT;
	}
	return count;
}

static void print_costs(FILE *out, const struct tgpi_analysis *analysis)
{
	const struct tgpi_function *costs[COST_COUNT + 1];
	size_t count = find_costs(analysis, costs);

	fputs(", \"costs\": [", out);
	for (size_t i = 0; i < count; i++) {
		tgpi_print_titled(out, i, costs[i]);
		tgpi_print_number(out, "calls", costs[i]->times.calls);
		tgpi_print_number(out, "total_ns", costs[i]->times.total_ns);
		tgpi_print_number(out, "self_ns", costs[i]->times.self_ns);
		fputc('}', out);
	}
	fputs("\n]", out);
}

static void print_content(struct tgpi_json_list *list, const char *name, bool is_present)
{
	if (is_present)
		fprintf(list->out, "%s\"%s\"", list->count++ ? ", " : "", name);
}

static void print_contents(FILE *out, const struct tgpi_analysis *analysis,
			   const struct tgpi_phases *phases)
{
	struct tgpi_json_list list = { out, 0 };
	size_t events = 0, entries = 0, decisions = 0;

	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgpi_snapshot *process = analysis->processes[i];
		const struct tgpi_trace *trace = process->trace;

		events += trace->call_count + trace->line_count;
		entries += process->view.entry_count;
		decisions += trace->compiler ? trace->compiler->inlining_count : 0;
	}
	fputs(", \"contents\": [", out);
	print_content(&list, "tree", analysis->node_count);
	print_content(&list, "timeline", events);
	print_content(&list, "counters", entries);
	print_content(&list, "phases", phases->events.count + phases->timers.count);
	print_content(&list, "inlining", decisions);
	fputc(']', out);
}

static void print_figures(FILE *out, const struct tgpi_analysis *analysis)
{
	uint64_t before_main_ns = tgpi_before_main_ns(analysis->processes[0]->trace);
	int64_t start_ns = analysis->processes[0]->view.start_unix_ns;

	fprintf(out, "{\"run\": %" PRIu32, analysis->options.run + 1);
	tgpi_print_number(out, "runs", analysis->recording->run_count);
	tgpi_print_optional(out, "start_unix_ms", start_ns > 0, (uint64_t)start_ns / NS_PER_MS);
	tgpi_print_number(out, "duration_ns",
			  tgpi_run_ns(analysis->processes, analysis->process_count));
	tgpi_print_optional(out, "before_main_ns", before_main_ns, before_main_ns);
	tgpi_print_number(out, "total_ns", analysis->total_ns);
	tgpi_print_number(out, "traced_calls", analysis->traced_calls);
	tgpi_print_number(out, "overhead_ns", analysis->overhead_ns);
}

int tgpi_print_summary(FILE *out, const struct tgpi_analysis *analysis)
{
	struct tgpi_array milestones = { 0 };
	struct tgpi_phases phases;
	int rc = tgpi_phases_analyse(analysis->processes, analysis->process_count, &phases)
			 ?: gather_milestones(analysis, &milestones);

	if (rc == 0) {
		print_figures(out, analysis);
		print_contents(out, analysis, &phases);
		print_processes(out, analysis);
		print_stages(out, analysis,
			     print_milestones(out, milestones.items, milestones.count));
		print_costs(out, analysis);
		tgpi_print_summary_notes(out, analysis);
		fputs("}\n", out);
	}
	free(milestones.items);
	tgpi_phases_free(&phases);
	return rc;
}
