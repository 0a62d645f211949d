#include "reader/profile_trace.h"

#include "base/compiler.h"
#include "reader/profile_compiler.h"
#include "reader/profile_items.h"
#include "reader/profile_sections.h"
#include "snapshot/profile_format.h"
#include "snapshot/trace.h"
#include <errno.h>
#include <string.h>
#include <tagperf/log.h>

#define KNOWN_FLAGS (TGPI_CALL_OPEN | TGPI_CALL_ABANDONED | TGPI_CALL_UNPLACED | TGPI_CALL_PARTIAL)

static void take_settings(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_trace *trace = loader->trace;
	uint64_t flags = tgpi_take_varint(in);

	(void)item;
	trace->has_timeline = flags & TGPI_TRACE_HAS_TIMELINE;
	trace->timeline_was_full = flags & TGPI_TRACE_WAS_FULL;
	trace->shortest_call_ns = tgpi_take_varint(in);
	trace->inner_overhead_ps = (uint32_t)tgpi_take_up_to(in, UINT32_MAX);
	trace->outer_overhead_ps = (uint32_t)tgpi_take_up_to(in, UINT32_MAX);
	trace->filters = tgpi_take_text(in, loader->pool);
	trace->run = (uint32_t)tgpi_take_up_to(in, UINT32_MAX);
	trace->parent_pid = (int32_t)tgpi_take_up_to(in, INT32_MAX);

	int64_t status = tgpi_take_signed(in);

	tgpi_expect(in, status >= -1 && status <= UINT16_MAX, "the wait status is out of range");
	trace->wait_status = (int32_t)status;
}

static void take_module(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_module *module = item;

	module->path = tgpi_take_text(in, loader->pool);
	module->build_id = tgpi_take_text(in, loader->pool);
	/* It becomes part of a path. */
	tgpi_expect(in, !module->build_id[strspn(module->build_id, "0123456789abcdef")],
		    "a build id is not hexadecimal");
}

static struct tgpi_position take_position(struct loader *loader, struct tgpi_cursor *in)
{
	struct tgpi_position position;

	position.function = tgpi_take_text(in, loader->pool);
	position.file = tgpi_take_text(in, loader->pool);
	position.line = (uint32_t)tgpi_take_up_to(in, UINT32_MAX);
	return position;
}

static void take_inlining(struct loader *loader, struct tgpi_cursor *in, struct tgpi_site *site)
{
	size_t count = tgpi_take_count(in, 4);
	struct tgpi_position *positions =
		tgpi_take_room(in, loader->pool, count, sizeof(*positions));

	for (size_t i = 0; i < count && !in->fault; i++) {
		struct tgpi_cursor record = tgpi_take_part(in);

		positions[i] = take_position(loader, &record);
		tgpi_expect(in, !record.fault, record.fault);
	}
	site->inlined_at = positions;
	site->inlined_count = count;
}

static void take_site(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_site *site = item;
	uint64_t kind = tgpi_take_varint(in);
	struct tgpi_position position = take_position(loader, in);

	site->kind = kind && kind <= TGPI_SITE_PHASE ? (enum tgpi_site_kind)kind : TGPI_SITE_SCOPE;
	site->name = position.function;
	site->file = position.file;
	site->line = position.line;
	site->label = tgpi_take_text(in, loader->pool);

	uint64_t module = tgpi_take_varint(in);

	site->module =
		module ? check_index(in, module - 1, loader->trace->module_count) : TGPI_NO_INDEX;
	site->function_address = tgpi_take_varint(in);
	site->hook_address = tgpi_take_varint(in);
	take_inlining(loader, in, site);
}

static void take_thread(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_trace_thread *thread = item;

	thread->tid = (int32_t)tgpi_take_up_to(in, INT32_MAX);
	thread->name = tgpi_take_text(in, loader->pool);
	thread->is_main = tgpi_take_varint(in) & TGPI_THREAD_MAIN;
	tgpi_expect(in, !thread->is_main || !loader->count, "the main thread is not the first");
}

static void take_line(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_trace_line *line = item;
	uint64_t before_ns = loader->count ? line[-1].time_ns : 0;

	line->time_ns = before_ns + tgpi_take_up_to(in, UINT64_MAX - before_ns);
	line->tid = (int32_t)tgpi_take_up_to(in, INT32_MAX);
	line->level = (int32_t)tgpi_take_up_to(in, TGP_LEVEL_TRACE);
	tgpi_expect(in, line->level >= TGP_LEVEL_ERROR, "the level is unknown");
	line->tags = tgpi_take_text(in, loader->pool);
	line->text = tgpi_take_text(in, loader->pool);
}

static inline uint32_t take_flags(struct tgpi_cursor *in, uint64_t head)
{
	return head & TGPI_ROW_HAS_FLAGS ? tgpi_take_varint(in) & KNOWN_FLAGS : 0;
}

static inline void take_node(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_trace_node *node = item;
	uint64_t head = tgpi_take_varint(in);
	uint32_t distance = check_index(in, head >> TGPI_NODE_ROW_BITS, loader->count + 1);

	node->parent = distance ? (uint32_t)loader->count - distance : TGPI_NO_INDEX;
	node->thread = distance
			       ? (node - distance)->thread
			       : check_index(in, tgpi_take_varint(in), loader->trace->thread_count);
	node->site = check_index(in, tgpi_take_varint(in), loader->trace->site_count);
	node->calls = tgpi_take_varint(in);

	uint64_t total_ns = node->total_ns = tgpi_take_varint(in);

	node->self_ns = head & TGPI_ROW_HAS_SELF ? tgpi_take_up_to(in, total_ns) : total_ns;
	node->max_ns = head & TGPI_ROW_HAS_MAX ? tgpi_take_up_to(in, total_ns) : total_ns;
	node->flags = take_flags(in, head);
}

static inline bool are_in_order(const struct tgpi_trace *trace, const struct tgpi_trace_call *first,
				const struct tgpi_trace_call *second)
{
	uint32_t one = trace->nodes[first->node].thread, other = trace->nodes[second->node].thread;

	return one == other ? first->start_ns <= second->start_ns : one < other;
}

static inline void take_call(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgpi_trace_call *call = item;
	struct tgpi_trace_call before = loader->count ? call[-1] : (struct tgpi_trace_call){ 0 };
	uint64_t head = tgpi_take_varint(in);
	int64_t step = tgpi_unfold_sign(head >> TGPI_CALL_ROW_BITS);

	call->node = check_index(in, before.node + (uint64_t)step, loader->trace->node_count);
	call->start_ns = before.start_ns + tgpi_take_varint(in);
	call->duration_ns = tgpi_take_up_to(in, UINT64_MAX - call->start_ns);
	call->overhead_ns = tgpi_take_up_to(in, call->duration_ns);
	call->flags = take_flags(in, head);
	if (loader->count && !in->fault)
		tgpi_expect(in, are_in_order(loader->trace, &before, call),
			    "the calls are out of order");
}

static void take_sections(struct loader *loader, struct tgpi_cursor *by_type)
{
	struct tgpi_trace *trace = loader->trace;

	take_items(loader, &by_type[TGPI_SECTION_TRACE], RECORDS, 0, take_settings);
	tgpi_expect(&by_type[TGPI_SECTION_TRACE], loader->count == 1, "there must be one record");
	trace->modules = take_items(loader, &by_type[TGPI_SECTION_MODULES], RECORDS,
				    sizeof(*trace->modules), take_module);
	trace->module_count = loader->count;
	trace->sites = take_items(loader, &by_type[TGPI_SECTION_SITES], RECORDS,
				  sizeof(*trace->sites), take_site);
	trace->site_count = loader->count;
	trace->threads = take_items(loader, &by_type[TGPI_SECTION_TRACE_THREADS], RECORDS,
				    sizeof(*trace->threads), take_thread);
	trace->thread_count = loader->count;
	trace->nodes = take_items(loader, &by_type[TGPI_SECTION_TRACE_NODES], ROWS,
				  sizeof(*trace->nodes), take_node);
	trace->node_count = loader->count;
	trace->calls = take_items(loader, &by_type[TGPI_SECTION_TIMELINE], ROWS,
				  sizeof(*trace->calls), take_call);
	trace->call_count = loader->count;
	trace->lines = take_items(loader, &by_type[TGPI_SECTION_LINES], RECORDS,
				  sizeof(*trace->lines), take_line);
	trace->line_count = loader->count;
}

int tgpi_profile_take_trace(struct tgpi_cursor *by_type, struct tgpi_snapshot *snapshot)
{
	static const char *const names[] = { "trace",	       "modules",      "sites",
					     "traced threads", "traced nodes", "timeline",
					     "log lines" };
	int rc = 0;

	if (!by_type[TGPI_SECTION_TRACE].next)
		return 0;
	snapshot->trace = tgpi_pool_alloc(&snapshot->pool, 1, sizeof(*snapshot->trace));
	if (!snapshot->trace)
		return -ENOMEM;
	take_sections(&(struct loader){ snapshot->trace, &snapshot->pool, 0 }, by_type);
	for (size_t i = 0; rc == 0 && i < TGPI_LENGTH(names); i++)
		rc = tgpi_profile_judge_section(&by_type[TGPI_SECTION_TRACE + i], names[i]);
	return rc == 0 ? tgpi_profile_take_compiler(by_type, snapshot) : rc;
}
