/* A line that is built piece by piece. All of this keeps errno. */
#ifndef TGPI_LOG_STATEMENTS_LINE_H
#define TGPI_LOG_STATEMENTS_LINE_H

#include "log/statements/compose.h"
#include <tagperf/log_text.h>

/* Return: an empty line in @room, to be ended with tgp_line_end_(). */
struct tgp_line *tgpi_line_begin(struct tgpi_origin origin, struct tgp_line_room_ *room);

/* Add @piece, and log each line that it finishes. */
void tgpi_line_add(struct tgp_line *line, struct tgpi_span piece);

#endif
