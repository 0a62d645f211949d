/* Gauges: one signed word each, which all threads share. */
#ifndef TGPI_COUNTERS_GAUGE_H
#define TGPI_COUNTERS_GAUGE_H

/*
 * A gauge describes state that a child inherits, so the child keeps its value. It is copied
 * before the fork, since the parent may change it right afterwards. The caller holds the lock.
 */
void tgpi_gauges_before_fork(void);

#endif
