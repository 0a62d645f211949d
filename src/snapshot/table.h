/* A snapshot as aligned text, for the initcounters report and for counterstat alike. */
#ifndef TGPI_SNAPSHOT_TABLE_H
#define TGPI_SNAPSHOT_TABLE_H

#include <stdio.h>
#include <tagperf/snapshot.h>

/* The hierarchy of names with their values, then what is missing from them. */
void tgpi_print_counters(FILE *out, const struct tgp_snapshot *snapshot, bool with_descriptions);

/* @place follows the word "Missing", as " in 1234" does. */
void tgpi_print_losses(FILE *out, const struct tgp_snapshot *snapshot, const char *place);

void tgpi_print_call_tree(FILE *out, const struct tgp_snapshot *snapshot);

/* The timer and the label, indented for @depth. */
void tgpi_print_node_name(FILE *out, const struct tgp_node *node, uint32_t depth);

#endif
