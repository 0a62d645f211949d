/* What diff and check print alike. */
#ifndef TAGPERF_COMPARE_FIGURE_TEXT_H
#define TAGPERF_COMPARE_FIGURE_TEXT_H

#include "snapshot/quantity.h"

/* "21.3 ms", or "+21.3 ms" for a change. */
struct tgpi_quantity figure_text(double value, enum tgp_unit unit);
struct tgpi_quantity change_text(double value, enum tgp_unit unit);

/* "+10.2%", or "" if @share is not finite. */
struct tgpi_quantity share_text(double share);

#endif
