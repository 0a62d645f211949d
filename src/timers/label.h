/* Labels tell the calls of one timer apart in the call tree. */
#ifndef TGPI_TIMERS_LABEL_H
#define TGPI_TIMERS_LABEL_H

#include "counters/entry.h"

/* Return: @text, or if that is past the limit, its start and "..." in @buffer. */
const char *tgpi_label_fit(char buffer[TGPI_MAX_LABEL + 1], const char *text);

/* Return: the node key for @timer with @text; the timer's own if the label has to be dropped. */
uint32_t tgpi_label_key(const struct tgpi_entry *timer, const char *text);

/* Write every label into a new region, after the entries. The caller holds the lock. */
void tgpi_labels_republish(void);

#endif
