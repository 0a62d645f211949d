/* The journal: small records of any type, in chunks of the region, in no particular order. */
#ifndef TGPI_BASE_JOURNAL_FORMAT_H
#define TGPI_BASE_JOURNAL_FORMAT_H

#include "base/format.h"

#define TGPI_JOURNAL_ALIGN 8
#define TGPI_MIN_JOURNAL_SIZE ((uint64_t)64 << 10)
#define TGPI_MAX_JOURNAL_SIZE ((uint64_t)512 << 20)
#define TGPI_DEFAULT_JOURNAL_SIZE ((uint64_t)16 << 20)

enum tgpi_journal_type {
	TGPI_JOURNAL_UNFINISHED = 0,
	TGPI_JOURNAL_LOG_LINE = 1,
	/* These are in base/compiler_format.h. */
	TGPI_JOURNAL_TEXT = 2,
	TGPI_JOURNAL_SOURCE = 3,
	TGPI_JOURNAL_COMPILATION = 4,
	TGPI_JOURNAL_PHASE = 5,
	TGPI_JOURNAL_INLINING = 6,
};

/* A writer claims its room by setting the first size that is 0, so a reader can always step on. */
struct tgpi_journal_head {
	uint32_t size; /* with this head, and without the padding to TGPI_JOURNAL_ALIGN */
	uint32_t type; /* stored last, with release */
};

struct tgpi_journal_chunk {
	struct tgpi_record record;
	uint32_t hint; /* the writers': the offset of an entry, or of the free room */
	uint32_t reserved;
	struct tgpi_journal_head entries[];
};

#define TGPI_MAX_JOURNAL_LINE 1024
#define TGPI_JOURNAL_LINE_CUT "..."

struct tgpi_journal_line {
	uint64_t ticks;
	int32_t tid;
	uint16_t level;
	uint16_t tags_length;
	char bytes[]; /* the tags and then the text, with no NUL */
};

#endif
