/* The sections of a trace. src/reader/profile_trace.c reads them back. */
#include "profile/profile.h"
#include "profile/put.h"
#include "snapshot/model.h"
#include "snapshot/profile_format.h"

#define MAX_ROW_SIZE (8 * TGPI_MAX_NUMBER_SIZE)
#define AMPLE_ROW_SIZE 16

static void put_settings(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	(void)index;
	tgpi_put_number(out, (trace->has_timeline ? TGPI_TRACE_HAS_TIMELINE : 0) |
				     (trace->timeline_was_full ? TGPI_TRACE_WAS_FULL : 0));
	tgpi_put_number(out, trace->shortest_call_ns);
	tgpi_put_number(out, trace->inner_overhead_ps);
	tgpi_put_number(out, trace->outer_overhead_ps);
	tgpi_put_text(out, trace->filters);
	tgpi_put_number(out, trace->run);
	tgpi_put_number(out, (uint32_t)trace->parent_pid);
	tgpi_put_signed(out, trace->wait_status);
}

static void put_module(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	tgpi_put_text(out, trace->modules[index].path);
	tgpi_put_text(out, trace->modules[index].build_id);
}

static void put_position(struct tgpi_buffer *out, struct tgpi_position position)
{
	tgpi_put_text(out, position.function);
	tgpi_put_text(out, position.file);
	tgpi_put_number(out, position.line);
}

static void put_site(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_site *site = &trace->sites[index];

	tgpi_put_number(out, site->kind);
	put_position(out, (struct tgpi_position){ site->name, site->file, site->line });
	tgpi_put_text(out, site->label);
	tgpi_put_number(out, site->module == TGPI_NO_INDEX ? 0 : site->module + 1);
	tgpi_put_number(out, site->function_address);
	tgpi_put_number(out, site->hook_address);
	tgpi_put_number(out, site->inlined_count);
	for (size_t i = 0; i < site->inlined_count; i++) {
		size_t record = tgpi_put_begin(out);

		put_position(out, site->inlined_at[i]);
		tgpi_put_end(out, record);
	}
}

static void put_thread(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_trace_thread *thread = &trace->threads[index];

	tgpi_put_number(out, (uint32_t)thread->tid);
	tgpi_put_text(out, thread->name);
	tgpi_put_number(out, thread->is_main ? TGPI_THREAD_MAIN : 0);
}

static void put_line(struct tgpi_buffer *out, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_trace_line *line = &trace->lines[index];

	tgpi_put_number(out, line->time_ns - (index ? line[-1].time_ns : 0));
	tgpi_put_number(out, (uint32_t)line->tid);
	tgpi_put_number(out, (uint32_t)line->level);
	tgpi_put_text(out, line->tags);
	tgpi_put_text(out, line->text);
}

void tgpi_profile_put_list(struct tgpi_buffer *out, const struct tgpi_trace *trace,
			   enum tgpi_section_type type, size_t count,
			   void (*put_record)(struct tgpi_buffer *, const struct tgpi_trace *,
					      size_t))
{
	if (!count)
		return;

	size_t section = tgpi_put_begin_section(out, type, count);

	for (size_t i = 0; i < count; i++) {
		size_t record = tgpi_put_begin(out);

		put_record(out, trace, i);
		tgpi_put_end(out, record);
	}
	tgpi_put_end(out, section);
}

static inline char *store(char *place, uint64_t number)
{
	return place + tgpi_store_number(place, number);
}

/* A part that a running writer left above its whole is stored as the whole. */
static char *store_node(char *place, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_trace_node *node = &trace->nodes[index];
	uint64_t distance = node->parent == TGPI_NO_INDEX ? 0 : index - node->parent;
	unsigned int present = (node->flags ? TGPI_ROW_HAS_FLAGS : 0) |
			       (node->self_ns < node->total_ns ? TGPI_ROW_HAS_SELF : 0) |
			       (node->max_ns < node->total_ns ? TGPI_ROW_HAS_MAX : 0);

	place = store(place, distance << TGPI_NODE_ROW_BITS | present);
	if (!distance)
		place = store(place, node->thread);
	place = store(place, node->site);
	place = store(place, node->calls);
	place = store(place, node->total_ns);
	if (present & TGPI_ROW_HAS_SELF)
		place = store(place, node->self_ns);
	if (present & TGPI_ROW_HAS_MAX)
		place = store(place, node->max_ns);
	return node->flags ? store(place, node->flags) : place;
}

/* Steps in time wrap around, so that the next thread can start earlier. */
static char *store_call(char *place, const struct tgpi_trace *trace, size_t index)
{
	const struct tgpi_trace_call *call = &trace->calls[index];
	struct tgpi_trace_call before = index ? call[-1] : (struct tgpi_trace_call){ 0 };
	uint64_t step = tgpi_fold_sign((int64_t)call->node - before.node);

	place = store(place, step << TGPI_CALL_ROW_BITS | (call->flags ? TGPI_ROW_HAS_FLAGS : 0));
	place = store(place, call->start_ns - before.start_ns);
	place = store(place, call->duration_ns);
	place = store(place, call->overhead_ns < call->duration_ns ? call->overhead_ns
								   : call->duration_ns);
	return call->flags ? store(place, call->flags) : place;
}

static inline void put_rows(struct tgpi_buffer *out, const struct tgpi_trace *trace,
			    enum tgpi_section_type type, size_t count,
			    char *(*store_row)(char *, const struct tgpi_trace *, size_t))
{
	if (!count)
		return;

	size_t section = tgpi_put_begin_section(out, type, count);
	char *end;

	for (size_t i = 0; i < count && (end = tgpi_buffer_reserve(out, MAX_ROW_SIZE)); i++)
		out->length += (size_t)(store_row(end, trace, i) - end);
	tgpi_put_end(out, section);
}

/* Growing would copy, while pages that stay untouched cost nothing. */
static void prepare_for_rows(struct tgpi_buffer *out, size_t count)
{
	size_t size = count * AMPLE_ROW_SIZE;

	tgpi_prefer_huge_pages(tgpi_buffer_reserve(out, size), size);
}

void tgpi_profile_put_trace(struct tgpi_buffer *out, const struct tgpi_trace *trace)
{
	tgpi_profile_put_list(out, trace, TGPI_SECTION_TRACE, 1, put_settings);
	tgpi_profile_put_list(out, trace, TGPI_SECTION_MODULES, trace->module_count, put_module);
	tgpi_profile_put_list(out, trace, TGPI_SECTION_SITES, trace->site_count, put_site);
	tgpi_profile_put_list(out, trace, TGPI_SECTION_TRACE_THREADS, trace->thread_count,
			      put_thread);
	prepare_for_rows(out, trace->node_count + trace->call_count);
	put_rows(out, trace, TGPI_SECTION_TRACE_NODES, trace->node_count, store_node);
	put_rows(out, trace, TGPI_SECTION_TIMELINE, trace->call_count, store_call);
	tgpi_profile_put_list(out, trace, TGPI_SECTION_LINES, trace->line_count, put_line);
	if (trace->compiler)
		tgpi_profile_put_compiler(out, trace);
}
