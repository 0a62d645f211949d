/* What diff and check print alike. */
#ifndef TAGPERF_FIGURE_TEXT_H
#define TAGPERF_FIGURE_TEXT_H

#include "snapshot/quantity.h"

/* "21.3 ms", or "+21.3 ms" for a change. */
struct tgpi_quantity figure_text(double value, enum tgp_unit unit);
struct tgpi_quantity change_text(double value, enum tgp_unit unit);

/* "+10.2%", or "" if @share is not finite. */
struct tgpi_quantity share_text(double share);

/* Each prints a comma and a member to stdout. What is NULL or not finite becomes null. */
void print_text_member(const char *key, const char *text);
void print_number_member(const char *key, double value);

#endif
