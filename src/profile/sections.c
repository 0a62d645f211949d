/* The records of each section. src/reader/profile_sections.c reads them back. */
#include "profile/profile.h"
#include "profile/put.h"
#include "snapshot/profile_format.h"
#include <stdlib.h>

struct place {
	uintptr_t address;
	size_t index;
};

/* The model refers by pointer, and the file by index. */
struct places {
	struct place *sorted;
	size_t count;
};

struct writer {
	struct tgpi_buffer *out;
	const struct tgp_snapshot *snapshot;
	struct places nodes;
	size_t next_histogram; /* the entry to look at first */
};

static int compare_places(const void *one, const void *other)
{
	const struct place *left = one, *right = other;

	return (left->address > right->address) - (left->address < right->address);
}

static bool sort_nodes(const struct tgp_snapshot *snapshot, struct places *out)
{
	out->count = snapshot->thread_count ? snapshot->node_count : 0;
	out->sorted = calloc(out->count + 1, sizeof(*out->sorted));
	if (!out->sorted)
		return false;
	for (size_t i = 0; i < out->count; i++)
		out->sorted[i] = (struct place){ (uintptr_t)snapshot->nodes[i], i };
	qsort(out->sorted, out->count, sizeof(*out->sorted), compare_places);
	return true;
}

static size_t index_of_node(const struct places *nodes, const struct tgp_node *node)
{
	const struct place key = { .address = (uintptr_t)node };
	const struct place *found =
		bsearch(&key, nodes->sorted, nodes->count, sizeof(key), compare_places);

	return found ? found->index : SIZE_MAX;
}

static size_t index_of_entry(const struct tgp_snapshot *snapshot, const struct tgp_entry *entry)
{
	size_t low = 0, high = snapshot->entry_count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		*(strcmp(entry->name, snapshot->entries[middle]->name) < 0 ? &high : &low) = middle;
	}
	return low;
}

static void put_process(struct writer *writer, size_t index)
{
	const struct tgp_snapshot *snapshot = writer->snapshot;
	struct tgpi_buffer *out = writer->out;

	(void)index;
	tgpi_put_number(out, (uint32_t)snapshot->pid);
	tgpi_put_number(out,
			snapshot->state == TGP_STATE_RUNNING ? TGP_STATE_SAVED : snapshot->state);
	tgpi_put_signed(out, snapshot->start_unix_ns);
	tgpi_put_signed(out, snapshot->unix_ns);
	tgpi_put_number(out, snapshot->uptime_ns);
	tgpi_put_text(out, snapshot->program);
	tgpi_put_text(out, snapshot->command);
}

/* In a damaged region a count can wrap below its part, and a reader would refuse the file for that.
 */
static void put_part(struct tgpi_buffer *out, uint64_t part, uint64_t whole)
{
	tgpi_put_number(out, part < whole ? part : whole);
}

static void put_times(struct tgpi_buffer *out, const struct tgp_times *times)
{
	tgpi_put_number(out, times->count);
	tgpi_put_number(out, times->total_ns);
	tgpi_put_number(out, times->self_ns);
	tgpi_put_number(out, times->max_ns);
	put_part(out, times->open, times->count);
}

static void put_entry(struct writer *writer, size_t index)
{
	const struct tgp_entry *entry = writer->snapshot->entries[index];
	struct tgpi_buffer *out = writer->out;

	tgpi_put_text(out, entry->name);
	tgpi_put_text(out, entry->description);
	tgpi_put_number(out, entry->unit);
	tgpi_put_number(out, entry->kind);
	switch (entry->kind) {
	case TGP_KIND_COUNTER:
		tgpi_put_number(out, entry->counter);
		break;
	case TGP_KIND_GAUGE:
		tgpi_put_signed(out, entry->gauge);
		break;
	case TGP_KIND_STRING:
		tgpi_put_text(out, entry->string);
		tgpi_put_number(out, entry->truncated ? TGPI_STRING_TRUNCATED : 0);
		break;
	case TGP_KIND_TIMER:
		put_times(out, &entry->times);
		tgpi_put_number(out, entry->abandoned);
		put_part(out, entry->untimed, entry->times.count);
		break;
	}
}

static void put_histogram(struct writer *writer, size_t index)
{
	const struct tgp_histogram *histogram;
	struct tgpi_buffer *out = writer->out;
	uint64_t reached_ns = 0;

	do {
		index = writer->next_histogram++;
		histogram = writer->snapshot->entries[index]->histogram;
	} while (!histogram);
	tgpi_put_number(out, index);
	tgpi_put_number(out, histogram->sum_ns);
	tgpi_put_number(out, histogram->bucket_count);
	for (size_t i = 0; i < histogram->bucket_count; i++) {
		const struct tgp_bucket *bucket = &histogram->buckets[i];

		tgpi_put_number(out, bucket->lower_ns - reached_ns);
		tgpi_put_number(out, bucket->upper_ns - bucket->lower_ns);
		tgpi_put_number(out, bucket->count);
		reached_ns = bucket->upper_ns;
	}
}

static void put_node(struct writer *writer, size_t index)
{
	const struct tgp_node *node = writer->snapshot->nodes[index];
	struct tgpi_buffer *out = writer->out;

	tgpi_put_number(out, index_of_entry(writer->snapshot, node->timer));
	tgpi_put_number(out, node->depth);
	tgpi_put_number(out, (node->unplaced ? TGPI_NODE_UNPLACED : 0) |
				     (node->label ? TGPI_NODE_LABELLED : 0));
	tgpi_put_text(out, node->label ? node->label : "");
	put_times(out, &node->times);
}

static void put_thread(struct writer *writer, size_t index)
{
	const struct tgp_thread *thread = writer->snapshot->threads[index];
	struct tgpi_buffer *out = writer->out;

	tgpi_put_number(out, (uint32_t)thread->tid);
	tgpi_put_text(out, thread->name);
	tgpi_put_number(out, thread->is_main ? TGPI_THREAD_MAIN : 0);
	tgpi_put_number(out, thread->call_count);
	for (size_t i = 0; i < thread->call_count; i++) {
		size_t call = tgpi_put_begin(out);

		tgpi_put_number(out, index_of_node(&writer->nodes, thread->calls[i]->node));
		tgpi_put_number(out, thread->calls[i]->elapsed_ns);
		tgpi_put_end(out, call);
	}
}

static void put_milestone(struct writer *writer, size_t index)
{
	const struct tgp_milestone_time *milestone = writer->snapshot->milestones[index];

	tgpi_put_text(writer->out, milestone->name);
	tgpi_put_number(writer->out, milestone->uptime_ns);
}

static void put_loss(struct writer *writer, size_t index)
{
	const struct tgp_loss *loss = writer->snapshot->losses[index];

	tgpi_put_text(writer->out, loss->name);
	tgpi_put_text(writer->out, loss->explanation);
	tgpi_put_number(writer->out, loss->count);
}

static void put_section(struct writer *writer, enum tgpi_section_type type, size_t count,
			void (*put_record)(struct writer *, size_t index))
{
	if (!count)
		return;

	size_t section = tgpi_put_begin_section(writer->out, type, count);

	for (size_t i = 0; i < count; i++) {
		size_t record = tgpi_put_begin(writer->out);

		put_record(writer, i);
		tgpi_put_end(writer->out, record);
	}
	tgpi_put_end(writer->out, section);
}

void tgpi_profile_put_sections(struct tgpi_buffer *out, const struct tgp_snapshot *snapshot)
{
	struct writer writer = { .out = out, .snapshot = snapshot };
	size_t histogram_count = 0;

	if (!sort_nodes(snapshot, &writer.nodes)) {
		out->failed = true;
		return;
	}
	for (size_t i = 0; i < snapshot->entry_count; i++)
		histogram_count += snapshot->entries[i]->histogram != NULL;
	put_section(&writer, TGPI_SECTION_PROCESS, 1, put_process);
	put_section(&writer, TGPI_SECTION_ENTRIES, snapshot->entry_count, put_entry);
	put_section(&writer, TGPI_SECTION_HISTOGRAMS, histogram_count, put_histogram);
	put_section(&writer, TGPI_SECTION_NODES, snapshot->node_count, put_node);
	put_section(&writer, TGPI_SECTION_THREADS, snapshot->thread_count, put_thread);
	put_section(&writer, TGPI_SECTION_MILESTONES, snapshot->milestone_count, put_milestone);
	put_section(&writer, TGPI_SECTION_LOSSES, snapshot->loss_count, put_loss);
	free(writer.nodes.sorted);
}
