/* The lines of the list: a hierarchy when sorted by name, and otherwise a ranking. */
#ifndef COUNTERSTAT_TOP_OUTLINE_H
#define COUNTERSTAT_TOP_OUTLINE_H

#include "base/format.h"
#include "query/measure.h"
#include "tools/counterstat/top/folds.h"
#include "tools/counterstat/top/history.h"

struct order {
	enum tgpi_key key;
	bool by_rate; /* only of the value or the total */
};

struct line {
	const struct series *series; /* for a mere prefix, the first one under it */
	size_t descendants;
	uint16_t start; /* where its parent's part of the name ends */
	uint16_t end;
	uint16_t depth;
	bool is_closed;
};

struct full_name {
	char text[TGPI_MAX_NAME + 1];
};

struct outline {
	struct order order;
	uint64_t limit; /* 0 for none */
	char filter[64];
	struct folds folds;
	struct folds filtered_folds; /* apart, so that a filter hides no match and loses no fold */

	struct line *lines;
	size_t count;
	size_t capacity;
	size_t match_count;
	size_t cursor;
	struct full_name cursor_name;
};

static inline bool order_is_by_name(struct order order)
{
	return order.key == TGPI_KEY_NAME;
}

/* Return: NULL for a mere prefix. */
static inline const struct series *line_series(const struct line *line)
{
	return line->series->name[line->end] ? NULL : line->series;
}

struct full_name line_name(const struct line *line);

/* Make the lines anew. They point into @history. The cursor stays with its name. */
void outline_build(struct outline *outline, const struct history *history);
void outline_release(struct outline *outline);

struct folds *outline_folds(struct outline *outline);

/* Return: NULL if there are no lines. */
const struct line *outline_selected(const struct outline *outline);

/* The cursor stops at either end. */
void outline_move(struct outline *outline, ptrdiff_t lines);
void outline_move_to_parent(struct outline *outline);

#endif
