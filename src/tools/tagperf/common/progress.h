/* One line on stderr that says what takes so long. It is shown only on a terminal. */
#ifndef TAGPERF_COMMON_PROGRESS_H
#define TAGPERF_COMMON_PROGRESS_H

#include <stddef.h>

/* "TOOL: WORK (3 of 7)". @work is a literal, and @done counts from 0. */
void progress_show(const char *work, size_t done, size_t total);

/* Call it before anything else is printed. */
void progress_clear(void);

/* End the line instead, so that it stays. */
void progress_keep(void);

void progress_silence(void);

#endif
