/* The library's own messages about -Xlog, which belong to the tag set "logging". */
#ifndef TGPI_LOG_STATEMENTS_STATEMENT_H
#define TGPI_LOG_STATEMENTS_STATEMENT_H

#include "base/buffer.h"

/* Log whole @lines as a batch, and to the streams in @forced_slots in any case. */
void tgpi_log_report(int level, const struct tgpi_buffer *lines, uint64_t forced_slots);

#endif
