/* The side of PCP's memory-mapped values (MMV) in the rows. */
#ifndef BENCH_PEERS_MMV_H
#define BENCH_PEERS_MMV_H

#include <stdint.h>

#ifdef HAVE_MMV
#define IF_MMV(value) (value)
#else
#define IF_MMV(value) NULL
#endif

/* Map the metrics. MMV's files, our children's too, go to a private folder until we exit. */
void mmv_peer_start(void);

void mmv_counter_loop(void);
uint64_t mmv_counter_value(void);
void mmv_interval_loop(void);

#endif
