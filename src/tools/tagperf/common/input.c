#include "tools/tagperf/common/input.h"

#include "tools/common/targets.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/imported.h"
#include "tools/tagperf/common/naming.h"
#include "tools/tagperf/common/scope_trace.h"
#include <stdlib.h>

/* All that the reader library knows. Return: false if any of it could not be read. */
static bool read_targets(const char *target, struct tgpi_recording *recording)
{
	struct targets *targets = targets_new(false);

	targets_want_traces(targets);
	targets_add(targets, target);
	recording->process_count = targets_sample(targets).count;
	recording->processes = allocated(calloc(recording->process_count + 1, sizeof(void *)));
	targets_name_threads(targets);
	targets_take_samples(targets, recording->processes);

	bool is_whole = !targets_failures(targets);

	targets_free(targets);
	if (is_whole && !recording->process_count)
		complain(target, "there are no profiles or regions in it");
	return is_whole && recording->process_count;
}

static void complete_traces(struct tgpi_recording *recording, struct tgpi_symbols *symbols)
{
	for (size_t i = 0; i < recording->process_count; i++) {
		if (!recording->processes[i]->trace)
			scope_trace_add(recording->processes[i]);
		naming_apply(symbols, recording->processes[i]);
	}
}

static int compare_processes(const void *one, const void *other)
{
	const struct tgpi_snapshot *left = *(struct tgpi_snapshot *const *)one;
	const struct tgpi_snapshot *right = *(struct tgpi_snapshot *const *)other;

	if (left->trace->run != right->trace->run)
		return left->trace->run < right->trace->run ? -1 : 1;
	if (left->view.start_unix_ns != right->view.start_unix_ns)
		return left->view.start_unix_ns < right->view.start_unix_ns ? -1 : 1;
	return (left->view.pid > right->view.pid) - (left->view.pid < right->view.pid);
}

/* The runs are numbered anew, so that a view can index by them whatever the file said. */
static void put_in_order(struct tgpi_recording *recording)
{
	uint32_t latest = 0;

	qsort(recording->processes, recording->process_count, sizeof(void *), compare_processes);
	for (size_t i = 0; i < recording->process_count; i++) {
		struct tgpi_trace *trace = recording->processes[i]->trace;

		recording->run_count += !i || trace->run != latest;
		latest = trace->run;
		trace->run = recording->run_count - 1;
	}
}

void input_complete(struct tgpi_recording *recording, struct tgpi_symbols *symbols)
{
	complete_traces(recording, symbols);
	put_in_order(recording);
}

struct tgpi_recording *input_load(const char *target)
{
	struct tgpi_recording *recording = allocated(calloc(1, sizeof(*recording)));
	enum imported imported = imported_load(target, recording);

	if (imported == NOT_AN_IMPORT ? !read_targets(target, recording) : imported != IMPORTED) {
		input_free(recording);
		return NULL;
	}

	struct tgpi_symbols *symbols = naming_new();

	input_complete(recording, symbols);
	tgpi_symbols_free(symbols);
	return recording;
}

void input_free(struct tgpi_recording *recording)
{
	if (!recording)
		return;
	for (size_t i = 0; i < recording->process_count; i++)
		tgpi_snapshot_free(recording->processes[i]);
	free(recording->processes);
	free(recording);
}
