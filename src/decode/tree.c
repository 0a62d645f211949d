/* The threads' call trees, merged into one, and the timers that they add up to. */
#include "decode/decoder.h"
#include <errno.h>

struct label {
	struct tgp_entry *timer;
	const char *text;
};

/* Until the last step, the times here and in the timers are in ticks. */
struct merged_node {
	struct tgp_node node;
	struct tgp_entry *timer;
	uint32_t key;
	bool on_main_thread;
	struct merged_node *parent;
	struct merged_node *first_child;
	struct merged_node *last_child;
	struct merged_node *next_sibling;
};

/* A node of one thread, as it was read. */
struct thread_node {
	struct merged_node *merged;
	uint32_t key;
	uint32_t ended;
};

struct merger {
	struct tgpi_decoder *decoder;
	struct label *labels;
	size_t label_count;
	struct thread_node *by_id;
	size_t id_count;
	struct merged_node **buckets; /* by parent and key */
	size_t mask;
	struct merged_node root;
	size_t node_count;
};

static int read_labels(struct merger *merger)
{
	struct tgpi_decoder *decoder = merger->decoder;

	for (const struct tgpi_span *span = decoder->spans[TGPI_RECORD_LABEL].first; span;
	     span = span->next) {
		const struct tgpi_label_record *record = span->record;
		struct label *label = &merger->labels[merger->label_count++];
		int rc =
			tgpi_decode_text(decoder, span, record->text, TGPI_MAX_LABEL, &label->text);

		if (rc < 0)
			return rc;
		label->timer =
			tgpi_decoded_entry(decoder, TGPI_LOAD(record->entry), TGP_KIND_TIMER);
	}
	return 0;
}

static struct label resolve_key(const struct merger *merger, uint32_t key)
{
	uint32_t number = key & TGPI_KEY_NUMBER;

	if (key & TGPI_KEY_LABEL)
		return number < merger->label_count ? merger->labels[number] : (struct label){ 0 };
	return (struct label){ tgpi_decoded_entry(merger->decoder, number, TGP_KIND_TIMER), NULL };
}

static int add_child(struct merger *merger, struct merged_node *parent, uint32_t key,
		     struct label label, struct merged_node **out)
{
	bool is_root = parent == &merger->root;
	struct merged_node *child =
		tgpi_pool_alloc(&merger->decoder->snapshot->pool, 1, sizeof(*child));

	if (!child)
		return -ENOMEM;
	child->node = (struct tgp_node){ .timer = label.timer,
					 .label = label.text,
					 .parent = is_root ? NULL : &parent->node,
					 .depth = is_root ? 0 : parent->node.depth + 1,
					 .unplaced = key & TGPI_KEY_UNPLACED };
	child->timer = label.timer;
	child->key = key;
	child->parent = parent;
	*(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = child;
	parent->last_child = child;
	merger->node_count++;
	*out = child;
	return 0;
}

static struct merged_node **bucket_of(const struct merger *merger, const struct merged_node *parent,
				      uint32_t key)
{
	uint64_t hash = ((uint64_t)(uintptr_t)parent << 16 ^ key) * UINT64_C(0x9e3779b97f4a7c15);

	for (size_t i = (size_t)(hash >> 36);; i++) {
		struct merged_node **bucket = &merger->buckets[i & merger->mask];

		if (!*bucket || ((*bucket)->parent == parent && (*bucket)->key == key))
			return bucket;
	}
}

static void add_times(struct tgp_times *sum, const struct tgp_times *part)
{
	sum->count += part->count;
	sum->total_ns += part->total_ns;
	sum->self_ns += part->self_ns;
	sum->open += part->open;
	if (part->max_ns > sum->max_ns)
		sum->max_ns = part->max_ns;
}

static void account(const struct thread_node *node, struct tgp_times times)
{
	struct tgp_times outermost = times;

	if (node->key & TGPI_KEY_RECURSIVE)
		outermost.total_ns = 0;
	add_times(&node->merged->timer->times, &outermost);
	add_times(&node->merged->node.times, node->key & TGPI_KEY_UNPLACED ? &outermost : &times);
}

struct tgp_times tgpi_read_times(struct tgpi_decoder *decoder, const struct tgpi_node *node)
{
	struct tgp_times times = { 0 };

	for (int tries = 0; tries < TGPI_MAX_READ_TRIES; tries++) {
		times.count = TGPI_LOAD_ACQUIRE(node->ended);

		const struct tgpi_node_ticks *copy = &node->copies[times.count % 2];

		times.total_ns = TGPI_LOAD_ACQUIRE(copy->total);
		times.self_ns = TGPI_LOAD_ACQUIRE(copy->self);
		times.max_ns = TGPI_LOAD_ACQUIRE(copy->max);
		if (TGPI_LOAD(node->ended) == times.count)
			return times;
	}
	decoder->unsteady_values++;
	return times;
}

bool tgpi_view_may_lack_records(const struct tgpi_region_view *view)
{
	return view->sees_private_records || TGPI_LOAD(view->header->used) > view->used ||
	       TGPI_LOAD(view->header->losses[TGPI_LOSS_UNSHARED_RECORDS]);
}

static int merge_node(struct merger *merger, const struct tgpi_span *span,
		      const struct tgpi_node *node, bool on_main_thread)
{
	size_t id = (size_t)(node - (const struct tgpi_node *)merger->decoder->view->header);
	uint32_t key = TGPI_LOAD(node->key), parent_id = TGPI_LOAD(node->parent);
	uint32_t merged_key = key & ~TGPI_KEY_RECURSIVE;
	struct label label = resolve_key(merger, key);

	if (parent_id >= id)
		return tgpi_decode_fault(merger->decoder, span,
					 "has a node that comes before its parent");
	if (!label.timer || (parent_id && !merger->by_id[parent_id].merged))
		return tgpi_view_may_lack_records(merger->decoder->view)
			       ? 0
			       : tgpi_decode_fault(
					 merger->decoder, span,
					 "has a node whose timer or parent does not exist");

	struct merged_node *parent = parent_id ? merger->by_id[parent_id].merged : &merger->root;
	struct merged_node **bucket = bucket_of(merger, parent, merged_key);
	int rc = *bucket ? 0 : add_child(merger, parent, merged_key, label, bucket);

	if (rc != 0)
		return rc;

	struct tgp_times times = tgpi_read_times(merger->decoder, node);

	(*bucket)->on_main_thread |= on_main_thread;
	merger->by_id[id] = (struct thread_node){ *bucket, key, (uint32_t)times.count };
	account(&merger->by_id[id], times);
	return 0;
}

static int merge_chunk(struct merger *merger, const struct tgpi_span *span)
{
	const struct tgpi_nodes_record *chunk = span->record;
	uint32_t count = TGPI_LOAD_ACQUIRE(chunk->count);
	bool on_main_thread = TGPI_LOAD(chunk->flags) & TGPI_NODES_MAIN_THREAD;
	int rc = count > (span->size - sizeof(*chunk)) / sizeof(chunk->nodes[0])
			 ? tgpi_decode_fault(merger->decoder, span,
					     "counts more nodes than it holds")
			 : 0;

	for (size_t i = 0; i < count && rc == 0; i++)
		rc = merge_node(merger, span, &chunk->nodes[i], on_main_thread);
	return rc;
}

/* A call that ended before its node was read is in the node's numbers already. */
static bool was_still_open(const struct tgpi_open_call *call, const struct thread_node *node)
{
	bool has_many_calls = node->key & TGPI_KEY_UNPLACED && node->key & TGPI_KEY_RECURSIVE;

	return has_many_calls ? TGPI_LOAD(call->frame->start_ticks) == call->seen.start_ticks
			      : call->seen.node_ended == node->ended;
}

static void add_open_calls(struct merger *merger)
{
	for (size_t i = 0; i < merger->decoder->open_call_count; i++) {
		const struct tgpi_open_call *call = &merger->decoder->open_calls[i];

		/* The node may be in the private part of a region that could not grow. */
		if (call->seen.node >= merger->id_count)
			continue;

		const struct thread_node *node = &merger->by_id[call->seen.node];

		if (node->merged && was_still_open(call, node))
			account(node, (struct tgp_times){ .count = 1,
							  .total_ns = call->total_ticks,
							  .self_ns = call->self_ticks,
							  .max_ns = call->total_ticks,
							  .open = 1 });
	}
}

static const struct tgp_node *find_node(const void *tree, uint32_t id)
{
	const struct merger *merger = tree;
	const struct merged_node *merged = id < merger->id_count ? merger->by_id[id].merged : NULL;

	return merged ? &merged->node : NULL;
}

/* Nodes are read one after another, so an inner call can be ahead of the outer one. */
static void convert_times(const struct tgpi_decoder *decoder, struct tgp_times *times)
{
	uint64_t total = times->total_ns;

	times->total_ns = tgpi_decode_ticks(decoder, total);
	times->self_ns =
		tgpi_decode_ticks(decoder, times->self_ns < total ? times->self_ns : total);
	times->max_ns = tgpi_decode_ticks(decoder, times->max_ns < total ? times->max_ns : total);
}

/* With no recursion: the tree can be as deep as the region is long. */
static void list_subtree(struct merger *merger, struct merged_node *top,
			 const struct tgp_node **list)
{
	struct merged_node *node = top;

	for (;;) {
		convert_times(merger->decoder, &node->node.times);
		list[merger->decoder->snapshot->view.node_count++] = &node->node;
		if (node->first_child) {
			node = node->first_child;
			continue;
		}
		while (node != top && !node->next_sibling)
			node = node->parent;
		if (node == top)
			return;
		node = node->next_sibling;
	}
}

static int list_nodes(struct merger *merger)
{
	struct tgpi_snapshot *snapshot = merger->decoder->snapshot;
	const struct tgp_node **list =
		tgpi_pool_alloc(&snapshot->pool, merger->node_count, sizeof(void *));

	if (!list)
		return -ENOMEM;
	snapshot->view.nodes = list;
	for (int main_thread = 1; main_thread >= 0; main_thread--)
		for (struct merged_node *top = merger->root.first_child; top;
		     top = top->next_sibling)
			if (top->on_main_thread == main_thread)
				list_subtree(merger, top, list);
	return 0;
}

/* A traced process has a large region, with few of these nodes or none. */
static size_t count_ids(const struct tgpi_decoder *decoder)
{
	const struct tgpi_span *last = decoder->spans[TGPI_RECORD_NODES].last;
	const char *start = (const char *)decoder->view->header;

	return last ? (size_t)((const char *)last->record + last->size - start) /
			       sizeof(struct tgpi_node)
		    : 0;
}

static int allocate_merger(struct merger *merger)
{
	struct tgpi_decoder *decoder = merger->decoder;
	size_t most_nodes = decoder->spans[TGPI_RECORD_NODES].bytes / sizeof(struct tgpi_node);

	while (merger->mask < 2 * most_nodes)
		merger->mask = 2 * merger->mask + 1;
	merger->id_count = count_ids(decoder);
	merger->by_id =
		tgpi_pool_alloc(&decoder->scratch, merger->id_count, sizeof(*merger->by_id));
	merger->buckets = tgpi_pool_alloc(&decoder->scratch, merger->mask + 1, sizeof(void *));
	merger->labels = tgpi_pool_alloc(&decoder->scratch, decoder->spans[TGPI_RECORD_LABEL].count,
					 sizeof(*merger->labels));
	return merger->by_id && merger->buckets && merger->labels ? 0 : -ENOMEM;
}

int tgpi_decode_tree(struct tgpi_decoder *decoder)
{
	struct merger merger = { .decoder = decoder };
	int rc = allocate_merger(&merger);

	if (rc == 0)
		rc = read_labels(&merger);
	for (const struct tgpi_span *span = decoder->spans[TGPI_RECORD_NODES].first;
	     span && rc == 0; span = span->next)
		rc = merge_chunk(&merger, span);
	if (rc != 0)
		return rc;
	add_open_calls(&merger);
	for (size_t i = 0; i < decoder->entry_count; i++) {
		struct tgp_entry *entry = &decoder->entries[i];

		entry->times.count += entry->untimed;
		convert_times(decoder, &entry->times);
	}
	rc = list_nodes(&merger);
	return rc == 0 ? tgpi_decode_threads(decoder, find_node, &merger) : rc;
}
