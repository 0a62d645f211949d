/* A trace's threads and their trees. */
#include "decode/trace_decoder.h"
#include <errno.h>

#define PS_PER_NS 1000

struct tree_reader {
	struct tgpi_trace_decoder *self;
	uint32_t first_node;	    /* of the present thread */
	uint32_t *ended;	    /* by node, as it was read */
	uint32_t *unplaced_of_site; /* the index plus one */
};

static struct tgpi_thread_records *records_of(struct tgpi_trace_decoder *self, uint32_t thread)
{
	if (thread >= TGPI_MAX_THREADS)
		return NULL;
	if (thread >= self->thread_count)
		self->thread_count = thread + 1;
	return &self->threads[thread];
}

static const struct tgpi_span_list *all_chunks(const struct tgpi_trace_decoder *self)
{
	return &self->decoder->spans[self->record ? TGPI_RECORD_CALL_NODES : TGPI_RECORD_NODES];
}

static int sort_by_thread(struct tgpi_trace_decoder *self)
{
	struct tgpi_decoder *decoder = self->decoder;
	enum tgpi_record_type type = self->record ? TGPI_RECORD_CALL_STACK : TGPI_RECORD_STACK;

	self->threads =
		tgpi_pool_alloc(&decoder->scratch, TGPI_MAX_THREADS, sizeof(*self->threads));
	if (!self->threads)
		return -ENOMEM;
	for (const struct tgpi_span *span = decoder->spans[type].first; span; span = span->next) {
		const struct tgpi_stack_record *stack = span->record; /* both kinds start alike */
		struct tgpi_thread_records *thread = records_of(self, TGPI_LOAD(stack->thread));

		if (!thread)
			return tgpi_decode_fault(decoder, span, "is for an impossible thread");
		thread->stack = span;
	}
	for (const struct tgpi_span *span = all_chunks(self)->first; span; span = span->next) {
		const struct tgpi_nodes_record *chunk = span->record;
		struct tgpi_thread_records *thread = records_of(self, TGPI_LOAD(chunk->thread));

		if (!thread)
			return tgpi_decode_fault(decoder, span, "is for an impossible thread");
		if (tgpi_list_span(decoder, &thread->chunks, chunk, span->size) < 0)
			return -ENOMEM;
	}
	return 0;
}

static bool is_covered(uint32_t key)
{
	return key & TGPI_KEY_UNPLACED && key & TGPI_KEY_RECURSIVE;
}

static inline void account(const struct tgpi_decoder *decoder, struct tgpi_trace_node *node,
			   uint32_t key, struct tgp_times ticks)
{
	uint64_t max_ns = tgpi_decode_ticks(decoder, ticks.max_ns);

	node->calls += ticks.count;
	node->total_ns += is_covered(key) ? 0 : tgpi_decode_ticks(decoder, ticks.total_ns);
	node->self_ns += tgpi_decode_ticks(decoder, ticks.self_ns);
	node->max_ns = max_ns > node->max_ns ? max_ns : node->max_ns;
}

/* The unplaced nodes of one site, for its outermost calls and for the rest, become one. */
static uint32_t place_node(struct tree_reader *reader, uint32_t parent, uint32_t site, uint32_t key)
{
	struct tgpi_trace *trace = reader->self->trace;
	bool unplaced = key & TGPI_KEY_UNPLACED;

	if (unplaced && reader->unplaced_of_site[site] > reader->first_node)
		return reader->unplaced_of_site[site] - 1;
	trace->nodes[trace->node_count++] =
		(struct tgpi_trace_node){ .parent = unplaced ? TGPI_NO_INDEX : parent,
					  .site = site,
					  .thread = (uint32_t)trace->thread_count - 1,
					  .flags = unplaced ? TGPI_CALL_UNPLACED : 0 };
	if (unplaced)
		reader->unplaced_of_site[site] = (uint32_t)trace->node_count;
	return (uint32_t)trace->node_count - 1;
}

static const struct tgpi_node *region_nodes(const struct tgpi_trace_decoder *self)
{
	return (const struct tgpi_node *)self->decoder->view->header;
}

static bool is_of_present_thread(const struct tree_reader *reader, uint32_t node)
{
	return node != TGPI_NO_INDEX && node >= reader->first_node;
}

static int read_node(struct tree_reader *reader, const struct tgpi_node *node)
{
	struct tgpi_trace_decoder *self = reader->self;
	uint32_t key = TGPI_LOAD(node->key), parent_id = TGPI_LOAD(node->parent), site;
	uint32_t parent = tgpi_node_of_id(self, parent_id);
	int rc = tgpi_site_of_key(self, key, &site);

	if (rc == -ENOENT || (parent_id && !is_of_present_thread(reader, parent)))
		return tgpi_view_may_lack_records(self->decoder->view) ? 0 : -EBADMSG;
	if (rc < 0)
		return rc;

	uint32_t index = place_node(reader, parent, site, key);
	struct tgp_times ticks = tgpi_read_times(self->decoder, node);

	self->node_of_id[node - region_nodes(self)] = index + 1;
	if (!is_covered(key))
		reader->ended[index] = (uint32_t)ticks.count;
	if (key & TGPI_KEY_ABANDONED)
		self->trace->nodes[index].flags |= TGPI_CALL_ABANDONED;
	if (key & TGPI_KEY_PARTIAL)
		self->trace->nodes[index].flags |= TGPI_CALL_PARTIAL;
	account(self->decoder, &self->trace->nodes[index], key, ticks);
	return 0;
}

static int read_chunk(struct tree_reader *reader, const struct tgpi_span *span)
{
	const struct tgpi_decoder *decoder = reader->self->decoder;
	const struct tgpi_nodes_record *chunk = span->record;
	uint32_t count = TGPI_LOAD_ACQUIRE(chunk->count);
	int rc = 0;

	if (count > (span->size - sizeof(*chunk)) / sizeof(chunk->nodes[0]))
		return tgpi_decode_fault(decoder, span, "has more nodes than room");
	for (size_t i = 0; i < count && rc == 0; i++)
		rc = read_node(reader, &chunk->nodes[i]);
	return rc == -EBADMSG ? tgpi_decode_fault(decoder, span,
						  "has a node whose caller or name is unknown")
			      : rc;
}

/* A call that ended before its node was read is in the node's numbers already. */
static void add_open_call(struct tree_reader *reader, struct tgpi_traced_open_call *open)
{
	struct tgpi_trace_decoder *self = reader->self;
	const struct tgpi_open_call *call = &open->call;
	uint32_t index = tgpi_node_of_id(self, call->seen.node);

	if (!is_of_present_thread(reader, index))
		return;

	uint32_t key = TGPI_LOAD(region_nodes(self)[call->seen.node].key);

	if (is_covered(key) ? TGPI_LOAD(call->frame->start_ticks) != call->seen.start_ticks
			    : call->seen.node_ended != reader->ended[index])
		return;
	open->node = index;
	self->trace->nodes[index].flags |= TGPI_CALL_OPEN;
	account(self->decoder, &self->trace->nodes[index], key,
		(struct tgp_times){ .count = 1,
				    .total_ns = call->total_ticks,
				    .self_ns = call->self_ticks,
				    .max_ns = call->total_ticks });
}

static bool is_main(const struct tgpi_thread_records *records)
{
	const struct tgpi_nodes_record *chunk = records->chunks.first->record;

	return TGPI_LOAD(chunk->flags) & TGPI_NODES_MAIN_THREAD;
}

static int add_thread(struct tgpi_trace_decoder *self, const struct tgpi_thread_records *records,
		      bool main_thread)
{
	struct tgpi_trace_thread *thread = &self->trace->threads[self->trace->thread_count++];
	const struct tgpi_nodes_record *chunk = records->chunks.last->record;
	uint64_t name[TGPI_THREAD_NAME_SIZE / sizeof(uint64_t)] = { 0 };
	int32_t tid = TGPI_LOAD(chunk->tid);

	if (self->record && records->stack) {
		const struct tgpi_call_stack_record *stack = records->stack->record;

		tid = TGPI_LOAD(stack->tid);
		for (size_t i = 0; tid > 0 && i < TGPI_LENGTH(name); i++)
			name[i] = TGPI_LOAD(stack->name[i]);
	}
	thread->tid = tid > 0 ? tid : 0;
	thread->is_main = main_thread;
	thread->name =
		tgpi_pool_copy(&self->decoder->snapshot->pool, (const char *)name, sizeof(name));
	return thread->name ? 0 : -ENOMEM;
}

static int read_thread(struct tree_reader *reader, struct tgpi_thread_records *records,
		       bool main_thread)
{
	int rc = add_thread(reader->self, records, main_thread);

	reader->first_node = (uint32_t)reader->self->trace->node_count;
	for (const struct tgpi_span *span = records->chunks.first; span && rc == 0;
	     span = span->next)
		rc = read_chunk(reader, span);
	for (size_t i = 0; i < records->open_call_count; i++)
		add_open_call(reader, &records->open_calls[i]);
	records->chunks.count = 0;
	return rc;
}

static int read_trees(struct tgpi_trace_decoder *self)
{
	struct tgpi_decoder *decoder = self->decoder;
	struct tgpi_trace *trace = self->trace;
	size_t most_nodes = all_chunks(self)->bytes / sizeof(struct tgpi_node);
	size_t most_sites =
		trace->site_count + decoder->entry_count + decoder->spans[TGPI_RECORD_LABEL].count;
	struct tree_reader reader = {
		.self = self,
		.ended = tgpi_pool_alloc(&decoder->scratch, most_nodes, sizeof(uint32_t)),
		.unplaced_of_site =
			tgpi_pool_alloc(&decoder->scratch, most_sites, sizeof(uint32_t)),
	};
	int rc = 0;

	self->id_count = decoder->view->used / sizeof(struct tgpi_node);
	self->node_of_id = tgpi_pool_alloc(&decoder->scratch, self->id_count, sizeof(uint32_t));
	trace->threads = tgpi_trace_alloc(self, self->thread_count, sizeof(*trace->threads));
	trace->node_room = tgpi_room_for(most_nodes);
	trace->nodes = tgpi_trace_alloc(self, trace->node_room, sizeof(*trace->nodes));
	if (!reader.ended || !reader.unplaced_of_site || !self->node_of_id || !trace->threads ||
	    !trace->nodes)
		return -ENOMEM;
	for (size_t i = 0; rc == 0 && !trace->thread_count && i < self->thread_count; i++)
		if (self->threads[i].chunks.count && is_main(&self->threads[i]))
			rc = read_thread(&reader, &self->threads[i], true);
	for (size_t i = 0; rc == 0 && i < self->thread_count; i++)
		if (self->threads[i].chunks.count)
			rc = read_thread(&reader, &self->threads[i], false);
	return rc;
}

static uint32_t cost_in_ps(const struct tgpi_decoder *decoder, uint32_t cost)
{
	uint64_t ps = tgpi_decode_ticks(decoder, (uint64_t)cost * PS_PER_NS) / TGPI_COST_SCALE;

	return ps < UINT32_MAX ? (uint32_t)ps : UINT32_MAX;
}

static int read_costs(struct tgpi_trace_decoder *self)
{
	if (self->record) {
		self->trace->inner_overhead_ps =
			cost_in_ps(self->decoder, TGPI_LOAD(self->record->inner_cost));
		self->trace->outer_overhead_ps =
			cost_in_ps(self->decoder, TGPI_LOAD(self->record->outer_cost));
		self->trace->opening_start_ns = tgpi_decode_uptime(
			self->decoder, TGPI_LOAD(self->record->opening_start_ticks));
		self->trace->opening_end_ns = tgpi_decode_uptime(
			self->decoder, TGPI_LOAD(self->record->opening_end_ticks));
	}
	return 0;
}

int tgpi_decode_trace(struct tgpi_decoder *decoder)
{
	static int (*const steps[])(struct tgpi_trace_decoder *) = {
		read_costs, tgpi_decode_sites,	  sort_by_thread, tgpi_decode_trace_stacks,
		read_trees, tgpi_decode_timeline,
	};
	const struct tgpi_span *span = decoder->spans[TGPI_RECORD_TRACE].first;
	struct tgpi_trace_decoder self = { .decoder = decoder,
					   .record = span ? span->record : NULL };
	int rc = 0;

	if (!decoder->view->wants_trace)
		return 0;
	self.trace = decoder->snapshot->trace = tgpi_trace_alloc(&self, 1, sizeof(*self.trace));
	if (!self.trace)
		return -ENOMEM;

	int32_t parent = TGPI_LOAD(decoder->view->header->parent_pid);

	*self.trace = (struct tgpi_trace){ .filters = "",
					   .parent_pid = parent > 0 ? parent : 0,
					   .wait_status = -1 };
	for (size_t i = 0; rc == 0 && i < TGPI_LENGTH(steps); i++)
		rc = steps[i](&self);
	return rc;
}
