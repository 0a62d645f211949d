/* An hsperfdata file as a snapshot. It is read and never mapped, so it may change or shrink. */
#ifndef TGPI_READER_HSPERFDATA_H
#define TGPI_READER_HSPERFDATA_H

#include "snapshot/hsperfdata_format.h"
#include "snapshot/model.h"

/*
 * Read the prologue, in this machine's byte order.
 * Return: 0, -ENODATA (another kind of file), -EAGAIN (the JVM is starting), or a named error.
 */
int tgpi_hsperf_read_prologue(int fd, struct tgpi_hsperf_prologue *out);

/* The uptime is the latest that the file proves. The pid and the state are left to the caller. */
int tgpi_hsperf_read(int fd, struct tgpi_snapshot **out);

/* Work out ticks, start, uptime and command from the sorted entries. Return: 0 or -ENOMEM. */
int tgpi_hsperf_interpret(struct tgpi_snapshot *snapshot, int64_t changed_ticks,
			  uint64_t *unconverted);

#endif
