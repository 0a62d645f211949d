/* A column for each counter, and a row for each sample. */
#ifndef COUNTERSTAT_ROWS_H
#define COUNTERSTAT_ROWS_H

#include "tools/counterstat/arguments/arguments.h"
#include "tools/counterstat/cells.h"

/* The header that the next row stands under. Start with a zeroed one. */
struct rows {
	struct row_column *columns;
	size_t column_count;
	uint64_t since_header;
	struct tgpi_pool pool;
};

void rows_print(struct rows *rows, FILE *out, const struct arguments *arguments,
		struct margin margin, struct tgpi_samples samples);
void rows_free(struct rows *rows);

#endif
