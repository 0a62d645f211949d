#include "tools/tagperf/record/loader_stages.h"

#include "base/clock.h"
#include "snapshot/compiler_events.h"
#include "tools/common/launch.h"
#include "tools/common/usage.h"
#include "tools/tagperf/record/stages.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define FIXED_STAGES 9

struct lister {
	struct tgpi_snapshot *snapshot;
	const struct tgpi_audit_file *file;
	uint64_t start_ns;
	uint64_t end_ns;
	struct stage *stages;
	size_t count;
};

/* What has begun and not ended lasts as long as the process. */
static void add(struct lister *self, const char *name, enum stage_role role, uint64_t start_ns,
		uint64_t end_ns)
{
	if (start_ns < self->start_ns)
		return;
	self->stages[self->count++] = (struct stage){
		.name = name,
		.role = role,
		.start_ns = start_ns - self->start_ns,
		.end_ns = MAX(end_ns ? end_ns : self->end_ns, start_ns) - self->start_ns,
		.is_open = !end_ns,
	};
}

static bool is_own_library(const char *name)
{
	return strncmp(name, "libtagperf.so", strlen("libtagperf.so")) == 0 ||
	       strncmp(name, "libtagperf-instrument.so", strlen("libtagperf-instrument.so")) == 0;
}

static void add_for_object(struct lister *self, const char *verb, const char *object,
			   enum stage_role role, struct tgpi_audit_interval interval)
{
	char name[sizeof(TGPI_OWN_STAGE "dlopen ") + TGPI_AUDIT_NAME_SIZE];

	if (!interval.start_ns)
		return;
	snprintf(name, sizeof(name), "%s%s %.*s", is_own_library(object) ? TGPI_OWN_STAGE : "",
		 verb, TGPI_AUDIT_NAME_SIZE - 1, object);
	add(self, allocated(tgpi_pool_copy(&self->snapshot->pool, name, strlen(name))), role,
	    interval.start_ns, interval.end_ns);
}

static void add_objects(struct lister *self)
{
	const struct tgpi_audit_file *file = self->file;

	for (size_t i = 0; i < file->object_count; i++) {
		const struct tgpi_audit_object *object = &file->objects[i];
		bool is_late = file->relocated_ns && object->loading.start_ns > file->relocated_ns;

		add_for_object(self, is_late ? "dlopen" : "load", object->name,
			       is_late ? STAGE_DLOPEN : STAGE_PLAIN, object->loading);
		add_for_object(self, "init", object->name,
			       is_own_library(object->name) ? STAGE_PLAIN : STAGE_INIT,
			       object->constructors);
	}
	add_for_object(self, "init", self->snapshot->view.program, STAGE_INIT,
		       file->program_constructors);
}

static int by_start(const void *left, const void *right)
{
	const struct stage *a = left, *b = right;

	if (a->start_ns != b->start_ns)
		return a->start_ns < b->start_ns ? -1 : 1;
	return (a->end_ns < b->end_ns) - (a->end_ns > b->end_ns);
}

static void list_stages(struct lister *self, struct process_bounds bounds)
{
	const struct tgpi_audit_file *file = self->file;

	add(self, TGPI_STAGE_EXEC, STAGE_PLAIN, bounds.exec_ns, file->entered_ns);
	add(self, TGPI_STAGE_AUDIT, STAGE_PLAIN, file->entered_ns, file->ready_ns);
	if (file->relocated_ns) {
		add(self, TGPI_STAGE_LOADING, STAGE_PLAIN, file->ready_ns, file->loaded_ns);
		add(self, TGPI_STAGE_RELOCATION, STAGE_PLAIN, file->loaded_ns, file->relocated_ns);
	} else {
		add(self, "loading and relocation", STAGE_PLAIN, file->ready_ns, 0);
	}
	add(self, TGPI_STAGE_CONSTRUCTORS, STAGE_CONSTRUCTORS, file->relocated_ns, file->main_ns);
	if (stages_find_main(self->snapshot->trace) == TGPI_NO_INDEX)
		add(self, "main to exit", STAGE_RUN, file->main_ns,
		    file->exit_ns ? file->exit_ns : bounds.end_ns);
	add_objects(self);
	qsort(self->stages, self->count, sizeof(*self->stages), by_start);
}

static void start_earlier(struct tgpi_snapshot *snapshot, uint64_t ns)
{
	struct tgp_snapshot *view = &snapshot->view;
	struct tgpi_trace *trace = snapshot->trace;

	view->start_unix_ns -= (int64_t)ns;
	view->uptime_ns += ns;
	/* They are in the snapshot's pool, and constant only for its readers. */
	for (size_t i = 0; i < view->milestone_count; i++)
		((struct tgp_milestone_time *)(uintptr_t)view->milestones[i])->uptime_ns += ns;
	for (size_t i = 0; i < trace->call_count; i++)
		trace->calls[i].start_ns += ns;
	for (size_t i = 0; i < trace->line_count; i++)
		trace->lines[i].time_ns += ns;
	for (size_t i = 0; trace->compiler && i < trace->compiler->phase_count; i++)
		trace->compiler->phases[i].start_ns += ns;
}

static bool can_extend(const struct tgpi_trace_node *node)
{
	return (node->flags & (TGPI_CALL_OPEN | TGPI_CALL_UNPLACED)) == TGPI_CALL_OPEN;
}

/*
 * A crash, an exec or _exit() leaves calls that are timed up to the last heartbeat, @ns before the
 * end. More than a heartbeat may have gone to a program that the loader did not report.
 */
static void extend_open_calls(struct tgpi_trace *trace, uint64_t ns)
{
	ns = ns < LAUNCH_HEARTBEAT_NS ? ns : LAUNCH_HEARTBEAT_NS;
	for (size_t i = 0; i < trace->node_count; i++) {
		struct tgpi_trace_node *node = &trace->nodes[i];

		if (!can_extend(node))
			continue;
		node->total_ns += ns;
		node->self_ns += ns;
		node->max_ns += node->calls == 1 ? ns : 0;
		if (node->parent != TGPI_NO_INDEX)
			trace->nodes[node->parent].self_ns -= ns;
	}
	for (size_t i = 0; i < trace->call_count; i++) {
		struct tgpi_trace_call *call = &trace->calls[i];
		struct tgpi_trace_node *node = &trace->nodes[call->node];

		if (call->flags & TGPI_CALL_OPEN && can_extend(node)) {
			call->duration_ns += ns;
			tgpi_raise(&node->max_ns, call->duration_ns);
		}
	}
}

static uint64_t last_event_ns(const struct tgpi_audit_file *file)
{
	uint64_t ns = MAX(file->loaded_ns, file->relocated_ns);

	for (size_t i = 0; i < file->object_count; i++) {
		const struct tgpi_audit_object *object = &file->objects[i];

		tgpi_raise(&ns, object->loading.end_ns);
		tgpi_raise(&ns, MAX(object->constructors.start_ns, object->constructors.end_ns));
	}
	tgpi_raise(&ns, MAX(file->main_ns, file->program_constructors.start_ns));
	return ns;
}

void loader_stages_add(struct tgpi_snapshot *snapshot, const struct tgpi_audit_file *file,
		       struct process_bounds bounds)
{
	const struct tgpi_trace *trace = snapshot->trace;
	uint64_t old_start_ns =
		(uint64_t)snapshot->view.start_unix_ns - (uint64_t)file->unix_offset_ns;
	struct lister self = {
		.snapshot = snapshot,
		.file = file,
		.start_ns = bounds.exec_ns ? bounds.exec_ns : file->entered_ns,
		.end_ns = file->exit_ns ? file->exit_ns : bounds.end_ns,
		.stages = allocated(calloc(FIXED_STAGES + 2 * (size_t)file->object_count,
					   sizeof(struct stage))),
	};

	tgpi_raise(&self.end_ns, last_event_ns(file));
	tgpi_raise(&self.end_ns, old_start_ns + snapshot->view.uptime_ns);
	if (snapshot->view.state == TGP_STATE_KILLED)
		extend_open_calls(snapshot->trace,
				  self.end_ns - old_start_ns - snapshot->view.uptime_ns);
	start_earlier(snapshot, tgpi_ticks_between(self.start_ns, old_start_ns));
	snapshot->view.uptime_ns = tgpi_ticks_between(self.start_ns, self.end_ns);
	if (trace->opening_end_ns > trace->opening_start_ns)
		add(&self, TGPI_OWN_STAGE "open the region", STAGE_PLAIN,
		    old_start_ns + trace->opening_start_ns, old_start_ns + trace->opening_end_ns);
	list_stages(&self, bounds);
	stages_add(snapshot, self.stages, self.count);
	free(self.stages);
}
