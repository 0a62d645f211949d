/* Statements of one message, and the library's own. */
#ifndef TGPI_LOG_STATEMENTS_STATEMENT_H
#define TGPI_LOG_STATEMENTS_STATEMENT_H

#include "log/async/record.h"

/* Log whole @lines under "logging", and to the streams in @forced_slots in any case. */
void tgpi_log_report(int level, const struct tgpi_buffer *lines, uint64_t forced_slots);

/* Format a statement that has no parsed format, and send it. */
void tgpi_statement_format(const struct tgpi_statement *statement, int level, va_list arguments);

#endif
