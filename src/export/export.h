/* A snapshot in the formats that the tools write. Write errors are left in the stream. */
#ifndef TGPI_EXPORT_EXPORT_H
#define TGPI_EXPORT_EXPORT_H

#include <stdio.h>
#include <tagperf/snapshot.h>

/* A heading and the table of counters. */
void tgpi_export_text(FILE *out, const struct tgp_snapshot *snapshot, bool with_descriptions);

/* One object on one line. Return: 0 or -ENOMEM. */
int tgpi_export_json(FILE *out, const struct tgp_snapshot *snapshot);

#endif
