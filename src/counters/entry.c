#include "counters/entry.h"

#include "base/arena.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/name.h"
#include "base/region.h"
#include "counters/rejection.h"
#include <string.h>

static struct tgpi_entry_record sink_record;

struct tgpi_entry tgpi_entry_sink = { .counter = { TGPI_SINK_SLOT }, .record = &sink_record };
bool tgpi_entries_current;

static struct tgpi_table by_name;
static struct tgpi_entry **by_slot[TGPI_SLOT_PAGES];
static struct tgpi_entry *by_kind[TGP_KIND_TIMER + 1];
static struct tgpi_entry *first, **last_link = &first;
static uint32_t entry_count, counter_count;
static bool switched_off;

static struct tgpi_entry_record *append_record(const struct tgpi_entry *entry)
{
	struct tgpi_entry_record *record =
		tgpi_region_append(TGPI_RECORD_ENTRY, sizeof(*record) + entry->name.length + 1);
	uint32_t slot = entry->counter.slot_;

	if (!record)
		return NULL;
	record->kind = entry->kind;
	if (entry->kind == TGP_KIND_COUNTER)
		record->slot = TGPI_SLOT_PAGE(slot) * TGPI_SHARD_SLOTS + TGPI_SLOT_INDEX(slot);
	record->value = entry->value_at_fork;
	memcpy(record->name, entry->name.bytes, entry->name.length);
	return record;
}

static int append_description(uint32_t number, enum tgp_unit unit, const char *text)
{
	size_t length = strlen(text);
	struct tgpi_description_record *record =
		tgpi_region_append(TGPI_RECORD_DESCRIPTION, sizeof(*record) + length + 1);

	if (!record)
		return -ENOMEM;
	record->entry = number;
	record->unit = unit;
	memcpy(record->text, text, length + 1);
	return 0;
}

static int describe(struct tgpi_entry *entry, enum tgp_unit unit, const char *description)
{
	if (unit == TGP_UNIT_NONE)
		unit = entry->unit;
	if (!description || strcmp(description, entry->description) == 0) {
		if (unit == entry->unit)
			return 0;
		description = entry->description;
	} else {
		description = tgpi_arena_copy(description, strlen(description));
	}
	if (!description || append_description(entry->number, unit, description) < 0)
		return -ENOMEM;
	entry->unit = unit;
	entry->description = description;
	return 0;
}

static int assign_slot(struct tgpi_entry *entry)
{
	uint32_t slot = TGPI_SLOT(TGPI_SINK_SLOT + 1 + counter_count);
	struct tgpi_entry ***page = &by_slot[TGPI_SLOT_PAGE(slot)];

	if (!*page)
		TGPI_STORE_RELEASE(*page, tgpi_arena_alloc(TGPI_SHARD_SLOTS * sizeof(void *)));
	if (!*page)
		return -ENOMEM;
	entry->counter.slot_ = slot;
	return 0;
}

static void enlist(struct tgpi_entry *entry)
{
	uint32_t slot = entry->counter.slot_;

	if (entry->kind == TGP_KIND_COUNTER) {
		TGPI_STORE_RELEASE(by_slot[TGPI_SLOT_PAGE(slot)][TGPI_SLOT_INDEX(slot)], entry);
		counter_count++;
	}
	entry->number = entry_count++;
	entry->next = by_kind[entry->kind];
	by_kind[entry->kind] = entry;
	*last_link = entry;
	last_link = &entry->next_numbered;
}

static int create(const struct tgpi_key *name, enum tgp_kind kind, struct tgpi_entry **out)
{
	if (entry_count == TGPI_MAX_ENTRIES)
		return -ENOSPC;

	struct tgpi_entry *entry = tgpi_arena_alloc(sizeof(*entry) + name->length + 1);

	if (!entry || tgpi_table_reserve(&by_name) < 0)
		return -ENOMEM;
	entry->kind = kind;
	entry->description = "";
	entry->name = *name;
	entry->name.bytes = memcpy(entry + 1, name->bytes, name->length);
	if (kind == TGP_KIND_COUNTER && assign_slot(entry) < 0)
		return -ENOMEM;
	entry->record = append_record(entry);
	if (!entry->record)
		return -ENOMEM;
	enlist(entry);
	tgpi_region_publish();
	*out = entry;
	return tgpi_table_insert(&by_name, &entry->name);
}

static struct tgpi_entry *find(const struct tgpi_key *name)
{
	struct tgpi_key *found = tgpi_table_find(&by_name, name);

	return found ? TGPI_KEY_OWNER(found, struct tgpi_entry, name) : NULL;
}

/* On -EEXIST, *@out is the entry that has the name. */
static int find_or_create(const char *name, enum tgp_kind kind, enum tgp_unit unit,
			  const char *description, struct tgpi_entry **out)
{
	struct tgpi_key key = tgpi_key_make(name, strlen(name), 0);
	struct tgpi_guard guard;

	/* Finding takes no lock, so a host can afford to look a name up at every use. */
	*out = find(&key);
	if (*out && (*out)->kind == kind && unit == TGP_UNIT_NONE && !description)
		return 0;
	if (!tgpi_lock(&guard))
		return -EDEADLK;
	tgpi_region_open();
	*out = find(&key);

	int rc = !*out ? create(&key, kind, out) : (*out)->kind != kind ? -EEXIST : 0;

	if (rc == 0)
		rc = describe(*out, unit, description);
	tgpi_region_publish();
	tgpi_unlock(&guard);
	return rc;
}

int tgpi_entry_register(const char *name, enum tgp_kind kind, enum tgp_unit unit,
			const char *description, struct tgpi_entry **out)
{
	tgpi_hook_start();
	if (tgpi_entries_are_off()) {
		*out = &tgpi_entry_sink;
		return 0;
	}
	name = name ? name : "";

	const char *fault = tgpi_name_fault(name);

	if (fault)
		return tgpi_reject(name, kind, -EINVAL, "%s", fault);
	if ((unsigned int)unit > TGP_UNIT_HERTZ)
		return tgpi_reject(name, kind, -EINVAL, "there is no unit %d", (int)unit);
	if (description && strnlen(description, TGPI_MAX_DESCRIPTION + 1) > TGPI_MAX_DESCRIPTION)
		return tgpi_reject(name, kind, -E2BIG, "a description has at most %d bytes",
				   TGPI_MAX_DESCRIPTION);

	struct tgpi_entry *entry;
	int rc = find_or_create(name, kind, unit, description, &entry);

	if (rc == -EEXIST)
		return tgpi_reject(name, kind, rc, "a %s has this name",
				   tgpi_kind_name(entry->kind));
	if (rc == -ENOSPC)
		return tgpi_reject(name, kind, rc, "there are %d names already", TGPI_MAX_ENTRIES);
	if (rc == -ENOMEM)
		return tgpi_reject(name, kind, rc, "there is no memory for it");
	if (rc == 0)
		*out = entry;
	return rc;
}

struct tgpi_entry *tgpi_entry_bind(const char *name, enum tgp_kind kind)
{
	struct tgpi_entry *entry = &tgpi_entry_sink;

	if (tgpi_entry_register(name, kind, TGP_UNIT_NONE, NULL, &entry) != -EDEADLK)
		return entry;
	tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
	return NULL;
}

struct tgpi_entry *tgpi_entry_of_slot(uint32_t slot)
{
	if (slot == TGPI_SINK_SLOT)
		return &tgpi_entry_sink;

	struct tgpi_entry **page = TGPI_LOAD_ACQUIRE(by_slot[TGPI_SLOT_PAGE(slot)]);

	return TGPI_LOAD_ACQUIRE(page[TGPI_SLOT_INDEX(slot)]);
}

struct tgpi_entry *tgpi_entries_of_kind(enum tgp_kind kind)
{
	return by_kind[kind];
}

bool tgpi_entries_make_current(void)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard)) {
		if (tgpi_region_is_forking_parent())
			return true;
		tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
		return false;
	}
	tgpi_region_open();
	tgpi_unlock(&guard);
	return true;
}

void tgpi_entries_switch_off(void)
{
	TGPI_STORE(switched_off, true);
}

bool tgpi_entries_are_off(void)
{
	return TGPI_LOAD(switched_off);
}

void tgpi_entries_republish(void)
{
	for (struct tgpi_entry *entry = first; entry; entry = entry->next_numbered) {
		entry->record = append_record(entry);
		if (!entry->record) {
			entry->record = &sink_record;
			tgpi_region_count_loss(TGPI_LOSS_REJECTED_NAMES, 1);
		} else if (entry->unit != TGP_UNIT_NONE || *entry->description) {
			append_description(entry->number, entry->unit, entry->description);
		}
	}
	TGPI_STORE_RELEASE(tgpi_entries_current, true);
}

void tgpi_entries_before_fork(void)
{
	TGPI_STORE(tgpi_entries_current, false);
}

void tgpi_entries_after_fork_in_parent(void)
{
	TGPI_STORE_RELEASE(tgpi_entries_current, tgpi_region_header() != NULL);
}
