/* A snapshot in the formats that the tools write. Write errors are left in the stream. */
#ifndef TGPI_EXPORT_EXPORT_H
#define TGPI_EXPORT_EXPORT_H

#include "query/sample.h"
#include <stdio.h>

/* A line with the process, its state and its last milestone. */
void tgpi_export_heading(FILE *out, const struct tgp_snapshot *snapshot);
void tgpi_export_sum_heading(FILE *out, const struct tgp_snapshot *sum);

void tgpi_export_stacks(FILE *out, const struct tgp_snapshot *snapshot);

/* An object on one line, without its closing brace, so members can follow. Return: 0 or -ENOMEM. */
int tgpi_export_json_unclosed(FILE *out, const struct tgp_snapshot *snapshot);

/* A comma and the member "threads". Return: 0 or -ENOMEM. */
int tgpi_export_json_threads(FILE *out, const struct tgp_snapshot *snapshot);

/* The header is always the same. Each counter, milestone and loss is a row under it. */
void tgpi_export_csv_header(FILE *out);
void tgpi_export_csv(FILE *out, const struct tgp_snapshot *snapshot);

/* A file that jstat reads. Return: 0, -ENOMEM or -EFBIG. */
int tgpi_export_hsperfdata(FILE *out, const struct tgp_snapshot *snapshot);

/* One whole exposition in the text format 0.0.4. Return: 0 or -ENOMEM. */
int tgpi_export_prometheus(FILE *out, struct tgpi_samples samples);

#endif
