/* Each of these measures one kind of thing, and adds its rows to the table. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These two ask selected() about each of their cases. */
void log_latency_rows(void);
void log_throughput_rows(void);

void muted_log_rows(void);
void log_memory_rows(void);
void code_size_rows(void);
void counter_rows(void);
void scope_rows(void);
void startup_rows(void);
void memory_rows(void);
void one_sample_rows(void);
void many_counters_rows(void);
void polled_writer_rows(void);
void tracing_rows(void);
void viewer_rows(void);

#endif
