/*
 * This process's region, as its writer sees it. It opens at first use and never moves. If it
 * cannot be shared, it goes on in private memory. The caller holds the lock unless stated.
 */
#ifndef TGPI_BASE_REGION_H
#define TGPI_BASE_REGION_H

#include "base/format.h"
#include <stdbool.h>
#include <stddef.h>

/* Open it if that has not happened yet, in this process or since the fork. */
void tgpi_region_open(void);

/* If this thread did that, store when it began and ended, atomically. */
void tgpi_region_opening(uint64_t *start_ticks, uint64_t *end_ticks);

/* Return: a zeroed record that readers cannot see yet, or NULL if the region is full. */
void *tgpi_region_append(enum tgpi_record_type type, size_t size);

/* Whether @size more bytes would still leave the counters their share. */
bool tgpi_region_can_spare(size_t size);

/* As tgpi_region_append(), if it can spare that. The record's pages are ready for use. */
void *tgpi_region_append_spare(enum tgpi_record_type type, size_t size);

/* Show readers the records appended so far. */
void tgpi_region_publish(void);

/* Return: the bytes in use, private ones included. */
size_t tgpi_region_used(void);

/* Return: 0, or why not all of it is shared, as tgp_sharing_status() does. */
int tgpi_region_sharing_status(void);

/* For -Xperf:off. It is never shared again, in a forked child either. */
void tgpi_region_stop_sharing(void);

/* For -Xperf:dir, with an absolute @path, and -Xperf:keep. A failure warns. */
void tgpi_region_set_directory(const char *path);
void tgpi_region_keep(void);

/* Before a fork: set a copy of the values aside for the child. */
void tgpi_region_bequeath(void);

/* In that child: carry on with the copy, as a parent does. Return: whether it can. */
bool tgpi_region_inherit(void);

void tgpi_region_before_fork(void);
void tgpi_region_after_fork_in_parent(void);

/* Whether a fork is under way, and the open region is still this process's own. */
bool tgpi_region_is_forking_parent(void);

/* In a new child: let go of the parent's region. Only the level bytes stay mapped, all zero. */
void tgpi_region_forget(void);

/* The rest needs no lock. */

/* Reserve more addresses, unless it has been opened already. */
void tgpi_region_expect_trace(void);

/* Mark the region as ended by exit(), and remove its name unless it is kept. */
void tgpi_region_at_exit(void);

/* Return: the start of the region, or NULL if it is not open. */
struct tgpi_region_header *tgpi_region_header(void);

/* Return: the TGPI_MAX_TAGSETS level bytes, or NULL if the region is not open. */
uint8_t *tgpi_region_levels(void);

/* The same, opening the region first. Return: NULL if this thread is inside the lock. */
uint8_t *tgpi_region_open_levels(void);

/* Return: the mailbox, or NULL if the region is not open. */
struct tgpi_mailbox *tgpi_region_mailbox(void);

/* Count something that the numbers leave out. Async-signal-safe. */
void tgpi_region_count_loss(enum tgpi_loss loss, uint64_t count);

#endif
