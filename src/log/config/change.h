/* Several options as one change, which can be replaced or can expire. For the configuring thread.
 */
#ifndef TGPI_LOG_CONFIG_CHANGE_H
#define TGPI_LOG_CONFIG_CHANGE_H

#include "base/buffer.h"

struct tgpi_change {
	const char *const *options; /* those that are not -Xlog are passed over */
	size_t count;
	const char *source;   /* replaces the earlier change from there; "" for none */
	bool keeps_place;     /* goes where that one was, and not after all others */
	uint64_t deadline_ns; /* on CLOCK_MONOTONIC; 0 for none */
	size_t culprit;	      /* after a failure, the index of the option, or SIZE_MAX */
};

/* Also takes back the changes whose time is up. Return: 0, or -errno with nothing changed. */
int tgpi_change_apply(struct tgpi_change *change, unsigned int flags, struct tgpi_buffer *reason);

#endif
