#include "export/prometheus_process.h"

#include "base/compiler.h"
#include "base/memory_stream.h"
#include "base/name.h"
#include "export/prometheus_text.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define COMPARE(one, other) (((one) > (other)) - ((one) < (other)))

static uint64_t start_of(const struct tgp_snapshot *snapshot)
{
	return snapshot->start_unix_ns > 0 ? (uint64_t)snapshot->start_unix_ns : 0;
}

/* A sum has no start, so that its series go on while its members change. */
static int compare_identities(const struct tgp_snapshot *one, const struct tgp_snapshot *other)
{
	if (one->pid != other->pid || !one->pid)
		return COMPARE(one->pid, other->pid);
	return COMPARE(start_of(one), start_of(other));
}

static int compare_processes(const void *left, const void *right)
{
	const struct tgp_snapshot *one = ((const struct tgpi_process *)left)->snapshot;
	const struct tgp_snapshot *other = ((const struct tgpi_process *)right)->snapshot;
	int order = compare_identities(one, other);

	return order ? order : COMPARE(one->unix_ns, other->unix_ns);
}

static int make_labels(struct tgpi_process *process, size_t copy)
{
	const struct tgp_snapshot *snapshot = process->snapshot;
	size_t size;
	FILE *out = tgpi_memory_stream(&process->labels, &size);

	if (!out)
		return -ENOMEM;
	fprintf(out, "pid=\"%d\"", (int)snapshot->pid);
	tgpi_prometheus_print_label(out, "program", snapshot->program);
	if (snapshot->pid)
		fprintf(out, ",started=\"%" PRIu64 "\"", start_of(snapshot));
	if (copy > 1)
		fprintf(out, ",copy=\"%zu\"", copy);
	return ferror(out) | fclose(out) ? -ENOMEM : 0;
}

int tgpi_processes_label(struct tgpi_samples samples, struct tgpi_processes *out)
{
	struct tgpi_process *items = calloc(samples.count + 1, sizeof(*items));
	int rc = 0;

	*out = (struct tgpi_processes){ items, items ? samples.count : 0 };
	if (!items)
		return -ENOMEM;
	for (size_t i = 0; i < samples.count; i++)
		items[i].snapshot = samples.items[i].now;
	qsort(items, samples.count, sizeof(*items), compare_processes);
	for (size_t i = 0, copy = 1; rc == 0 && i < samples.count; i++) {
		if (i)
			copy = compare_identities(items[i - 1].snapshot, items[i].snapshot) == 0
				       ? copy + 1
				       : 1;
		rc = make_labels(&items[i], copy);
	}
	return rc;
}

void tgpi_processes_free(struct tgpi_processes processes)
{
	for (size_t i = 0; i < processes.count; i++)
		free(processes.items[i].labels);
	free(processes.items);
}

static void print_state(FILE *out, const char *name, const struct tgpi_process *process)
{
	for (enum tgp_state state = TGP_STATE_RUNNING; state <= TGP_STATE_SAVED; state++)
		fprintf(out, "%s{%s,state=\"%s\"} %d\n", name, process->labels,
			tgpi_state_name(state), state == process->snapshot->state);
}

static void end_with_seconds(FILE *out, uint64_t ns)
{
	fputs("} ", out);
	tgpi_prometheus_print_seconds(out, ns);
	fputc('\n', out);
}

static void print_start(FILE *out, const char *name, const struct tgpi_process *process)
{
	fprintf(out, "%s{%s", name, process->labels);
	end_with_seconds(out, start_of(process->snapshot));
}

static void print_uptime(FILE *out, const char *name, const struct tgpi_process *process)
{
	fprintf(out, "%s{%s", name, process->labels);
	end_with_seconds(out, process->snapshot->uptime_ns);
}

/* A milestone may be reached twice, so its name alone does not make a series. */
static void print_milestones(FILE *out, const char *name, const struct tgpi_process *process)
{
	for (size_t i = 0; i < process->snapshot->milestone_count; i++) {
		const struct tgp_milestone_time *milestone = process->snapshot->milestones[i];

		fprintf(out, "%s{%s", name, process->labels);
		tgpi_prometheus_print_label(out, "milestone", milestone->name);
		fprintf(out, ",order=\"%zu\"", i + 1);
		end_with_seconds(out, milestone->uptime_ns);
	}
}

static void print_losses(FILE *out, const char *name, const struct tgpi_process *process)
{
	for (size_t i = 0; i < process->snapshot->loss_count; i++)
		fprintf(out, "%s{%s,what=\"%s\"} %" PRIu64 "\n", name, process->labels,
			process->snapshot->losses[i]->name, process->snapshot->losses[i]->count);
}

void tgpi_processes_print(FILE *out, struct tgpi_processes processes)
{
	static const struct {
		const char *name;
		const char *help;
		void (*print)(FILE *out, const char *name, const struct tgpi_process *process);
	} gauges[] = {
		{ "tagperf_process_state", "1 for the state that the process is in.", print_state },
		{ "tagperf_process_start_time_seconds", "When the process started, in Unix time.",
		  print_start },
		{ "tagperf_process_uptime_seconds", "How long the process has run.", print_uptime },
		{ "tagperf_milestone_seconds", "The uptime at which a milestone was reached.",
		  print_milestones },
		{ "tagperf_missing", "How much the other metrics leave out.", print_losses },
	};

	for (size_t i = 0; i < TGPI_LENGTH(gauges); i++) {
		tgpi_prometheus_print_heading(out, gauges[i].name, "gauge", gauges[i].help);
		for (size_t j = 0; j < processes.count; j++)
			gauges[i].print(out, gauges[i].name, &processes.items[j]);
	}
}
