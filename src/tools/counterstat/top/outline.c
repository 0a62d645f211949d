#include "tools/counterstat/top/outline.h"

#include "tools/common/usage.h"
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct full_name line_name(const struct line *line)
{
	struct full_name name;

	memcpy(name.text, line->series->name, line->end);
	name.text[line->end] = '\0';
	return name;
}

struct folds *outline_folds(struct outline *outline)
{
	return *outline->filter ? &outline->filtered_folds : &outline->folds;
}

static bool passes(const char *filter, const char *name)
{
	if (strpbrk(filter, "*?["))
		return fnmatch(filter, name, FNM_CASEFOLD) == 0;
	return strcasestr(name, filter) != NULL;
}

struct ranked {
	const struct series *series;
	double measure;
};

static double measure_of(const struct series *series, struct order order)
{
	double measure;

	if (order.by_rate)
		measure = order.key == TGPI_KEY_TOTAL ? series->share : fabs(series->rate);
	else
		measure = (double)tgpi_measure(NULL, series->entry, order.key, false);
	return isnan(measure) ? -INFINITY : measure;
}

static int compare_ranked(const void *left, const void *right)
{
	const struct ranked *one = left, *other = right;

	if (one->measure == other->measure)
		return strcmp(one->series->name, other->series->name);
	return one->measure > other->measure ? -1 : 1;
}

static void add_line(struct outline *outline, struct line line)
{
	if (outline->count == outline->capacity) {
		outline->capacity = 2 * outline->capacity + 1;
		outline->lines =
			allocated(reallocarray(outline->lines, outline->capacity, sizeof(line)));
	}
	outline->lines[outline->count++] = line;
}

static void add_whole_name(struct outline *outline, const struct series *series, struct line place)
{
	place.series = series;
	place.end = (uint16_t)strlen(series->name);
	add_line(outline, place);
}

static void add_ranking(struct outline *outline, const struct series *const *list, size_t count)
{
	struct ranked *ranking = allocated(calloc(count + 1, sizeof(*ranking)));

	for (size_t i = 0; i < count; i++)
		ranking[i] = (struct ranked){ list[i], measure_of(list[i], outline->order) };
	qsort(ranking, count, sizeof(*ranking), compare_ranked);
	for (size_t i = 0; i < outline->match_count; i++)
		add_whole_name(outline, ranking[i].series, (struct line){ 0 });
	free(ranking);
}

/* Return: how many of @list, from the first on, share the first's name up to @end. */
static size_t branch_size(const struct series *const *list, size_t count, size_t end)
{
	size_t size = 1;

	while (size < count && strncmp(list[size]->name, list[0]->name, end) == 0 &&
	       list[size]->name[end] == '.')
		size++;
	return size;
}

/* NOLINTNEXTLINE(misc-no-recursion): the length of a name bounds the depth. */
static void add_branches(struct outline *outline, const struct series *const *list, size_t count,
			 struct line place)
{
	for (size_t size; count; list += size, count -= size) {
		struct line line = place;

		line.series = list[0];
		line.end = (uint16_t)(line.start + strcspn(list[0]->name + line.start, "."));
		size = branch_size(list, count, line.end);
		if (size == 1) {
			add_whole_name(outline, list[0], place);
			continue;
		}
		line.descendants = line_series(&line) ? size - 1 : size;
		line.is_closed = folds_is_closed(outline_folds(outline), line_name(&line).text);
		add_line(outline, line);
		if (!line.is_closed)
			add_branches(outline, list + size - line.descendants, line.descendants,
				     (struct line){ .start = (uint16_t)(line.end + 1),
						    .depth = (uint16_t)(line.depth + 1) });
	}
}

/* If its line is gone, it goes to the nearest branch that held it, or else to the top. */
static void restore_cursor(struct outline *outline)
{
	const char *name = outline->cursor_name.text;

	outline->cursor = 0;
	for (size_t i = 0; *name && i < outline->count; i++) {
		const struct line *line = &outline->lines[i];

		if (strncmp(line->series->name, name, line->end) == 0 &&
		    (!name[line->end] || (name[line->end] == '.' && line->descendants)))
			outline->cursor = i;
	}
}

void outline_build(struct outline *outline, const struct history *history)
{
	const struct series **list = allocated(calloc(history->count + 1, sizeof(void *)));
	size_t count = 0;

	for (size_t i = 0; i < history->count; i++)
		if (passes(outline->filter, history->series[i]->name))
			list[count++] = history->series[i];
	outline->match_count = outline->limit ? MIN(outline->limit, count) : count;
	outline->count = 0;
	if (order_is_by_name(outline->order))
		add_branches(outline, list, outline->match_count, (struct line){ 0 });
	else
		add_ranking(outline, list, count);
	free(list);
	restore_cursor(outline);
}

void outline_release(struct outline *outline)
{
	folds_set_all(&outline->folds, false);
	folds_set_all(&outline->filtered_folds, false);
	free(outline->lines);
}

const struct line *outline_selected(const struct outline *outline)
{
	return outline->count ? &outline->lines[outline->cursor] : NULL;
}

void outline_move(struct outline *outline, ptrdiff_t lines)
{
	ptrdiff_t wanted = MIN((ptrdiff_t)outline->cursor + lines, (ptrdiff_t)outline->count - 1);

	outline->cursor = (size_t)MAX(wanted, 0);
	/* At the top it follows no name, so that the leaders of a ranking stay in sight. */
	outline->cursor_name =
		outline->cursor ? line_name(outline_selected(outline)) : (struct full_name){ "" };
}

void outline_move_to_parent(struct outline *outline)
{
	const struct line *line = outline_selected(outline), *parent = line;

	if (!line || !line->depth)
		return;
	while (parent->depth >= line->depth)
		parent--;
	outline_move(outline, parent - line);
}
