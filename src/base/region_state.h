/* What the files behind region.h share. Nothing else includes this. */
#ifndef TGPI_BASE_REGION_STATE_H
#define TGPI_BASE_REGION_STATE_H

#include "base/region.h"
#include "base/region_file.h"

#define TGPI_LEVELS_OFFSET sizeof(struct tgpi_region_header)
#define TGPI_MAILBOX_OFFSET (TGPI_LEVELS_OFFSET + TGPI_MAX_TAGSETS)
#define TGPI_RECORDS_OFFSET (TGPI_MAILBOX_OFFSET + sizeof(struct tgpi_mailbox))

struct tgpi_region {
	struct tgpi_region_header *header; /* set, with release, while the region is open */
	char *base;
	size_t reserved;
	size_t committed;
	size_t shared; /* this much of what is committed is in the file */
	size_t used;
	struct tgpi_region_file file;
	int sharing_error;
	int directory_error; /* why -Xperf:dir has no file, as -errno */
	bool kept;
	bool has_identity;
	void *bequest; /* during a fork, the copy for a child that keeps the values */
	size_t bequest_size;
	pid_t forking_tid;
	bool sharing_refused;
	bool expects_trace; /* atomic */
	bool full;	    /* stays set, so that no record can refer to one that was refused */
	bool forking;	    /* atomic */
	uint64_t fork_ticks;
	uint64_t early_losses[TGPI_LOSS_KINDS];
};

extern struct tgpi_region tgpi_region;

/* region.c */
void *tgpi_region_append_record(enum tgpi_record_type type, size_t size);
void tgpi_region_note_progress(struct tgpi_region_header *header);
void tgpi_region_move_early_losses(struct tgpi_region_header *header);

/* region_memory.c */
void *tgpi_region_map_private(void *at, size_t size, int protection);
void tgpi_region_map_first_step(void);
bool tgpi_region_commit(size_t size);
void tgpi_region_note_sharing_error(int error);
bool tgpi_region_is_last_resort(void);
void tgpi_region_clear_memory(void);

/* region_sharing.c */
void tgpi_region_find_a_file(void);

#endif
