/* The floor for whatever takes the time: BENCH_LOOPs that read the library's clock. */
#ifndef BENCH_CLOCK_READS_H
#define BENCH_CLOCK_READS_H

/* Call tgpi_clock_start() first. */
void one_clock_read_loop(void);
void two_clock_reads_loop(void);

#endif
