/* usage: dump FILE. Print all that a profile or a region loads into, with no rounding. */
#include "base/clock.h"
#include "reader/traced.h"
#include "snapshot/compiler_events.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#define NUMBER(item, member) printf(" " #member "=%" PRIu64, (uint64_t)(item)->member)
#define SIGNED(item, member) printf(" " #member "=%" PRId64, (int64_t)(item)->member)
#define INDEX(item, member) printf(" " #member "=%" PRId32, (int32_t)(item)->member)
#define TEXT(item, member) printf(" " #member "='%s'", (item)->member)

/* Start a line for each @item of an array. */
#define EACH(item, array, count) \
	for (__auto_type item = (array); \
	     (count) && item < (array) + (count) && printf("\n" #item " %td:", item - (array)); \
	     item++)

static int64_t started_ns;

static int64_t now_ns(void)
{
	return (int64_t)tgpi_clock_ns(CLOCK_REALTIME);
}

static void print_times(const struct tgp_times *times)
{
	NUMBER(times, count), NUMBER(times, total_ns), NUMBER(times, self_ns);
	NUMBER(times, max_ns), NUMBER(times, open);
}

static void print_histogram(const struct tgp_histogram *histogram)
{
	printf("\nhistogram:");
	NUMBER(histogram, count), NUMBER(histogram, sum_ns), NUMBER(histogram, p50_ns);
	NUMBER(histogram, p90_ns), NUMBER(histogram, p99_ns);
	EACH(bucket, histogram->buckets, histogram->bucket_count)
		NUMBER(bucket, lower_ns), NUMBER(bucket, upper_ns), NUMBER(bucket, count);
}

static void print_entry(const struct tgp_entry *entry)
{
	TEXT(entry, name), TEXT(entry, description), NUMBER(entry, kind), NUMBER(entry, unit);
	if (entry->kind == TGP_KIND_COUNTER)
		NUMBER(entry, counter);
	if (entry->kind == TGP_KIND_GAUGE)
		SIGNED(entry, gauge);
	if (entry->kind == TGP_KIND_STRING)
		NUMBER(entry, truncated), TEXT(entry, string);
	if (entry->kind == TGP_KIND_TIMER)
		print_times(&entry->times), NUMBER(entry, abandoned), NUMBER(entry, untimed);
	if (entry->histogram)
		print_histogram(entry->histogram);
}

static void print_node(const struct tgp_node *node)
{
	TEXT(node->timer, name), NUMBER(node, depth), NUMBER(node, unplaced);
	if (node->label)
		TEXT(node, label);
	print_times(&node->times);
}

static void print_snapshot(const struct tgp_snapshot *process)
{
	SIGNED(process, pid), NUMBER(process, state), SIGNED(process, start_unix_ns);
	NUMBER(process, uptime_ns), TEXT(process, program), TEXT(process, command);
	if (process->unix_ns < started_ns || process->unix_ns > now_ns())
		SIGNED(process, unix_ns); /* not for a region, which is sampled as it is read */
	EACH(entry, process->entries, process->entry_count)
		print_entry(*entry);
	EACH(node, process->nodes, process->node_count)
		print_node(*node);
	EACH(thread, process->threads, process->thread_count) {
		SIGNED(*thread, tid), TEXT(*thread, name), NUMBER(*thread, is_main);
		EACH(open, (*thread)->calls, (*thread)->call_count)
			TEXT((*open)->node->timer, name), NUMBER(*open, elapsed_ns);
	}
	EACH(milestone, process->milestones, process->milestone_count)
		TEXT(*milestone, name), NUMBER(*milestone, uptime_ns);
	EACH(loss, process->losses, process->loss_count)
		TEXT(*loss, name), NUMBER(*loss, count);
}

static void print_site(const struct tgpi_site *site)
{
	NUMBER(site, kind), TEXT(site, name), TEXT(site, label), TEXT(site, file);
	NUMBER(site, line), INDEX(site, module);
	NUMBER(site, function_address), NUMBER(site, hook_address);
	EACH(inlined_at, site->inlined_at, site->inlined_count)
		TEXT(inlined_at, function), TEXT(inlined_at, file), NUMBER(inlined_at, line);
}

static void print_trace(const struct tgpi_trace *trace)
{
	printf("\ntrace:");
	NUMBER(trace, has_timeline), NUMBER(trace, timeline_was_full);
	NUMBER(trace, shortest_call_ns), NUMBER(trace, inner_overhead_ps);
	NUMBER(trace, outer_overhead_ps), TEXT(trace, filters), NUMBER(trace, run);
	SIGNED(trace, parent_pid), SIGNED(trace, wait_status);
	EACH(module, trace->modules, trace->module_count)
		TEXT(module, path), TEXT(module, build_id);
	EACH(site, trace->sites, trace->site_count)
		print_site(site);
	EACH(traced_thread, trace->threads, trace->thread_count)
		SIGNED(traced_thread, tid), TEXT(traced_thread, name),
			NUMBER(traced_thread, is_main);
	EACH(traced, trace->nodes, trace->node_count) {
		INDEX(traced, parent), INDEX(traced, site), INDEX(traced, thread);
		NUMBER(traced, flags), NUMBER(traced, calls), NUMBER(traced, total_ns);
		NUMBER(traced, self_ns), NUMBER(traced, max_ns);
	}
	EACH(call, trace->calls, trace->call_count) {
		INDEX(call, node), NUMBER(call, start_ns), NUMBER(call, duration_ns);
		NUMBER(call, overhead_ns), NUMBER(call, flags);
	}
	EACH(line, trace->lines, trace->line_count) {
		NUMBER(line, time_ns), SIGNED(line, tid), SIGNED(line, level);
		TEXT(line, tags), TEXT(line, text);
	}
}

static void print_compiler_events(const struct tgpi_compiler_events *events)
{
	printf("\ncompiler:");
	NUMBER(events, problem_total), NUMBER(events, problem_count);
	EACH(source, events->sources, events->source_count) {
		TEXT(source, name), TEXT(source, script), SIGNED(source, start);
		NUMBER(source, line), NUMBER(source, column), NUMBER(source, unit);
		printf(" text='%.*s'", (int)source->length, source->text);
	}
	EACH(compilation, events->compilations, events->compilation_count) {
		NUMBER(compilation, id), TEXT(compilation, name), TEXT(compilation, compiler);
		INDEX(compilation, source), NUMBER(compilation, inlining_count);
	}
	EACH(phase, events->phases, events->phase_count) {
		printf(" name='%s'", events->phase_names[phase->name]);
		NUMBER(phase, start_ns), NUMBER(phase, duration_ns), INDEX(phase, compilation);
		SIGNED(phase, tid), NUMBER(phase, level);
	}
	EACH(inlining, events->inlinings, events->inlining_count) {
		SIGNED(inlining, id), INDEX(inlining, parent), INDEX(inlining, source);
		TEXT(inlining, caller), TEXT(inlining, callee), TEXT(inlining, reason);
		SIGNED(inlining, position), NUMBER(inlining, parent_is_ambiguous);
	}
}

static int print_process(const char *path, size_t index)
{
	struct tgp_reader *reader = NULL;
	const struct tgp_snapshot *sample = NULL;
	int rc = tgpi_reader_open(path, index, true, &reader);

	if (rc == 0)
		rc = tgp_reader_sample(reader, &sample);
	if (rc == 0) {
		const struct tgpi_trace *trace = ((const struct tgpi_snapshot *)sample)->trace;

		printf("process %zu:", index);
		print_snapshot(sample);
		if (trace)
			print_trace(trace);
		if (trace && trace->compiler)
			print_compiler_events(trace->compiler);
		putchar('\n');
	}
	tgp_reader_close(reader);
	return rc;
}

int main(int argc, char **argv)
{
	int rc = 0;

	if (argc != 2)
		return 2;
	started_ns = now_ns();
	for (size_t index = 0; rc == 0; index++)
		rc = print_process(argv[1], index);
	if (rc != -ERANGE)
		fprintf(stderr, "%s\n", tgp_reader_error());
	return rc != -ERANGE;
}
