/* Parts of a snapshot as JSON, for the initcounters report and for counterstat alike. */
#ifndef TGPI_SNAPSHOT_JSON_H
#define TGPI_SNAPSHOT_JSON_H

#include <stdio.h>
#include <tagperf/snapshot.h>

/* Each prints a comma and one member of an object. Return: 0 or -ENOMEM. */
int tgpi_print_json_text(FILE *out, const char *key, const char *text);
int tgpi_print_json_counters(FILE *out, const struct tgp_snapshot *snapshot);
int tgpi_print_json_call_tree(FILE *out, const struct tgp_snapshot *snapshot);
void tgpi_print_json_missing(FILE *out, const struct tgp_snapshot *snapshot);

#endif
