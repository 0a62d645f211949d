#include "tools/counterstat/flat_tables.h"

#include "base/name.h"
#include "query/join.h"
#include "query/measure.h"
#include "snapshot/quantity.h"
#include "snapshot/table.h"
#include "tools/common/usage.h"
#include "tools/counterstat/cells.h"
#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

/* Names come first and stand left. After the last column, a row has a slot for a remark. */
struct grid {
	const struct arguments *arguments;
	struct tgpi_pool pool;
	const char **cells;
	size_t column_count;
	size_t row_count;
};

static void grid_reserve(struct grid *grid, size_t columns, size_t most_rows)
{
	grid->column_count = columns;
	grid->cells =
		allocated(tgpi_pool_alloc(&grid->pool, most_rows, (columns + 1) * sizeof(char *)));
}

static const char **grid_row(const struct grid *grid, size_t index)
{
	return grid->cells + index * (grid->column_count + 1);
}

static const char **grid_add_row(struct grid *grid, const char *name)
{
	const char **row = grid_row(grid, grid->row_count++);

	row[0] = name;
	return row;
}

static void grid_print(struct grid *grid, FILE *out)
{
	int *widths = allocated(tgpi_pool_alloc(&grid->pool, grid->column_count, sizeof(int)));

	for (size_t i = 0; i < grid->row_count; i++) {
		const char **row = grid_row(grid, i);

		for (size_t j = 0; j < grid->column_count; j++) {
			row[j] = row[j] ? row[j] : "-";
			widths[j] = MAX(widths[j], cell_width(row[j]));
		}
	}
	for (size_t i = 0; i < grid->row_count; i++) {
		const char **row = grid_row(grid, i);

		for (size_t j = 0; j < grid->column_count; j++) {
			fputs(j ? "  " : "", out);
			cell_print(out, row[j], widths[j], j ? TGPI_ALIGN_RIGHT : TGPI_ALIGN_LEFT);
		}
		fprintf(out, "%s\n", row[grid->column_count] ? row[grid->column_count] : "");
	}
}

static const char *description_of(struct grid *grid, const struct tgp_entry *entry)
{
	if (!grid->arguments->verbose || !*entry->description)
		return "";
	return cell_printf(&grid->pool, "  # %s", cell_escaped(&grid->pool, entry->description));
}

static const char *remark_on(struct grid *grid, const struct tgp_entry *entry)
{
	const char *remark = description_of(grid, entry);

	for (size_t kind = DOUBT_KINDS; kind--;) {
		struct doubt doubt = doubt_of(entry, kind);

		if (doubt.count)
			remark = cell_printf(&grid->pool, "  (%" PRIu64 " %s)%s", doubt.count,
					     doubt.name, remark);
	}
	return remark;
}

static const char *cell_of(struct grid *grid, const struct tgpi_sample *sample,
			   const struct tgp_entry *entry, enum tgpi_key key)
{
	long double number = tgpi_measure(sample, entry, key, grid->arguments->rate);
	bool is_rate = grid->arguments->rate && tgpi_measure_accumulates(entry, key);
	enum tgp_unit unit = tgpi_measure_unit(entry, key);

	if (entry->kind == TGP_KIND_STRING && key == TGPI_KEY_VALUE)
		return cell_string(&grid->pool, entry);
	if (isnan(number))
		return NULL;
	if (is_rate && (unit <= TGP_UNIT_EVENTS || number > UINT64_MAX))
		return cell_printf(&grid->pool, "%.1Lf/s", number);

	struct tgpi_quantity quantity = number < 0 ? tgpi_signed_quantity((int64_t)number, unit)
						   : tgpi_quantity((uint64_t)number, unit);

	return cell_printf(&grid->pool, "%s%s", quantity.text, is_rate ? "/s" : "");
}

static void finish(struct grid *grid, FILE *out, struct tgpi_samples samples, bool with_pids)
{
	grid_print(grid, out);
	for (size_t i = 0; i < samples.count; i++) {
		const struct tgp_snapshot *snapshot = samples.items[i].now;
		const char *place =
			with_pids ? cell_printf(&grid->pool, " in %d", (int)snapshot->pid) : "";

		tgpi_print_losses(out, snapshot, place);
	}
	tgpi_pool_free(&grid->pool);
}

/* Return: how many of *@out are to be shown. */
static size_t rank(struct grid *grid, struct tgpi_samples samples, struct tgpi_ranked **out)
{
	const struct arguments *arguments = grid->arguments;
	struct tgpi_members all = tgpi_join(samples, &grid->pool);

	allocated(all.items);
	*out = allocated(tgpi_pool_alloc(&grid->pool, all.count, sizeof(**out)));
	for (size_t i = 0; i < all.count; i++)
		(*out)[i] = (struct tgpi_ranked){ all.items[i].sample, all.items[i].entry, 0 };
	tgpi_rank(*out, all.count, arguments->order, arguments->rate);
	return arguments->limit ? (size_t)MIN(all.count, arguments->limit) : all.count;
}

void print_ranking(FILE *out, const struct arguments *arguments, struct tgpi_samples samples,
		   bool with_pids)
{
	static const char *const titles[] = { "Value/Count", "Total", "Self", "Average", "Max" };
	const enum tgpi_key keys[] = { TGPI_KEY_VALUE,	 TGPI_KEY_TOTAL, TGPI_KEY_SELF,
				       TGPI_KEY_AVERAGE, TGPI_KEY_MAX,	 arguments->order };
	struct grid grid = { .arguments = arguments };
	struct tgpi_ranked *ranked;
	size_t count = rank(&grid, samples, &ranked), key_count = 1, first = with_pids ? 2 : 1;

	for (size_t i = 0; i < count; i++)
		if (ranked[i].entry->kind == TGP_KIND_TIMER)
			key_count = TGPI_LENGTH(titles) + (arguments->order > TGPI_KEY_MAX);
	grid_reserve(&grid, first + key_count, count + 1);

	const char **row = grid_add_row(&grid, "Name");

	row[1] = "PID"; /* unless the first measure takes its place */
	for (size_t j = 0; j < key_count; j++)
		row[first + j] = j < TGPI_LENGTH(titles) ? titles[j] : tgpi_key_name(keys[j]);
	if (key_count == 1)
		row[first] = "Value";
	for (size_t i = 0; i < count; i++) {
		row = grid_add_row(&grid, ranked[i].entry->name);
		row[1] = cell_number(&grid.pool, ranked[i].sample->now->pid, 0);
		for (size_t j = 0; j < key_count; j++)
			row[first + j] = cell_of(&grid, ranked[i].sample, ranked[i].entry, keys[j]);
		row[grid.column_count] = remark_on(&grid, ranked[i].entry);
	}
	finish(&grid, out, samples, with_pids);
}

/* *@row is added when it is first needed. */
static const char **timer_row(struct grid *grid, const char ***row, const char *name,
			      const char *what)
{
	if (!*row)
		*row = grid_add_row(grid, cell_printf(&grid->pool, "%s (%s)", name, what));
	return *row;
}

/* A timer takes further rows: its total time, and each kind of call that makes that inexact. */
static void add_group(struct grid *grid, struct tgpi_samples samples, struct tgpi_members group)
{
	const char *name = group.items->entry->name;
	const char **values = grid_add_row(grid, name), **times = NULL;
	const char **doubts[DOUBT_KINDS] = { 0 };

	for (size_t i = 0; i < group.count; i++) {
		const struct tgpi_member *member = &group.items[i];
		ptrdiff_t column = 1 + (member->sample - samples.items);

		values[column] = cell_of(grid, member->sample, member->entry, TGPI_KEY_VALUE);
		if (*member->entry->description)
			values[grid->column_count] = description_of(grid, member->entry);
		if (member->entry->kind != TGP_KIND_TIMER)
			continue;
		timer_row(grid, &times, name, "total")[column] =
			cell_of(grid, member->sample, member->entry, TGPI_KEY_TOTAL);
		for (size_t kind = 0; kind < DOUBT_KINDS; kind++) {
			struct doubt doubt = doubt_of(member->entry, kind);

			if (doubt.count)
				timer_row(grid, &doubts[kind], name, doubt.name)[column] =
					cell_number(&grid->pool, doubt.count, 0);
		}
	}
}

void print_side_by_side(FILE *out, const struct arguments *arguments, struct tgpi_samples samples)
{
	struct grid grid = { .arguments = arguments };
	struct tgpi_members rest = tgpi_join(samples, &grid.pool);
	size_t names = 0;

	allocated(rest.items);
	for (struct tgpi_members uncounted = rest; uncounted.count; names++)
		tgpi_join_next(&uncounted);
	grid_reserve(&grid, 1 + samples.count, 3 + (2 + DOUBT_KINDS) * names);

	const char **pids = grid_add_row(&grid, "Process"), **states = grid_add_row(&grid, "State");
	const char **uptimes = grid_add_row(&grid, "Uptime");

	for (size_t i = 0; i < samples.count; i++) {
		const struct tgp_snapshot *snapshot = samples.items[i].now;

		pids[i + 1] = cell_number(&grid.pool, snapshot->pid, 0);
		states[i + 1] = tgpi_state_name(snapshot->state);
		uptimes[i + 1] =
			cell_printf(&grid.pool, "%s",
				    tgpi_quantity(snapshot->uptime_ns, TGP_UNIT_NANOSECONDS).text);
	}
	while (rest.count)
		add_group(&grid, samples, tgpi_join_next(&rest));
	finish(&grid, out, samples, true);
}
