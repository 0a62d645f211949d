/* From a region to a snapshot. The region may be changing, and may be corrupt. */
#ifndef TGPI_DECODE_DECODE_H
#define TGPI_DECODE_DECODE_H

#include "base/format.h"
#include "snapshot/model.h"

#define TGPI_CAUSE_SIZE 200

struct tgpi_region_view {
	const struct tgpi_region_header *header;
	size_t used;	    /* this many bytes can be read; look it up after now_ticks */
	uint64_t now_ticks; /* for a writer that has ended, when it was last known to run */
	double tick_length_ns;
	int32_t pid;
	enum tgp_state state;
	bool sees_private_records; /* the writer reads itself */
	bool wants_trace;
	unsigned int other_regions;	      /* that the process has besides this one */
	uint64_t unsteady_values;	      /* met while the region was copied */
	const struct tgpi_identity *identity; /* for a region that holds none; may be NULL */
	char *cause; /* TGPI_CAUSE_SIZE bytes for what is corrupt; may be NULL */
};

/* On failure *@out is unchanged. Return: 0, -EBADMSG or -ENOMEM. */
int tgpi_snapshot_decode(const struct tgpi_region_view *view, struct tgpi_snapshot **out);

#endif
