#ifndef TGPI_RUNTIME_OWN_SNAPSHOT_H
#define TGPI_RUNTIME_OWN_SNAPSHOT_H

#include <tagperf/snapshot.h>

/* As tgp_snapshot_take(). */
int tgpi_own_snapshot(bool wants_trace, struct tgp_snapshot **out);

#endif
