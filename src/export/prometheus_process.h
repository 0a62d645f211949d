/* What Prometheus is told of the processes themselves. These metrics start with "tagperf_". */
#ifndef TGPI_EXPORT_PROMETHEUS_PROCESS_H
#define TGPI_EXPORT_PROMETHEUS_PROCESS_H

#include "query/sample.h"
#include <stdio.h>

struct tgpi_process {
	const struct tgp_snapshot *snapshot;
	char *labels; /* without braces; no two processes have the same */
};

struct tgpi_processes {
	struct tgpi_process *items;
	size_t count;
};

/* Free @out even after a failure. Return: 0 or -ENOMEM. */
int tgpi_processes_label(struct tgpi_samples samples, struct tgpi_processes *out);
void tgpi_processes_free(struct tgpi_processes processes);

void tgpi_processes_print(FILE *out, struct tgpi_processes processes);

#endif
