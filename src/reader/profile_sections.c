#include "reader/profile_sections.h"

#include "base/name.h"
#include "reader/error.h"
#include "reader/profile_trace.h"
#include "snapshot/histogram.h"
#include "snapshot/profile_format.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct loader {
	struct tgpi_snapshot *snapshot;
	struct tgp_snapshot *view;
	struct tgpi_pool *pool;
	size_t count; /* of the records in this section */
	size_t index; /* of this one */
	void *list;   /* room for a pointer to each */
};

static void take_process(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgp_snapshot *view = loader->view;

	(void)item;
	tgpi_expect(in, loader->count == 1, "a block has several processes");
	view->pid = (int32_t)tgpi_take_up_to(in, INT32_MAX);
	view->state = (enum tgp_state)tgpi_take_up_to(in, TGP_STATE_SAVED);
	tgpi_expect(in, view->state > TGP_STATE_RUNNING, "the state is unknown");
	view->start_unix_ns = tgpi_take_signed(in);
	view->unix_ns = tgpi_take_signed(in);
	view->uptime_ns = tgpi_take_varint(in);
	view->program = tgpi_take_text(in, loader->pool);
	view->command = tgpi_take_text(in, loader->pool);
}

static void take_times(struct tgpi_cursor *in, struct tgp_times *times)
{
	times->count = tgpi_take_varint(in);
	times->total_ns = tgpi_take_varint(in);
	times->self_ns = tgpi_take_up_to(in, times->total_ns);
	times->max_ns = tgpi_take_up_to(in, times->total_ns);
	times->open = tgpi_take_up_to(in, times->count);
}

static void take_value(struct loader *loader, struct tgpi_cursor *in, struct tgp_entry *entry)
{
	entry->string = "";
	entry->kind = (enum tgp_kind)tgpi_take_up_to(in, TGP_KIND_TIMER);
	switch (entry->kind) {
	case TGP_KIND_COUNTER:
		entry->counter = tgpi_take_varint(in);
		break;
	case TGP_KIND_GAUGE:
		entry->gauge = tgpi_take_signed(in);
		break;
	case TGP_KIND_STRING:
		entry->string = tgpi_take_text(in, loader->pool);
		entry->truncated = tgpi_take_varint(in) & TGPI_STRING_TRUNCATED;
		break;
	case TGP_KIND_TIMER:
		take_times(in, &entry->times);
		entry->abandoned = tgpi_take_varint(in);
		entry->untimed = tgpi_take_up_to(in, entry->times.count);
		break;
	default:
		tgpi_expect(in, false, "the kind is unknown");
	}
}

static void take_entry(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgp_entry *entry = item, **list = loader->list;

	entry->name = tgpi_take_text(in, loader->pool);
	tgpi_expect(in, !tgpi_name_fault(entry->name), "a name is not valid");
	tgpi_expect(in, !loader->index || strcmp(list[loader->index - 1]->name, entry->name) < 0,
		    "the names are out of order");
	entry->description = tgpi_take_text(in, loader->pool);

	uint64_t unit = tgpi_take_varint(in);

	entry->unit = unit <= TGP_UNIT_HERTZ ? (enum tgp_unit)unit : TGP_UNIT_NONE;
	take_value(loader, in, entry);
	list[loader->view->entry_count++] = entry;
	loader->snapshot->entries = list;
	loader->view->entries = loader->list;
}

/* Return: NULL after a fault. */
static struct tgp_entry *take_timer(struct loader *loader, struct tgpi_cursor *in)
{
	uint64_t index = tgpi_take_varint(in);
	struct tgp_entry *entry =
		index < loader->view->entry_count ? loader->snapshot->entries[index] : NULL;

	tgpi_expect(in, entry && entry->kind == TGP_KIND_TIMER, "there is no such timer");
	return in->fault ? NULL : entry;
}

static void take_buckets(struct loader *loader, struct tgpi_cursor *in,
			 struct tgp_histogram *histogram)
{
	size_t count = tgpi_take_count(in, 3);
	struct tgp_bucket *buckets = tgpi_take_room(in, loader->pool, count, sizeof(*buckets));
	uint64_t reached_ns = 0;

	for (size_t i = 0; i < count && !in->fault; i++) {
		struct tgp_bucket *bucket = &buckets[i];

		bucket->lower_ns = reached_ns += tgpi_take_up_to(in, UINT64_MAX - reached_ns);
		bucket->upper_ns = reached_ns += tgpi_take_up_to(in, UINT64_MAX - reached_ns);
		bucket->count = tgpi_take_up_to(in, UINT64_MAX - histogram->count);
		tgpi_expect(in, bucket->count && bucket->lower_ns < bucket->upper_ns,
			    "a bucket is empty");
		histogram->count += bucket->count;
	}
	histogram->buckets = buckets;
	histogram->bucket_count = count;
}

static void take_histogram(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgp_histogram *histogram = item;
	struct tgp_entry *timer = take_timer(loader, in);

	if (!timer || !tgpi_expect(in, !timer->histogram, "a timer has two histograms"))
		return;
	histogram->sum_ns = tgpi_take_varint(in);
	take_buckets(loader, in, histogram);
	if (!in->fault)
		tgpi_histogram_summarize(histogram, timer->times.max_ns);
	timer->histogram = histogram;
}

/* Each step up undoes a step down, so the walks to the parents add up to linear time. */
static void take_node(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgp_node *node = item, **list = loader->list;
	const struct tgp_node *parent = loader->index ? list[loader->index - 1] : NULL;

	node->timer = take_timer(loader, in);
	node->depth = (uint32_t)tgpi_take_up_to(in, parent ? parent->depth + 1 : 0);
	while (parent && parent->depth >= node->depth)
		parent = parent->parent;
	node->parent = parent;

	uint64_t flags = tgpi_take_varint(in);
	const char *label = tgpi_take_text(in, loader->pool);

	node->unplaced = flags & TGPI_NODE_UNPLACED;
	node->label = flags & TGPI_NODE_LABELLED ? label : NULL;
	take_times(in, &node->times);
	list[loader->view->node_count++] = node;
	loader->view->nodes = loader->list;
}

static void take_calls(struct loader *loader, struct tgpi_cursor *in, struct tgp_thread *thread)
{
	size_t count = tgpi_take_count(in, 3);
	struct tgp_open_call *calls = tgpi_take_room(in, loader->pool, count, sizeof(*calls));
	const struct tgp_open_call **list = tgpi_take_room(in, loader->pool, count, sizeof(void *));

	for (size_t i = 0; i < count && !in->fault; i++) {
		struct tgpi_cursor call = tgpi_take_part(in);
		uint64_t node = tgpi_take_varint(&call);

		if (tgpi_expect(&call, node < loader->view->node_count, "there is no such node"))
			calls[i] = (struct tgp_open_call){ loader->view->nodes[node],
							   tgpi_take_varint(&call) };
		tgpi_expect(in, !call.fault, call.fault);
		list[i] = &calls[i];
	}
	thread->calls = list;
	thread->call_count = count;
}

static void take_thread(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgp_thread *thread = item, **list = loader->list;

	thread->tid = (int32_t)tgpi_take_up_to(in, INT32_MAX);
	thread->name = tgpi_take_text(in, loader->pool);
	thread->is_main = tgpi_take_varint(in) & TGPI_THREAD_MAIN;
	tgpi_expect(in, !thread->is_main || !loader->index, "the main thread is not the first");
	take_calls(loader, in, thread);
	list[loader->view->thread_count++] = thread;
	loader->view->threads = loader->list;
}

static void take_milestone(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgp_milestone_time *milestone = item, **list = loader->list;

	milestone->name = tgpi_take_text(in, loader->pool);
	milestone->uptime_ns = tgpi_take_varint(in);
	list[loader->view->milestone_count++] = milestone;
	loader->view->milestones = loader->list;
}

/* The names become keys and labels, so none may come twice. The limit keeps that check cheap. */
static void take_loss(struct loader *loader, struct tgpi_cursor *in, void *item)
{
	struct tgp_loss *loss = item, **list = loader->list;

	tgpi_expect(in, loader->count <= TGPI_PROFILE_MAX_LOSSES, "there are too many");
	loss->name = tgpi_take_text(in, loader->pool);
	tgpi_expect(in,
		    !tgpi_name_fault(loss->name) &&
			    !loss->name[strspn(loss->name, "abcdefghijklmnopqrstuvwxyz_")],
		    "a name is not valid");
	for (size_t i = 0; i < loader->index; i++)
		tgpi_expect(in, strcmp(list[i]->name, loss->name) != 0, "a name comes twice");
	loss->explanation = tgpi_take_text(in, loader->pool);
	loss->count = tgpi_take_varint(in);
	list[loader->view->loss_count++] = loss;
	loader->view->losses = loader->list;
}

static const struct section {
	const char *name;
	void (*take_record)(struct loader *, struct tgpi_cursor *, void *zeroed_item);
	size_t item_size;
	size_t least_record_size; /* with its length */
} sections[TGPI_SECTION_TRACE] = {
	[TGPI_SECTION_PROCESS] = { "process", take_process, 0, 8 },
	[TGPI_SECTION_ENTRIES] = { "entries", take_entry, sizeof(struct tgp_entry), 6 },
	[TGPI_SECTION_HISTOGRAMS] = { "histograms", take_histogram, sizeof(struct tgp_histogram),
				      4 },
	[TGPI_SECTION_NODES] = { "nodes", take_node, sizeof(struct tgp_node), 10 },
	[TGPI_SECTION_THREADS] = { "threads", take_thread, sizeof(struct tgp_thread), 5 },
	[TGPI_SECTION_MILESTONES] = { "milestones", take_milestone,
				      sizeof(struct tgp_milestone_time), 3 },
	[TGPI_SECTION_LOSSES] = { "losses", take_loss, sizeof(struct tgp_loss), 4 },
};

int tgpi_profile_judge_section(const struct tgpi_cursor *in, const char *name)
{
	if (!in->fault)
		return 0;
	return in->fault == tgpi_no_memory
		       ? -ENOMEM
		       : tgpi_reader_fail(-EBADMSG, TGPI_CORRUPT_PROFILE "in the %s section, %s",
					  name, in->fault);
}

static int take_section(const struct section *section, struct tgpi_cursor *in,
			struct tgpi_snapshot *snapshot)
{
	struct loader loader = { .snapshot = snapshot,
				 .view = &snapshot->view,
				 .pool = &snapshot->pool,
				 .count = tgpi_take_count(in, section->least_record_size) };
	char *items = tgpi_take_room(in, loader.pool, loader.count, section->item_size);

	loader.list = tgpi_take_room(in, loader.pool, loader.count, sizeof(void *));
	for (; loader.index < loader.count && !in->fault; loader.index++) {
		struct tgpi_cursor record = tgpi_take_part(in);

		section->take_record(&loader, &record, items + loader.index * section->item_size);
		tgpi_expect(in, !record.fault, record.fault);
	}
	return tgpi_profile_judge_section(in, section->name);
}

/* Types from @known_types up are skipped. */
static int find_sections(struct tgpi_cursor *block, size_t known_types, struct tgpi_cursor *by_type)
{
	while (block->next != block->end) {
		uint64_t tag = tgpi_take_varint(block), type = tag / 2;
		struct tgpi_cursor content = tgpi_take_part(block);

		if (type && type < known_types) {
			tgpi_expect(block, !by_type[type].next, "a section comes twice");
			by_type[type] = content;
		} else if (tag & TGPI_SECTION_REQUIRED && !block->fault) {
			return tgpi_reader_fail(
				-EPROTONOSUPPORT,
				"the profile needs a newer reader, which knows sections of type %" PRIu64,
				type);
		}
	}
	return block->fault ? tgpi_reader_fail(-EBADMSG, TGPI_CORRUPT_PROFILE "%s", block->fault)
			    : 0;
}

int tgpi_profile_take_sections(struct tgpi_cursor block, bool wants_trace,
			       struct tgpi_snapshot *snapshot)
{
	struct tgpi_cursor by_type[TGPI_SECTION_TYPES] = { 0 };
	int rc = find_sections(&block, snapshot ? TGPI_SECTION_TYPES : 0, by_type);

	if (!snapshot)
		return rc;
	for (size_t type = TGPI_SECTION_PROCESS; rc == 0 && type < TGPI_SECTION_TRACE; type++)
		if (by_type[type].next)
			rc = take_section(&sections[type], &by_type[type], snapshot);
	if (rc == 0 && !snapshot->view.state)
		return tgpi_reader_fail(-EBADMSG, TGPI_CORRUPT_PROFILE "a block has no process");
	return rc == 0 && wants_trace ? tgpi_profile_take_trace(by_type, snapshot) : rc;
}
