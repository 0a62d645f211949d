/* Which options go together. Each check exits on wrong usage. */
#ifndef COUNTERSTAT_COMBINATIONS_H
#define COUNTERSTAT_COMBINATIONS_H

#include "tools/counterstat/arguments/arguments.h"

void check_job(const struct arguments *given);
void check_format(const struct arguments *given);

#endif
