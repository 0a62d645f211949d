/* Names, descriptions, and the values of all but timers. */
#include "base/name.h"
#include "decode/decoder.h"
#include "snapshot/sort.h"
#include <errno.h>
#include <string.h>

/* Slots are dense, and only 0 and 1 have no entry. */
static size_t last_slot(const struct tgpi_decoder *decoder)
{
	return decoder->entry_count + 1;
}

/* The sums are by slot. */
static int sum_shards(struct tgpi_decoder *decoder, const uint64_t **out)
{
	uint64_t *sums = tgpi_pool_alloc(&decoder->scratch, last_slot(decoder) + TGPI_SHARD_SLOTS,
					 sizeof(*sums));

	if (!sums)
		return -ENOMEM;
	for (const struct tgpi_span *span = decoder->spans[TGPI_RECORD_SHARD].first; span;
	     span = span->next) {
		const struct tgpi_shard_record *shard = span->record;
		uint32_t first_slot = TGPI_LOAD(shard->first_slot);

		if (span->size < sizeof(*shard) || first_slot > last_slot(decoder))
			return tgpi_decode_fault(
				decoder, span,
				"is too short, or is for counters that do not exist");
		for (size_t i = 0; i < TGPI_SHARD_SLOTS; i++)
			sums[first_slot + i] += TGPI_LOAD(shard->values[i]);
	}
	*out = sums;
	return 0;
}

/* An entry of a kind that is newer than we are keeps kind 0, and is left out. */
static int read_entry(struct tgpi_decoder *decoder, const struct tgpi_span *span,
		      const uint64_t *sums, struct tgp_entry *entry)
{
	const struct tgpi_entry_record *record = span->record;
	uint32_t kind = TGPI_LOAD(record->kind), slot = TGPI_LOAD(record->slot);
	uint64_t value = TGPI_LOAD(record->value);
	int rc = tgpi_decode_text(decoder, span, record->name, TGPI_MAX_NAME, &entry->name);

	if (rc < 0)
		return rc;
	if (tgpi_name_fault(entry->name))
		return tgpi_decode_fault(decoder, span, "has an invalid name");
	if (slot > last_slot(decoder) || !kind)
		return tgpi_decode_fault(decoder, span,
					 "has no kind, or a slot that does not exist");
	entry->description = entry->string = "";
	entry->kind = kind <= TGP_KIND_TIMER ? kind : 0;
	if (kind == TGP_KIND_COUNTER)
		entry->counter = value + sums[slot];
	if (kind == TGP_KIND_GAUGE)
		entry->gauge = (int64_t)value;
	if (kind == TGP_KIND_TIMER) {
		entry->untimed = value;
		entry->abandoned = TGPI_LOAD(record->abandoned);
	}
	return 0;
}

static int read_description(struct tgpi_decoder *decoder, const struct tgpi_span *span)
{
	const struct tgpi_description_record *record = span->record;
	uint32_t number = TGPI_LOAD(record->entry), unit = TGPI_LOAD(record->unit);

	if (number >= decoder->entry_count)
		return tgpi_decode_fault(decoder, span, "is for an entry that does not exist");

	struct tgp_entry *entry = &decoder->entries[number];

	entry->unit = unit <= TGP_UNIT_HERTZ ? unit : TGP_UNIT_NONE;
	return tgpi_decode_text(decoder, span, record->text, TGPI_MAX_DESCRIPTION,
				&entry->description);
}

/* Return: whether @out, which has a byte more than a copy, got a whole one. */
static bool copy_string(const struct tgpi_string_record *record, size_t copy_size, char *out)
{
	uint64_t sequence = TGPI_LOAD_ACQUIRE(record->sequence);
	const char *copy = record->copies + sequence % 2 * copy_size;

	for (size_t i = 0; i < copy_size; i++) {
		out[i] = TGPI_LOAD_ACQUIRE(copy[i]);
		if (i > 0 && !out[i])
			break;
	}
	return TGPI_LOAD(record->sequence) == sequence;
}

static int read_string(struct tgpi_decoder *decoder, const struct tgpi_span *span)
{
	const struct tgpi_string_record *record = span->record;
	struct tgp_entry *entry =
		tgpi_decoded_entry(decoder, TGPI_LOAD(record->entry), TGP_KIND_STRING);
	size_t copy_size = TGPI_LOAD(record->copy_size);

	if (!entry || copy_size < 2 || copy_size > (span->size - sizeof(*record)) / 2)
		return tgpi_decode_fault(decoder, span,
					 "is for no string, or has no room for its text");

	char *copy = tgpi_pool_alloc(&decoder->snapshot->pool, copy_size + 1, 1);

	if (!copy)
		return -ENOMEM;
	for (int tries = 1; !copy_string(record, copy_size, copy); tries++) {
		if (tries == TGPI_MAX_READ_TRIES) {
			decoder->unsteady_values++;
			break;
		}
	}
	entry->truncated = copy[0];
	entry->string = copy + 1;
	return strlen(entry->string) > TGPI_MAX_STRING
		       ? tgpi_decode_fault(decoder, span, "has a text that is too long")
		       : 0;
}

int tgpi_decode_each(struct tgpi_decoder *decoder, enum tgpi_record_type type,
		     int (*read)(struct tgpi_decoder *, const struct tgpi_span *))
{
	int rc = 0;

	for (const struct tgpi_span *span = decoder->spans[type].first; span && rc == 0;
	     span = span->next)
		rc = read(decoder, span);
	return rc;
}

static int blame_repeat(const struct tgpi_decoder *decoder, const struct tgp_entry *entry)
{
	const struct tgpi_span *span = decoder->spans[TGPI_RECORD_ENTRY].first;

	for (; entry > decoder->entries; entry--)
		span = span->next;
	return tgpi_decode_fault(decoder, span, "has the name of another entry");
}

/* '.' sorts before every other character of a name, which keeps each subtree together. */
static int sort_entries(struct tgpi_decoder *decoder)
{
	struct tgpi_snapshot *snapshot = decoder->snapshot;
	struct tgp_entry **sorted =
		tgpi_pool_alloc(&snapshot->pool, decoder->entry_count, sizeof(void *));
	size_t count = 0;

	if (!sorted)
		return -ENOMEM;
	for (size_t i = 0; i < decoder->entry_count; i++)
		if (decoder->entries[i].kind)
			sorted[count++] = &decoder->entries[i];
	if (tgpi_sort_entries(sorted, count, &decoder->scratch) < 0)
		return -ENOMEM;
	for (size_t i = 1; i < count; i++)
		if (strcmp(sorted[i - 1]->name, sorted[i]->name) == 0)
			return blame_repeat(decoder, sorted[i]);
	snapshot->entries = sorted;
	snapshot->view.entries = (const struct tgp_entry *const *)sorted;
	snapshot->view.entry_count = count;
	return 0;
}

int tgpi_decode_entries(struct tgpi_decoder *decoder)
{
	const struct tgpi_span_list *spans = &decoder->spans[TGPI_RECORD_ENTRY];
	struct tgp_entry *next =
		tgpi_pool_alloc(&decoder->snapshot->pool, spans->count, sizeof(*next));
	const uint64_t *sums = NULL;

	decoder->entries = next;
	decoder->entry_count = spans->count;

	int rc = next ? sum_shards(decoder, &sums) : -ENOMEM;

	for (const struct tgpi_span *span = spans->first; span && rc == 0; span = span->next)
		rc = read_entry(decoder, span, sums, next++);
	if (rc == 0)
		rc = tgpi_decode_each(decoder, TGPI_RECORD_DESCRIPTION, read_description);
	if (rc == 0)
		rc = tgpi_decode_each(decoder, TGPI_RECORD_STRING, read_string);
	return rc == 0 ? sort_entries(decoder) : rc;
}
