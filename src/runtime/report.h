/* Milestones, and the -Xlog:initcounters report that is logged at each of them and at exit. */
#ifndef TGPI_RUNTIME_REPORT_H
#define TGPI_RUNTIME_REPORT_H

/* Log the report, if it is on, under the heading "At @moment". */
void tgpi_report(const char *moment);

void tgpi_report_after_fork_in_child(void);

#endif
