/* What rows and lists have no place for. It goes to stderr, once for each change. */
#ifndef COUNTERSTAT_NOTICES_H
#define COUNTERSTAT_NOTICES_H

#include "query/sample.h"

void notice_losses(struct tgpi_samples samples);
void notice_ends(struct tgpi_samples samples);

#endif
