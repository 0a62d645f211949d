/* The reader as our own tools use it: a sample is a struct tgpi_snapshot, and can have a trace. */
#ifndef TGPI_READER_TRACED_H
#define TGPI_READER_TRACED_H

#include "snapshot/model.h"
#include <tagperf/reader.h>

/* As tgp_reader_attach() and tgp_reader_open(). Not every source has a trace to give. */
int tgpi_reader_attach(pid_t pid, bool wants_trace, struct tgp_reader **out);
int tgpi_reader_open(const char *path, size_t index, bool wants_trace, struct tgp_reader **out);

/* Nobody but its writer touches the file, so once that has ended it is mapped, not copied. */
void tgpi_reader_trust_file(struct tgp_reader *reader);

/* Return: the latest sample, for tgpi_snapshot_free(). After the final one, only close. */
struct tgpi_snapshot *tgpi_reader_take_latest(struct tgp_reader *reader);

/* Return: the latest sample, for tgpi_snapshot_free(), or NULL if none was taken. */
struct tgpi_snapshot *tgpi_reader_close_keeping_latest(struct tgp_reader *reader);

#endif
