/* Asynchronous logging, as the rest of the library uses it. */
#ifndef TGPI_LOG_ASYNC_ASYNC_H
#define TGPI_LOG_ASYNC_ASYNC_H

#include "log/outputs/delivery.h"
#include <tagperf/log_config.h>

/* Queue @message for those of @slots that are asynchronous. Return: the others. */
uint64_t tgpi_async_take(uint64_t slots, const struct tgpi_message *message);

/* Write @message to each of @slots, or queue it, as that output wants. Inside a guard. */
TGPI_SHALLOW void tgpi_dispatch(uint64_t slots, const struct tgpi_message *message)
{
	tgpi_outputs_write(tgpi_async_take(slots, message), message);
}

/* Whether every line that is dispatched goes to the journal too. */
void tgpi_async_keep_lines(bool keep);

/* The configuring thread brackets a change with these, so no queued line meets the new outputs. */
void tgpi_async_before_change(void);
void tgpi_async_after_change(enum tgp_async_mode default_mode);

void tgpi_async_before_fork(void);
void tgpi_async_after_fork_in_child(void);
void tgpi_async_at_exit(void);

#endif
