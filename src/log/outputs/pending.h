/* The lines that a buffered output has not written yet. */
#ifndef TGPI_LOG_OUTPUTS_PENDING_H
#define TGPI_LOG_OUTPUTS_PENDING_H

#include "log/outputs/output.h"

/* These three need the output's lock. What cannot be written is counted as lost. */
void tgpi_pending_add(struct tgpi_output *output, const struct tgpi_message *message);

/* Return: 0 or -errno. */
int tgpi_pending_flush(struct tgpi_output *output);

/* Empty it. Memory that a vanished thread left in mid-change is not @intact, and stays mapped. */
void tgpi_pending_forget(struct tgpi_output *output, bool intact);

/* The rest needs no lock, and keeps errno. */

/* It gives up on a stuck output, whose lines then remain the parent's. */
void tgpi_outputs_flush_before_fork(void);

/* From now on every line is written at once. */
void tgpi_outputs_flush_at_exit(void);

#endif
