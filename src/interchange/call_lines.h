/* The line from which a function is called. Only inlining leaves a record of that. */
#ifndef TGPI_INTERCHANGE_CALL_LINES_H
#define TGPI_INTERCHANGE_CALL_LINES_H

#include "analysis/analysis.h"
#include "analysis/numbering.h"
#include "snapshot/array.h"

/* A zeroed one is empty. */
struct tgpi_call_lines {
	struct tgpi_numbering texts;
	struct tgpi_map pairs;	 /* from a callee and a caller to an index of lines, plus 1 */
	struct tgpi_array lines; /* of uint32_t; 0 for a pair that has several */
};

/* Return: 0 or -ENOMEM. */
int tgpi_call_lines_add(struct tgpi_call_lines *lines, const struct tgpi_trace *trace);

/* Return: the line of @caller that inlines @callee, or 0 unless there is exactly one. */
uint32_t tgpi_call_line(struct tgpi_call_lines *lines, const struct tgpi_function *caller,
			const struct tgpi_function *callee);

void tgpi_call_lines_free(struct tgpi_call_lines *lines);

#endif
