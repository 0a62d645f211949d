/*
 * What makes a change removable: the configuration as it was before the oldest such change, and
 * every option since. Replaying the rest takes back a file's options or a timed request, and keeps
 * what came after them. While no change is removable there is no history.
 * All of it is for the configuring thread.
 */
#ifndef TGPI_LOG_CONFIG_HISTORY_H
#define TGPI_LOG_CONFIG_HISTORY_H

#include "base/buffer.h"

/* An entry with neither a source nor a deadline is permanent. */
struct tgpi_history_entry {
	const char *option;   /* "" only holds its source's place */
	const char *source;   /* "" if it has none */
	uint64_t deadline_ns; /* on CLOCK_MONOTONIC; 0 if it has none */
};

struct tgpi_history {
	struct tgpi_plan *baseline;
	struct tgpi_buffer entries;
	size_t permanent_count;
	size_t removable_count;
	uint64_t first_deadline_ns; /* 0 if no entry has one */
};

/* Return: an empty history with no baseline, or NULL. */
struct tgpi_history *tgpi_history_new(void);

/* Leaves the baseline alone. @history may be NULL. */
void tgpi_history_free(struct tgpi_history *history);

/* A lack of memory shows in entries.failed. */
void tgpi_history_add(struct tgpi_history *history, struct tgpi_history_entry entry);

/* Walk from *@position, 0 at first. @history may be NULL. Return: false at the end. */
bool tgpi_history_next(const struct tgpi_history *history, size_t *position,
		       struct tgpi_history_entry *out);

/* The history in force, or NULL. */
struct tgpi_history *tgpi_history_current(void);

/* Put @history, which may be NULL, in force. Return: the one that was. */
struct tgpi_history *tgpi_history_install(struct tgpi_history *history);

/* When the first timed request ends, or 0. Any thread may ask. */
uint64_t tgpi_history_deadline(void);

/* Before a permanent option of about @length bytes is applied. Return: 0, -ENOSPC or -ENOMEM. */
int tgpi_history_reserve(size_t length, struct tgpi_buffer *reason);

/* After it has been applied. */
void tgpi_history_note(const char *option);

#endif
