#include "counters/string_value.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/text.h"
#include "counters/entry.h"
#include <string.h>

#define FIRST_COPY_SIZE 48

/* The private copy, laid out like those in the record. */
struct tgpi_string_value {
	struct tgpi_string_record *record; /* NULL if the region had no room */
	uint32_t size;
	char copy[];
};

static void write_copy(const struct tgpi_string_value *value)
{
	struct tgpi_string_record *record = value->record;
	uint64_t sequence = record->sequence + 1;
	char *copy = record->copies + sequence % 2 * value->size;
	size_t length = 1 + strlen(value->copy + 1) + 1;

	/* Release, so that no byte changes before the previous sequence number shows. */
	for (size_t i = 0; i < length; i++)
		TGPI_STORE_RELEASE(copy[i], value->copy[i]);
	TGPI_STORE_RELEASE(record->sequence, sequence);
}

static void publish(const struct tgpi_entry *entry)
{
	struct tgpi_string_value *value = entry->string;

	if (!value->record) {
		value->record = tgpi_region_append(
			TGPI_RECORD_STRING, sizeof(*value->record) + 2 * (size_t)value->size);
		if (!value->record) {
			tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
			return;
		}
		value->record->entry = entry->number;
		value->record->copy_size = value->size;
	}
	write_copy(value);
	tgpi_region_publish();
}

/* Sizes double, so a string's old records together are smaller than its present one. */
static bool make_room(struct tgpi_entry *entry, size_t copy_size)
{
	uint32_t size = FIRST_COPY_SIZE;

	if (entry->string && entry->string->size >= copy_size)
		return true;
	while (size < copy_size)
		size *= 2;

	struct tgpi_string_value *value = tgpi_arena_alloc(sizeof(*value) + size);

	if (!value)
		return false;
	value->size = size;
	entry->string = value;
	return true;
}

static void set_text(struct tgpi_entry *entry, const char *text)
{
	size_t length = tgpi_utf8_cut(text, TGPI_MAX_STRING);

	tgpi_region_open();
	if (!make_room(entry, 1 + length + 1)) {
		tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
		return;
	}

	char *copy = entry->string->copy;

	copy[0] = text[length] ? 1 : 0;
	memcpy(copy + 1, text, length);
	copy[1 + length] = '\0';
	publish(entry);
}

void tgp_string_set(struct tgp_string *string, const char *text)
{
	struct tgpi_entry *entry = (struct tgpi_entry *)string;
	struct tgpi_guard guard;

	if (!entry || entry == &tgpi_entry_sink)
		return;
	if (!tgpi_lock(&guard)) {
		tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
		return;
	}
	set_text(entry, text ? text : "");
	tgpi_unlock(&guard);
}

int tgp_string_register(const char *name, const char *description, struct tgp_string **out)
{
	struct tgpi_entry *entry;
	int rc = tgpi_entry_register(name, TGP_KIND_STRING, TGP_UNIT_NONE, description, &entry);

	if (rc == 0 && out)
		*out = (struct tgp_string *)entry;
	return rc;
}

struct tgp_string *tgp_string_bind_(struct tgp_string **site, const char *name)
{
	return TGPI_BIND_SITE(site, name, TGP_KIND_STRING);
}

void tgpi_strings_republish(void)
{
	for (struct tgpi_entry *entry = tgpi_entries_of_kind(TGP_KIND_STRING); entry;
	     entry = entry->next) {
		if (entry->string) {
			entry->string->record = NULL;
			publish(entry);
		}
	}
}
