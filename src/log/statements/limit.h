/* Once-only and rate-limited statements, and the count of what they hold back. */
#ifndef TGPI_LOG_STATEMENTS_LIMIT_H
#define TGPI_LOG_STATEMENTS_LIMIT_H

/* Log a line for each statement that has held back messages and not said so yet. */
void tgpi_log_report_held_back(void);

/* For a forked child: the counts so far are its parent's to report. */
void tgpi_log_forget_held_back(void);

#endif
