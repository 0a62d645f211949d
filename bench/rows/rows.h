/* Each of these measures one kind of thing, and adds its rows to the table. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

void muted_log_rows(void);
void counter_rows(void);
void scope_rows(void);
void startup_rows(void);
void memory_rows(void);

#endif
