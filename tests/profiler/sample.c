#include "sample.h"

#include "profile/profile.h"
#include <check.h>
#include <ctype.h>
#include <stdio.h>

#define MAX_PROCESSES 4
#define MAX_SITES 64

static struct tgpi_snapshot *processes[MAX_PROCESSES];
static struct tgpi_trace *trace;

struct tgpi_recording sample = { .run_count = 1, .processes = processes };

struct tgpi_snapshot *sample_process(int32_t pid, size_t most)
{
	static struct tgpi_module module = { "/bin/app", "" };
	struct tgpi_snapshot *process = tgpi_snapshot_new();
	struct tgpi_pool *pool = &process->pool;

	ck_assert_uint_lt(sample.process_count, MAX_PROCESSES);
	processes[sample.process_count++] = process;
	process->view.pid = pid;
	process->view.state = TGP_STATE_EXITED;
	process->view.program = "app";
	process->trace = trace = tgpi_pool_alloc(pool, 1, sizeof(*trace));
	*trace = (struct tgpi_trace){
		.module_count = 1,
		.modules = &module,
		.sites = tgpi_pool_alloc(pool, MAX_SITES, sizeof(*trace->sites)),
		.thread_count = 2,
		.threads = tgpi_pool_alloc(pool, 2, sizeof(*trace->threads)),
		.nodes = tgpi_pool_alloc(pool, most, sizeof(*trace->nodes)),
		.calls = tgpi_pool_alloc(pool, most, sizeof(*trace->calls)),
		.filters = "",
	};
	trace->threads[0] = (struct tgpi_trace_thread){ pid, "app", true };
	trace->threads[1] = (struct tgpi_trace_thread){ pid + 1, "worker", false };
	return process;
}

uint32_t sample_site(const char *name)
{
	bool is_scope = isupper((unsigned char)*name);

	trace->sites[trace->site_count] = (struct tgpi_site){
		.kind = is_scope ? TGPI_SITE_SCOPE : TGPI_SITE_FUNCTION,
		.name = name,
		.label = "",
		.file = is_scope ? "" : "/src/app.c",
		.line = is_scope ? 0 : 7,
		.module = is_scope ? TGPI_NO_INDEX : 0,
	};
	return (uint32_t)trace->site_count++;
}

uint32_t sample_inlined_site(const char *name, const struct tgpi_position *at, size_t count)
{
	uint32_t site = sample_site(name);

	trace->sites[site].kind = TGPI_SITE_INLINED;
	trace->sites[site].inlined_at = at;
	trace->sites[site].inlined_count = count;
	return site;
}

uint32_t sample_node(uint32_t parent, uint32_t site, uint64_t calls, uint64_t self_ns)
{
	trace->nodes[trace->node_count] = (struct tgpi_trace_node){
		.parent = parent,
		.site = site,
		.thread = parent == ROOT ? 0 : trace->nodes[parent].thread,
		.calls = calls,
		.self_ns = self_ns,
	};
	return (uint32_t)trace->node_count++;
}

uint32_t sample_call(uint32_t node, uint64_t start_ns, uint64_t duration_ns)
{
	trace->has_timeline = true;
	trace->calls[trace->call_count] =
		(struct tgpi_trace_call){ start_ns, duration_ns, .node = node };
	return (uint32_t)trace->call_count++;
}

void sample_sum(void)
{
	for (size_t i = trace->node_count; i--;) {
		struct tgpi_trace_node *node = &trace->nodes[i];

		node->total_ns += node->self_ns;
		if (!node->max_ns)
			node->max_ns = node->total_ns / node->calls;
		if (node->parent != ROOT)
			trace->nodes[node->parent].total_ns += node->total_ns;
	}
}

void sample_save_recording(const struct tgpi_recording *recording, const char *path)
{
	TGPI_BUFFER(bytes, 64);
	TGPI_BUFFER(ends, 64);
	FILE *file = fopen(path, "w");

	ck_assert_ptr_nonnull(file);
	for (size_t i = 0; i < recording->process_count; i++)
		tgpi_profile_add(&bytes, &ends, &recording->processes[i]->view,
				 recording->processes[i]->trace);
	ck_assert_int_eq(tgpi_profile_finish(&bytes, &ends), 0);
	ck_assert_uint_eq(fwrite(bytes.bytes, 1, bytes.length, file), bytes.length);
	ck_assert_int_eq(fclose(file), 0);
}

void sample_save(const char *path)
{
	sample_save_recording(&sample, path);
}

void sample_clear(void)
{
	while (sample.process_count)
		tgpi_snapshot_free(processes[--sample.process_count]);
}
