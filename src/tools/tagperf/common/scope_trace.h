/* A trace for a snapshot that came without one. */
#ifndef TAGPERF_COMMON_SCOPE_TRACE_H
#define TAGPERF_COMMON_SCOPE_TRACE_H

#include "snapshot/model.h"

/* Make it from the scopes, whose threads are merged. */
void scope_trace_add(struct tgpi_snapshot *snapshot);

#endif
