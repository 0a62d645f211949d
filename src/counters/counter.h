/* Counters: each thread adds to a shard of its own, and readers sum the shards. */
#ifndef TGPI_COUNTERS_COUNTER_H
#define TGPI_COUNTERS_COUNTER_H

void tgpi_counters_before_fork(void);
void tgpi_counters_after_fork_in_child(void);

#endif
