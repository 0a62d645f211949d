/* The lines that a buffered or asynchronous output has not written yet. */
#ifndef TGPI_LOG_OUTPUTS_PENDING_H
#define TGPI_LOG_OUTPUTS_PENDING_H

#include "log/outputs/output.h"

/* These need the output's lock. What cannot be written is counted as lost. */
void tgpi_pending_add(struct tgpi_output *output, const struct tgpi_message *message);

/* The same, but it writes nothing. Return: false if there is no memory. */
bool tgpi_pending_append(struct tgpi_output *output, const struct tgpi_message *message);

/*
 * How much an asynchronous output gathers while lines keep coming. A file system takes a large
 * write in large pages, for much less a byte. A pipe holds only the smaller amount.
 */
static inline size_t tgpi_pending_write_size(const struct tgpi_output *output)
{
	size_t size = output->is_regular_file ? (size_t)512 << 10 : (size_t)64 << 10;

	return size > output->settings.buffer_size ? size : (size_t)output->settings.buffer_size;
}

/* Write as much as the output takes without waiting. */
void tgpi_pending_offer(struct tgpi_output *output);

/* Return: 0 or -errno. */
int tgpi_pending_flush(struct tgpi_output *output);

/* Empty it. Memory that a vanished thread left in mid-change is not @intact, and stays mapped. */
void tgpi_pending_forget(struct tgpi_output *output, bool intact);

/* The rest needs no lock. The caller has entered a guard. */

/* Flush the buffered ones among @slots. A stuck one keeps its lines if we @may_give_up. */
int tgpi_outputs_flush(uint64_t slots, bool may_give_up);

/* From now on every line is written at once. */
void tgpi_outputs_stop_buffering(void);

/* Count what is still pending in @slots as lost. */
void tgpi_outputs_abandon_backlogs(uint64_t slots);

#endif
