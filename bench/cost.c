#include "cost.h"

#include "process.h"
#include <stdlib.h>
#include <string.h>

#define COST_MARK "cost "

double cost_run(const char *const *argv, struct cost *cost)
{
	struct process process = process_start_argv(argv);
	char line[sizeof(cost->last_line)] = "", *rest;

	for (cost->line_count = 0; fgets(line, sizeof(line), process.output) &&
				   strncmp(line, COST_MARK, strlen(COST_MARK)) != 0;
	     cost->line_count++)
		memcpy(cost->last_line, line, sizeof(line));
	process_finish(&process);

	double ms = strtod(line + strlen(COST_MARK), &rest) / 1e6, kib = strtod(rest, NULL);

	if (kib > cost->peak_kib)
		cost->peak_kib = kib;
	return ms;
}
