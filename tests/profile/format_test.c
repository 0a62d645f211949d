#include "../support/own_counters.h"
#include "any.h"
#include "framing.h"

#include "profile/profile.h"
#include "snapshot/histogram.h"
#include <errno.h>
#include <stdlib.h>
#include <tagperf/reader.h>

/* Version 1 for good: a change that needs other bytes here breaks users' files. In octal. */
#define PROCESS "\2\15\1\13\7\2\2\4\254\2\1p\2p!"
#define ENTRIES \
	"\4\45\4" \
	"\6\1c\0\2\1\11" \
	"\6\1g\0\0\2\3" \
	"\10\1s\1d\0\3\0\1" \
	"\14\1t\0\0\4\3\24\12\17\1\0\0"
#define HISTOGRAMS "\6\10\1\6\3\5\1\2\2\2"
#define NODES "\10\26\2\11\3\0\0\0\1\24\5\24\1\12\3\1\2\1x\2\5\5\3\0"
#define THREADS "\12\12\1\10\7\1m\1\1\2\0\24"
#define MILESTONES "\14\5\1\3\1u\11"
#define LOSSES "\16\7\1\5\1l\1\33\2"
#define SECTIONS PROCESS ENTRIES HISTOGRAMS NODES THREADS MILESTONES LOSSES

static const struct bytes nothing = BYTES(""), sections = BYTES(SECTIONS);
static struct tgp_reader *reader;

static void write_bytes(const char *bytes, size_t size)
{
	FILE *out = fopen("p", "w");

	ck_assert_uint_eq(fwrite(bytes, 1, size, out), size);
	ck_assert_int_eq(fclose(out), 0);
}

static int open_process(size_t index)
{
	tgp_reader_close(reader);
	reader = NULL;
	return tgp_reader_open("p", index, &reader);
}

static int open_framed(uint32_t version, struct bytes common, struct bytes process)
{
	FILE *out = fopen("p", "w");

	write_framed(out, version, common, process);
	ck_assert_int_eq(fclose(out), 0);
	return open_process(0);
}

static const struct tgp_snapshot *sample(void)
{
	const struct tgp_snapshot *snapshot;

	ck_assert_msg(reader, "%s", tgp_reader_error());
	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
	return snapshot;
}

static void describe_times(FILE *out, const struct tgp_times *times)
{
	fprintf(out, " %ju/%ju/%ju/%ju/%ju", (uintmax_t)times->count, (uintmax_t)times->total_ns,
		(uintmax_t)times->self_ns, (uintmax_t)times->max_ns, (uintmax_t)times->open);
}

static void describe_entry(FILE *out, const struct tgp_entry *entry)
{
	const struct tgp_histogram *histogram = entry->histogram;

	fprintf(out, "%s '%s' %d %d %ju %jd '%s' %d %ju %ju", entry->name, entry->description,
		entry->kind, entry->unit, (uintmax_t)entry->counter, (intmax_t)entry->gauge,
		entry->string, entry->truncated, (uintmax_t)entry->abandoned,
		(uintmax_t)entry->untimed);
	describe_times(out, &entry->times);
	if (histogram)
		fprintf(out, " %ju %ju p%ju p%ju", (uintmax_t)histogram->count,
			(uintmax_t)histogram->sum_ns, (uintmax_t)histogram->p50_ns,
			(uintmax_t)histogram->p99_ns);
	for (size_t i = 0; histogram && i < histogram->bucket_count; i++)
		fprintf(out, " %ju-%ju:%ju", (uintmax_t)histogram->buckets[i].lower_ns,
			(uintmax_t)histogram->buckets[i].upper_ns,
			(uintmax_t)histogram->buckets[i].count);
	fputc('\n', out);
}

static void describe_node(FILE *out, const struct tgp_node *node)
{
	fprintf(out, "%s[%s] %u %d under %jd", node->timer->name,
		node->label ? node->label : "none", node->depth, node->unplaced,
		node->parent ? (intmax_t)node->parent->times.count : -1);
	describe_times(out, &node->times);
	fputc('\n', out);
}

static void describe_thread(FILE *out, const struct tgp_thread *thread)
{
	fprintf(out, "%d '%s' %d\n", thread->tid, thread->name, thread->is_main);
	for (size_t i = 0; i < thread->call_count; i++) {
		fprintf(out, "%ju in ", (uintmax_t)thread->calls[i]->elapsed_ns);
		describe_node(out, thread->calls[i]->node);
	}
}

/* Return: the whole model as text, which the caller frees. */
static char *describe(const struct tgp_snapshot *snapshot)
{
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	fprintf(out, "%d %d %jd %jd %ju '%s' '%s'\n", snapshot->pid, snapshot->state,
		(intmax_t)snapshot->start_unix_ns, (intmax_t)snapshot->unix_ns,
		(uintmax_t)snapshot->uptime_ns, snapshot->program, snapshot->command);
	for (size_t i = 0; i < snapshot->entry_count; i++)
		describe_entry(out, snapshot->entries[i]);
	for (size_t i = 0; i < snapshot->node_count; i++)
		describe_node(out, snapshot->nodes[i]);
	for (size_t i = 0; i < snapshot->thread_count; i++)
		describe_thread(out, snapshot->threads[i]);
	for (size_t i = 0; i < snapshot->milestone_count; i++)
		fprintf(out, "'%s' %ju\n", snapshot->milestones[i]->name,
			(uintmax_t)snapshot->milestones[i]->uptime_ns);
	for (size_t i = 0; i < snapshot->loss_count; i++)
		fprintf(out, "%s '%s' %ju\n", snapshot->losses[i]->name,
			snapshot->losses[i]->explanation, (uintmax_t)snapshot->losses[i]->count);
	fclose(out);
	return text;
}

START_TEST(frozen_bytes_are_read_as_documented)
{
	ck_assert_int_eq(open_framed(1, nothing, sections), 0);

	char *text = describe(sample());

	ck_assert_str_eq(text, "7 2 1 2 300 'p' 'p!'\n"
			       "c '' 1 2 9 0 '' 0 0 0 0/0/0/0/0\n"
			       "g '' 2 0 0 -2 '' 0 0 0 0/0/0/0/0\n"
			       "s 'd' 3 0 0 0 '' 1 0 0 0/0/0/0/0\n"
			       "t '' 4 0 0 0 '' 0 0 0 3/20/10/15/1 2 5 p3 p3 2-4:2\n"
			       "t[none] 0 0 under -1 1/20/5/20/1\n"
			       "t[x] 1 0 under 1 2/5/5/3/0\n"
			       "7 'm' 1\n"
			       "20 in t[none] 0 0 under -1 1/20/5/20/1\n"
			       "'u' 9\n"
			       "l '\33' 2\n");
	free(text);
	assert_contains(run(build_path("counterstat"), "p").out, "Missing: \\x1b: 2");
}
END_TEST

START_TEST(frozen_bytes_are_written_as_documented)
{
	ck_assert_int_eq(open_framed(1, nothing, sections), 0);
	ck_assert_int_eq(run(build_path("counterstat"), "--save", "again", "p").status, 0);
	ck_assert_int_eq(run("cmp", "p", "again").status, 0);
}
END_TEST

START_TEST(newer_sections_fields_and_units_are_skipped)
{
	ck_assert_int_eq(open_framed(1, (struct bytes)BYTES("\100\1?"),
				     (struct bytes)BYTES("\4\12\1\10\1c\0\77\1\11??"
							 "\310\1\2??" PROCESS)),
			 0);
	ck_assert_uint_eq(sample()->entries[0]->counter, 9);
	ck_assert_int_eq(sample()->entries[0]->unit, TGP_UNIT_NONE);
}
END_TEST

START_TEST(nothing_is_found_in_a_process_without_entries)
{
	ck_assert_int_eq(open_framed(1, nothing, (struct bytes)BYTES(PROCESS)), 0);
	ck_assert_uint_eq(sample()->entry_count, 0);
	ck_assert_ptr_null(tgp_reader_find(reader, "c"));
}
END_TEST

START_TEST(newer_version_or_required_section_is_refused)
{
	ck_assert_int_eq(open_framed(2, nothing, sections), -EPROTONOSUPPORT);
	assert_contains(tgp_reader_error(), "version 2");
	ck_assert_int_eq(open_framed(1, nothing, (struct bytes)BYTES(SECTIONS "\101\0")),
			 -EPROTONOSUPPORT);
	assert_contains(tgp_reader_error(), "type 32");
	ck_assert_int_eq(open_framed(1, (struct bytes)BYTES("\101\0"), sections), -EPROTONOSUPPORT);
}
END_TEST

static const struct {
	struct bytes block;
	const char *cause;
} faults[] = {
	{ BYTES(ENTRIES), "no process" },
	{ BYTES(PROCESS PROCESS), "comes twice" },
	{ BYTES("\2\11\1\7\7\1\0\0\0\0\0"), "state is unknown" },
	{ BYTES(PROCESS "\4\5\377\377\377\377\17"), "exceeds the bytes left" },
	{ BYTES(PROCESS "\4\12\377\377\377\377\377\377\377\377\377\2"), "more than 64 bits" },
	{ BYTES(PROCESS "\4\7\1\5\1c\0\0\1"), "field is missing" },
	{ BYTES(PROCESS "\4\10\1\6\1\"\0\0\1\0"), "name is not valid" },
	{ BYTES(PROCESS "\4\10\1\6\1c\0\0\0\0"), "kind is unknown" },
	{ BYTES(PROCESS "\4\11\1\7\1c\1\0\0\1\0"), "holds a NUL" },
	{ BYTES(PROCESS "\4\17\2\6\1c\0\0\1\0\6\1c\0\0\1\0"), "out of order" },
	{ BYTES(PROCESS ENTRIES "\6\10\1\6\3\5\1\2\0\2"), "bucket is empty" },
	{ BYTES(PROCESS ENTRIES "\10\13\1\11\0\0\0\0\0\0\0\0\0"), "no such timer" },
	{ BYTES(PROCESS ENTRIES "\10\13\1\11\3\1\0\0\0\0\0\0\0"), "out of range" },
	{ BYTES(PROCESS THREADS), "no such node" },
	{ BYTES(PROCESS "\16\6\1\4\1L\0\1"), "name is not valid" },
	{ BYTES(PROCESS "\16\13\2\4\1l\0\1\4\1l\0\1"), "name comes twice" },
};

START_TEST(broken_invariant_is_named)
{
	ck_assert_int_eq(open_framed(1, nothing, faults[_i].block), -EBADMSG);
	assert_contains(tgp_reader_error(), faults[_i].cause);
}
END_TEST

static void encode_twice(struct tgpi_buffer *out)
{
	open_framed(1, nothing, sections);
	ck_assert_int_eq(tgpi_profile_encode(out,
					     (const struct tgp_snapshot *[]){ sample(), sample() },
					     NULL, 2),
			 0);
}

START_TEST(every_shorter_length_is_called_truncated)
{
	TGPI_BUFFER(file, 64);

	encode_twice(&file);
	for (size_t size = 1; size < file.length; size++) {
		write_bytes(file.bytes, size);
		ck_assert_int_eq(open_process(0), -EBADMSG);
		assert_contains(tgp_reader_error(), "truncated");
	}
	tgpi_buffer_add(&file, "\n", 1);
	write_bytes(file.bytes, file.length);
	ck_assert_int_eq(open_process(0), -EBADMSG);
	assert_contains(tgp_reader_error(), "follows its end");
}
END_TEST

START_TEST(every_changed_byte_is_called_corrupt)
{
	TGPI_BUFFER(file, 64);
	size_t first_was_spared = 0;

	encode_twice(&file);
	for (size_t i = 8; i < file.length; i++) {
		uint8_t bit = (uint8_t)(1 << i % 8), *byte = (uint8_t *)&file.bytes[i];

		*byte ^= bit;
		write_bytes(file.bytes, file.length);
		*byte ^= bit;

		int rc = open_process(0);

		first_was_spared += rc == 0;
		ck_assert_int_eq(rc == 0 ? open_process(1) : rc, -EBADMSG);
		assert_contains(tgp_reader_error(), "corrupt");
	}
	/* The second block, its checksum and its last offset. */
	ck_assert_uint_eq(first_was_spared, sections.size + 4 + 8);
}
END_TEST

static struct tgp_times any_times(void)
{
	uint64_t count = any_number(), total = any_number();

	return (struct tgp_times){ count, total, total / 2, total / 3, count / 5 };
}

static void *new_items(size_t count, size_t size)
{
	void **list = tgpi_pool_alloc(&pool, count, sizeof(void *));

	for (size_t i = 0; i < count; i++)
		list[i] = tgpi_pool_alloc(&pool, 1, size);
	return list;
}

static const struct tgp_histogram *any_histogram(uint64_t max_ns)
{
	struct tgp_histogram *histogram = tgpi_pool_alloc(&pool, 1, sizeof(*histogram));
	struct tgp_bucket *buckets = tgpi_pool_alloc(&pool, 64, sizeof(*buckets));
	uint64_t reached = 0;

	*histogram = (struct tgp_histogram){ .sum_ns = any_number(),
					     .bucket_count = below(64),
					     .buckets = buckets };
	for (size_t i = 0; i < histogram->bucket_count; i++) {
		buckets[i].lower_ns = reached += any_number() >> 8;
		buckets[i].upper_ns = reached += 1 + (any_number() >> 8);
		buckets[i].count = 1 + (any_number() >> 8);
	}
	tgpi_histogram_summarize(histogram, max_ns);
	return histogram;
}

/* Every fourth is a timer. */
static void fill_entry(struct tgp_entry *entry, size_t index)
{
	*entry = (struct tgp_entry){ .name = format_text("e.%03zu", index),
				     .description = any_text(),
				     .kind = (enum tgp_kind)(TGP_KIND_TIMER - index % 4),
				     .unit = (enum tgp_unit)below(TGP_UNIT_HERTZ + 1),
				     .string = "" };
	if (entry->kind == TGP_KIND_COUNTER) {
		entry->counter = any_number();
	} else if (entry->kind == TGP_KIND_GAUGE) {
		entry->gauge = (int64_t)any_number();
	} else if (entry->kind == TGP_KIND_STRING) {
		entry->string = any_text();
		entry->truncated = below(2);
	} else {
		entry->times = any_times();
		entry->abandoned = any_number();
		entry->untimed = entry->times.count / 7;
		entry->histogram = below(2) ? any_histogram(entry->times.max_ns) : NULL;
	}
}

static void add_any_nodes(struct tgp_snapshot *snapshot)
{
	snapshot->node_count = snapshot->entry_count ? below(200) : 0;

	struct tgp_node **nodes = new_items(snapshot->node_count, sizeof(**nodes));

	for (size_t i = 0; i < snapshot->node_count; i++) {
		const struct tgp_node *parent = i ? nodes[i - 1] : NULL;

		while (parent && below(2))
			parent = parent->parent;
		*nodes[i] =
			(struct tgp_node){ snapshot->entries[below(snapshot->entry_count) / 4 * 4],
					   below(2) ? any_text() : NULL,
					   parent,
					   parent ? parent->depth + 1 : 0,
					   below(2),
					   any_times() };
	}
	snapshot->nodes = (void *)nodes;
}

static void add_any_threads(struct tgp_snapshot *snapshot)
{
	snapshot->thread_count = below(4);

	struct tgp_thread **threads = new_items(snapshot->thread_count, sizeof(**threads));

	for (size_t i = 0; i < snapshot->thread_count; i++) {
		size_t count = snapshot->node_count ? below(30) : 0;
		struct tgp_open_call **calls = new_items(count, sizeof(**calls));

		for (size_t k = 0; k < count; k++)
			*calls[k] = (struct tgp_open_call){
				snapshot->nodes[below(snapshot->node_count)], any_number()
			};
		*threads[i] = (struct tgp_thread){ (int32_t)random(), any_text(), !i && below(2),
						   count, (void *)calls };
	}
	snapshot->threads = (void *)threads;
}

static void fill_snapshot(struct tgp_snapshot *snapshot)
{
	*snapshot = (struct tgp_snapshot){ .pid = (int32_t)random(),
					   .state = (enum tgp_state)(TGP_STATE_EXITED + below(3)),
					   .start_unix_ns = (int64_t)any_number(),
					   .unix_ns = (int64_t)any_number(),
					   .uptime_ns = any_number(),
					   .program = any_text(),
					   .command = any_text(),
					   .entry_count = below(30),
					   .milestone_count = below(4),
					   .loss_count = below(4) };

	struct tgp_entry **entries = new_items(snapshot->entry_count, sizeof(**entries));
	struct tgp_milestone_time **milestones =
		new_items(snapshot->milestone_count, sizeof(**milestones));
	struct tgp_loss **losses = new_items(snapshot->loss_count, sizeof(**losses));

	for (size_t i = 0; i < snapshot->entry_count; i++)
		fill_entry(entries[i], i);
	for (size_t i = 0; i < snapshot->milestone_count; i++)
		*milestones[i] = (struct tgp_milestone_time){ any_text(), any_number() };
	for (size_t i = 0; i < snapshot->loss_count; i++)
		*losses[i] = (struct tgp_loss){ &"a_loss"[i], any_text(), any_number() };
	snapshot->entries = (void *)entries;
	snapshot->milestones = (void *)milestones;
	snapshot->losses = (void *)losses;
	add_any_nodes(snapshot);
	add_any_threads(snapshot);
}

START_TEST(any_snapshots_survive_a_round_trip)
{
	TGPI_BUFFER(file, 64);
	size_t count = 10 * (size_t)_i;
	struct tgp_snapshot **snapshots = new_items(count, sizeof(**snapshots));

	srandom((unsigned int)_i);
	for (size_t i = 0; i < count; i++)
		fill_snapshot(snapshots[i]);
	ck_assert_int_eq(tgpi_profile_encode(&file, (void *)snapshots, NULL, count), 0);
	write_bytes(file.bytes, file.length);
	for (size_t i = 0; i < count; i++) {
		open_process(i);

		char *before = describe(snapshots[i]), *after = describe(sample());

		ck_assert_msg(strcmp(before, after) == 0, "process %zu differs", i);
		free(before);
		free(after);
	}
	ck_assert_int_eq(open_process(count), -ERANGE);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, frozen_bytes_are_read_as_documented);
	tcase_add_test(tests, frozen_bytes_are_written_as_documented);
	tcase_add_test(tests, newer_sections_fields_and_units_are_skipped);
	tcase_add_test(tests, nothing_is_found_in_a_process_without_entries);
	tcase_add_test(tests, newer_version_or_required_section_is_refused);
	tcase_add_loop_test(tests, broken_invariant_is_named, 0, LENGTH(faults));
	tcase_add_test(tests, every_shorter_length_is_called_truncated);
	tcase_add_test(tests, every_changed_byte_is_called_corrupt);
	tcase_add_loop_test(tests, any_snapshots_survive_a_round_trip, 0, 6);
}
