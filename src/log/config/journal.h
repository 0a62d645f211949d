/*
 * What makes a change removable: the configuration as it was before the oldest such change, and
 * every option since. Replaying the rest takes back a file's options or a timed request, and keeps
 * what came after them. While no change is removable there is no journal.
 * All of it is for the configuring thread.
 */
#ifndef TGPI_LOG_CONFIG_JOURNAL_H
#define TGPI_LOG_CONFIG_JOURNAL_H

#include "base/buffer.h"

/* An entry with neither a source nor a deadline is permanent. */
struct tgpi_journal_entry {
	const char *option;   /* "" only holds its source's place */
	const char *source;   /* "" if it has none */
	uint64_t deadline_ns; /* on CLOCK_MONOTONIC; 0 if it has none */
};

struct tgpi_journal {
	struct tgpi_plan *baseline;
	struct tgpi_buffer entries;
	size_t permanent_count;
	size_t removable_count;
	uint64_t first_deadline_ns; /* 0 if no entry has one */
};

/* Return: an empty journal with no baseline, or NULL. */
struct tgpi_journal *tgpi_journal_new(void);

/* Leaves the baseline alone. @journal may be NULL. */
void tgpi_journal_free(struct tgpi_journal *journal);

/* A lack of memory shows in entries.failed. */
void tgpi_journal_add(struct tgpi_journal *journal, struct tgpi_journal_entry entry);

/* Walk from *@position, 0 at first. @journal may be NULL. Return: false at the end. */
bool tgpi_journal_next(const struct tgpi_journal *journal, size_t *position,
		       struct tgpi_journal_entry *out);

/* The journal in force, or NULL. */
struct tgpi_journal *tgpi_journal_current(void);

/* Put @journal, which may be NULL, in force. Return: the one that was. */
struct tgpi_journal *tgpi_journal_install(struct tgpi_journal *journal);

/* When the first timed request ends, or 0. Any thread may ask. */
uint64_t tgpi_journal_deadline(void);

/* Before a permanent option of about @length bytes is applied. Return: 0, -ENOSPC or -ENOMEM. */
int tgpi_journal_reserve(size_t length, struct tgpi_buffer *reason);

/* After it has been applied. */
void tgpi_journal_note(const char *option);

#endif
