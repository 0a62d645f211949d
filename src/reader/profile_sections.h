/* From the sections of a profile's block to a snapshot. */
#ifndef TGPI_READER_PROFILE_SECTIONS_H
#define TGPI_READER_PROFILE_SECTIONS_H

#include "reader/take.h"

#define TGPI_CORRUPT_PROFILE "the profile is corrupt: "

/*
 * Fill the new @snapshot, which is NULL for the common block.
 * Return: 0, -ENOMEM, or -EBADMSG or -EPROTONOSUPPORT with the cause named.
 */
int tgpi_profile_take_sections(struct tgpi_cursor block, bool wants_trace,
			       struct tgpi_snapshot *snapshot);

/* Return: the same, for the section @name once @in has been through it. */
int tgpi_profile_judge_section(const struct tgpi_cursor *in, const char *name);

#endif
