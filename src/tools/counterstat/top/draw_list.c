#include "tools/counterstat/top/draw_list.h"

#include "tools/counterstat/top/cells.h"
#include "tools/counterstat/top/terminal.h"
#include <curses.h>
#include <string.h>
#include <sys/param.h>

#define INDENT 2
#define MARK_WIDTH 2
#define LEAST_NAME_WIDTH 8

/* A width includes the blank on the left. */
static const struct {
	const char *heading;
	int width;
} columns[COLUMN_COUNT] = {
	[COLUMN_VALUE] = { "Value", VALUE_WIDTH + 1 },
	[COLUMN_RATE] = { "Rate/s", 10 },
	[COLUMN_SHARE] = { "Time", 7 },
	[COLUMN_TOTAL] = { "Total", 9 },
	[COLUMN_SELF] = { "Self", 9 },
	[COLUMN_AVERAGE] = { "Average", 9 },
	[COLUMN_P50] = { "p50", 9 },
	[COLUMN_P90] = { "p90", 9 },
	[COLUMN_P99] = { "p99", 9 },
	[COLUMN_MAX] = { "Max", 9 },
	[COLUMN_GRAPH] = { "History", 10 },
};

/* A narrow screen loses the last of these first. */
static const enum column priorities[COLUMN_COUNT] = {
	COLUMN_VALUE, COLUMN_RATE,  COLUMN_GRAPH, COLUMN_SHARE, COLUMN_AVERAGE, COLUMN_P99,
	COLUMN_P50,   COLUMN_TOTAL, COLUMN_P90,	  COLUMN_MAX,	COLUMN_SELF,
};

struct layout {
	int name_width;
	int widths[COLUMN_COUNT]; /* 0 for one that is left out */
	enum column sorted;	  /* COLUMN_COUNT for the name */
};

static enum column column_of(struct order order)
{
	static const enum column by_key[] = {
		[TGPI_KEY_NAME] = COLUMN_COUNT,	 [TGPI_KEY_VALUE] = COLUMN_VALUE,
		[TGPI_KEY_COUNT] = COLUMN_VALUE, [TGPI_KEY_TOTAL] = COLUMN_TOTAL,
		[TGPI_KEY_SELF] = COLUMN_SELF,	 [TGPI_KEY_AVERAGE] = COLUMN_AVERAGE,
		[TGPI_KEY_MAX] = COLUMN_MAX,	 [TGPI_KEY_P50] = COLUMN_P50,
		[TGPI_KEY_P90] = COLUMN_P90,	 [TGPI_KEY_P99] = COLUMN_P99,
	};

	if (order.by_rate)
		return order.key == TGPI_KEY_TOTAL ? COLUMN_SHARE : COLUMN_RATE;
	return by_key[order.key];
}

static void find_uses(const struct outline *outline, bool is_used[COLUMN_COUNT], int *name_width)
{
	bool has_times = false, has_timers = false, has_histograms = false;

	for (size_t i = 0; i < outline->count; i++) {
		const struct line *line = &outline->lines[i];
		const struct series *series = line_series(line);

		*name_width = MAX(*name_width,
				  line->depth * INDENT + MARK_WIDTH + line->end - line->start);
		if (series) {
			has_times |= entry_is_time(series->entry);
			has_timers |= series->entry->kind == TGP_KIND_TIMER;
			has_histograms |= series->entry->histogram != NULL;
		}
	}
	for (size_t i = 0; i < COLUMN_COUNT; i++)
		is_used[i] = has_timers;
	is_used[COLUMN_VALUE] = is_used[COLUMN_RATE] = is_used[COLUMN_GRAPH] = true;
	is_used[COLUMN_SHARE] = has_times;
	is_used[COLUMN_P50] = is_used[COLUMN_P90] = is_used[COLUMN_P99] = has_histograms;
}

static void admit(struct layout *layout, enum column column, int *room)
{
	if (!layout->widths[column] && columns[column].width <= *room) {
		layout->widths[column] = columns[column].width;
		*room -= columns[column].width;
	}
}

static void widen(int *width, int most, int *room)
{
	int extra = MAX(MIN(most - *width, *room), 0);

	*width += extra;
	*room -= extra;
}

static struct layout lay_out(const struct outline *outline)
{
	struct layout layout = { .sorted = column_of(outline->order) };
	int longest_name = MIN(COLS / 4, 20), room = COLS;
	bool is_used[COLUMN_COUNT];

	find_uses(outline, is_used, &longest_name);
	widen(&layout.name_width, LEAST_NAME_WIDTH, &room);
	if (layout.sorted != COLUMN_COUNT)
		admit(&layout, layout.sorted, &room);
	admit(&layout, COLUMN_VALUE, &room);
	widen(&layout.name_width, MIN(longest_name, COLS / 2), &room);
	for (size_t i = 0; i < COLUMN_COUNT; i++)
		if (is_used[priorities[i]])
			admit(&layout, priorities[i], &room);
	widen(&layout.name_width, longest_name, &room);
	if (layout.widths[COLUMN_GRAPH])
		widen(&layout.widths[COLUMN_GRAPH], HISTORY_LENGTH + 1, &room);
	return layout;
}

/* A figure is never cut: what is left of it could be misread. */
static void put_figure(int y, int x, int width, const char *text)
{
	if ((int)strlen(text) >= width)
		text = "***";
	terminal_put(y, x + width - (int)strlen(text), width, text);
}

static void draw_headings(const struct layout *layout, int y)
{
	int x = layout->name_width;

	terminal_style(STYLE_HEADING);
	terminal_fill(y);
	terminal_style(layout->sorted == COLUMN_COUNT ? STYLE_SORTED_HEADING : STYLE_HEADING);
	terminal_put(y, MARK_WIDTH, x - MARK_WIDTH, "Name");
	for (enum column i = 0; i < COLUMN_COUNT; x += layout->widths[i++]) {
		terminal_style(layout->sorted == i ? STYLE_SORTED_HEADING : STYLE_HEADING);
		if (layout->widths[i])
			put_figure(y, x, layout->widths[i], columns[i].heading);
	}
}

static void draw_name(const struct layout *layout, int y, const struct line *line)
{
	static const char *const marks[][2] = { { "-", "+" }, { "\u25be", "\u25b8" } };
	int x = MIN(line->depth * INDENT, layout->name_width / 2);

	if (line->descendants)
		terminal_put(y, x, 1, marks[terminal_is_utf8()][line->is_closed]);
	x += MARK_WIDTH;
	x = terminal_put(y, x, layout->name_width - x, line_name(line).text + line->start);
	if (line->is_closed) {
		char count[32];
		int length = snprintf(count, sizeof(count), " (%zu)", line->descendants);

		if (x + length <= (line_series(line) ? layout->name_width : COLS))
			terminal_put(y, x, length, count);
	}
}

static void draw_figures(const struct layout *layout, int y, const struct series *series,
			 bool is_selected)
{
	int x = layout->name_width, graph_width = layout->widths[COLUMN_GRAPH] - 1;

	if (series->entry->kind == TGP_KIND_STRING) {
		x = terminal_put(y, x, COLS, " \"");
		x = terminal_put(y, x, COLS - x - 1, series->entry->string);
		terminal_put(y, x, COLS, series->entry->truncated ? "\" (truncated)" : "\"");
		return;
	}
	for (enum column i = 0; i < COLUMN_GRAPH; x += layout->widths[i++])
		if (layout->widths[i])
			put_figure(y, x, layout->widths[i], cell_text(series, i).text);
	terminal_style(is_selected ? STYLE_SELECTED : STYLE_GRAPH);
	if (graph_width > 0)
		terminal_put(y, x + 1, graph_width,
			     cell_graph(series, (size_t)graph_width, terminal_is_utf8()).text);
}

static void draw_line(const struct layout *layout, int y, const struct line *line, bool is_selected)
{
	terminal_style(is_selected	   ? STYLE_SELECTED
		       : line->descendants ? STYLE_STRONG
					   : STYLE_PLAIN);
	if (is_selected)
		terminal_fill(y);
	draw_name(layout, y, line);
	terminal_style(is_selected ? STYLE_SELECTED : STYLE_PLAIN);
	if (line_series(line))
		draw_figures(layout, y, line_series(line), is_selected);
}

static void scroll_to_cursor(struct model *model)
{
	size_t count = model->outline.count, cursor = model->outline.cursor;

	model->first_line = MIN(model->first_line, count - MIN(count, model->page_size));
	model->first_line = MIN(model->first_line, cursor);
	if (cursor >= model->first_line + model->page_size)
		model->first_line = cursor + 1 - model->page_size;
}

static const char *reason_for_no_lines(const struct model *model)
{
	if (!model->samples.count)
		return "There is no process to show.";
	if (model->history.count || !tgpi_selection_is_all(&model->arguments->selection))
		return "No name matches.";
	return "No counters have been used.";
}

void draw_list(struct model *model, int top, int bottom)
{
	const struct outline *outline = &model->outline;
	struct layout layout = lay_out(outline);

	if (top >= bottom)
		return;
	if (bottom - top > 1)
		draw_headings(&layout, top++);
	model->page_size = (size_t)(bottom - top);
	scroll_to_cursor(model);
	terminal_style(STYLE_PLAIN);
	if (!outline->count)
		terminal_put(top, MARK_WIDTH, COLS, reason_for_no_lines(model));
	for (size_t i = model->first_line; i < outline->count && top < bottom; i++)
		draw_line(&layout, top++, &outline->lines[i], i == outline->cursor);
}
