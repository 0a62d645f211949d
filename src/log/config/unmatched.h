/* Warnings about selections that match no tag set. */
#ifndef TGPI_LOG_CONFIG_UNMATCHED_H
#define TGPI_LOG_CONFIG_UNMATCHED_H

#include "base/span.h"

/* Check @selections, which have just been applied. */
void tgpi_unmatched_check(struct tgpi_span selections);

#endif
