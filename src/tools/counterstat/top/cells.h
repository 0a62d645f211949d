/* An entry's figures and its graph, as text. */
#ifndef COUNTERSTAT_TOP_CELLS_H
#define COUNTERSTAT_TOP_CELLS_H

#include "snapshot/quantity.h"
#include "tools/counterstat/top/history.h"

#define VALUE_WIDTH 10

/* From left to right. */
enum column {
	COLUMN_VALUE,
	COLUMN_RATE,
	COLUMN_SHARE,
	COLUMN_TOTAL,
	COLUMN_SELF,
	COLUMN_AVERAGE,
	COLUMN_P50,
	COLUMN_P90,
	COLUMN_P99,
	COLUMN_MAX,
	COLUMN_GRAPH,
	COLUMN_COUNT,
};

struct graph {
	char text[HISTORY_LENGTH * sizeof("\u2588")];
};

/* Return: "" if @column does not apply to @series, and "-" if its figure is unknown. */
struct tgpi_quantity cell_text(const struct series *series, enum column column);

/* Return: @width characters, at most HISTORY_LENGTH, with the latest on the right. */
struct graph cell_graph(const struct series *series, size_t width, bool is_utf8);

#endif
