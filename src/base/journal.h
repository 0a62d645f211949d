/*
 * Writing to the journal. Any thread or signal handler may: only a new chunk takes the lock. All
 * of it keeps errno.
 */
#ifndef TGPI_BASE_JOURNAL_H
#define TGPI_BASE_JOURNAL_H

#include "base/journal_format.h"
#include <stddef.h>

/* For -Xperf:journal. What has been written stays. */
void tgpi_journal_set_size(uint64_t size);

/*
 * Return: @size zeroed bytes, aligned to TGPI_JOURNAL_ALIGN, for the caller to fill and commit; or
 * NULL, having counted the loss under @type.
 */
void *tgpi_journal_begin(enum tgpi_journal_type type, size_t size);

/* Show readers what tgpi_journal_begin() returned. */
void tgpi_journal_commit(enum tgpi_journal_type type, void *payload);

/* From before a fork until after it, nothing is written. The caller holds the lock. */
void tgpi_journal_before_fork(void);
void tgpi_journal_after_fork_in_parent(void);
void tgpi_journal_after_fork_in_child(void);

#endif
