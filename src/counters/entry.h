/*
 * The registry of names. It lives in private memory and the region gets a copy, so a forked child
 * can let go of its parent's region at once and fill a new one only when it needs it.
 */
#ifndef TGPI_COUNTERS_ENTRY_H
#define TGPI_COUNTERS_ENTRY_H

#include "base/compiler.h"
#include "base/format.h"
#include "base/table.h"

/* Every public handle points at one of these. */
struct tgpi_entry {
	struct tgp_counter counter;
	uint32_t number;
	uint32_t histogram_number; /* atomic; see timers/histogram.h */
	enum tgp_kind kind;
	enum tgp_unit unit;
	struct tgpi_key name;
	const char *description;
	struct tgpi_entry_record *record; /* reach it through tgpi_entry_record() */
	struct tgpi_entry *next;	  /* of the same kind */
	struct tgpi_entry *next_numbered;
	uint64_t value_at_fork;
	struct tgpi_string_value *string;
};

/* Stands in for rejected names, and for all names under -Xperf:off. Nobody reads its values. */
extern struct tgpi_entry tgpi_entry_sink __attribute__((visibility("hidden")));

/* Whether each entry's record is in this process's own region. Stored with release. */
extern bool tgpi_entries_current __attribute__((visibility("hidden")));

/* As tgp_counter_register(), for any @kind. */
int tgpi_entry_register(const char *name, enum tgp_kind kind, enum tgp_unit unit,
			const char *description, struct tgpi_entry **out);

/*
 * The entry for a macro: the sink if @name is rejected.
 * Return: NULL, with the update counted as lost, if it interrupted another tagperf call.
 */
struct tgpi_entry *tgpi_entry_bind(const char *name, enum tgp_kind kind);

/* The same, as the handle that *@site then holds. */
#define TGPI_BIND_SITE(site, name, kind) \
	({ \
		__typeof__(*(site)) handle_ = (void *)tgpi_entry_bind(name, kind); \
		TGPI_STORE_RELEASE(*(site), handle_); \
		handle_; \
	})

/* Return: the counter that has @slot. */
struct tgpi_entry *tgpi_entry_of_slot(uint32_t slot);

/* Return: the newest entry of @kind, whose next leads to the others. The caller holds the lock. */
struct tgpi_entry *tgpi_entries_of_kind(enum tgp_kind kind);

/* Return: whether the entries are current now. If not, an update is counted as lost. */
bool tgpi_entries_make_current(void);

static inline struct tgpi_entry_record *tgpi_entry_record(const struct tgpi_entry *entry)
{
	if (TGPI_LIKELY(TGPI_LOAD_ACQUIRE(tgpi_entries_current)) || tgpi_entries_make_current())
		return entry->record;
	return tgpi_entry_sink.record;
}

/* -Xperf:off: names that are new from now on go to the sink. */
void tgpi_entries_switch_off(void);
bool tgpi_entries_are_off(void);

/* Write every entry into a new region. The caller holds the lock. */
void tgpi_entries_republish(void);

void tgpi_entries_before_fork(void);
void tgpi_entries_after_fork_in_parent(void);

/* A slot numbers a counter; inline code gets it as the page and index of tagperf/counters.h. */
#define TGPI_SLOT_PAGES (TGPI_MAX_ENTRIES / TGPI_SHARD_SLOTS + 1)
#define TGPI_SLOT_PAGE(slot) ((slot) >> 16)
#define TGPI_SLOT_INDEX(slot) ((slot)&0xffff)
#define TGPI_SLOT(number) ((number) / TGPI_SHARD_SLOTS << 16 | (number) % TGPI_SHARD_SLOTS)

/* Slot 0 means "not bound", and the counters are numbered from just after the sink's. */
#define TGPI_SINK_SLOT 1

#endif
