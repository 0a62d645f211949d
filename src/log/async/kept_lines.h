/* While there is a timeline, each line that an output takes goes to the journal too. */
#ifndef TGPI_LOG_ASYNC_KEPT_LINES_H
#define TGPI_LOG_ASYNC_KEPT_LINES_H

#include "base/compiler.h"
#include "log/outputs/message.h"

/* Atomic. While it is set, no statement leaves its formatting to the background thread. */
extern bool tgpi_lines_are_kept __attribute__((visibility("hidden")));

void tgpi_lines_keep(const struct tgpi_message *message);

#endif
