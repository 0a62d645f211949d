/* Samples on their way out: summed, selected, formatted, and written to stdout or a file. */
#ifndef COUNTERSTAT_OUTPUT_H
#define COUNTERSTAT_OUTPUT_H

#include "tools/common/targets.h"
#include "tools/counterstat/arguments/arguments.h"
#include <stdio.h>

struct output;

/* Return: NULL on failure, which has been reported. */
struct output *output_open(const struct arguments *arguments);

/* Take a sample of @targets and write it. Return: false on failure, which has been reported. */
bool output_write(struct output *output, struct targets *targets);

void output_close(struct output *output);

#endif
