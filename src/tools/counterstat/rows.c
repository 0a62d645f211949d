#include "tools/counterstat/rows.h"

#include "query/join.h"
#include "query/measure.h"
#include "tools/common/usage.h"
#include <string.h>
#include <sys/param.h>

/* So that a young counter does not bring a new header with each digit. */
#define MIN_WIDTH 8

struct row_column {
	const char *title;
	const char **cells; /* by sample; NULL where a process lacks the counter */
	int width;
};

struct builder {
	const struct arguments *arguments;
	struct tgpi_samples samples;
	bool is_raw; /* jstat's -name: no units and no alignment */
	struct rows rows;
};

static const char *title_of(struct builder *builder, const struct tgp_entry *entry,
			    enum tgpi_key key)
{
	static const char *const units[] = { "", "", "B", "ms", "Hz" };
	bool is_timer = entry->kind == TGP_KIND_TIMER;
	bool is_rate = builder->arguments->rate && tgpi_measure_accumulates(entry, key);
	const char *unit =
		is_timer && key == TGPI_KEY_VALUE ? "calls" : units[tgpi_measure_unit(entry, key)];
	struct tgpi_pool *pool = &builder->rows.pool;

	if (builder->is_raw && is_timer)
		return cell_printf(pool, "%s:%s", entry->name,
				   key == TGPI_KEY_VALUE ? "count" : "total_ns");
	if (builder->is_raw || (!*unit && !is_rate))
		return cell_printf(pool, "%s", entry->name);
	return cell_printf(pool, "%s(%s%s)", entry->name, unit, is_rate ? "/s" : "");
}

static const char *cell_of(struct builder *builder, const struct tgpi_member *member,
			   enum tgpi_key key)
{
	const struct tgp_entry *entry = member->entry;
	bool rate = builder->arguments->rate;
	long double number = tgpi_measure(member->sample, entry, key, rate);
	struct tgpi_pool *pool = &builder->rows.pool;

	if (entry->kind == TGP_KIND_STRING)
		return cell_string(pool, entry);
	if (!builder->is_raw && tgpi_measure_unit(entry, key) == TGP_UNIT_NANOSECONDS)
		return cell_number(pool, number / 1e6L, 3);
	return cell_number(pool, number, rate && tgpi_measure_accumulates(entry, key));
}

/* Processes that disagree on a name's kind or unit get a column each, from @first on. */
static void place(struct builder *builder, size_t first, const struct tgpi_member *member,
		  const char *title, const char *cell)
{
	struct rows *rows = &builder->rows;
	struct row_column *column = rows->columns + first,
			  *end = rows->columns + rows->column_count;

	while (column < end && strcmp(column->title, title) != 0)
		column++;
	if (column == end) {
		column->title = title;
		column->cells = allocated(
			tgpi_pool_alloc(&rows->pool, builder->samples.count, sizeof(char *)));
		column->width = MAX(MIN_WIDTH, cell_width(title));
		rows->column_count++;
	}
	column->cells[member->sample - builder->samples.items] = cell;
	column->width = MAX(column->width, cell_width(cell));
}

static void place_measure(struct builder *builder, size_t first, const struct tgpi_member *member,
			  enum tgpi_key key)
{
	place(builder, first, member, title_of(builder, member->entry, key),
	      cell_of(builder, member, key));
}

static void place_times(struct builder *builder, size_t first, const struct tgpi_member *member)
{
	struct tgpi_pool *pool = &builder->rows.pool;

	place_measure(builder, first, member, TGPI_KEY_TOTAL);
	for (size_t kind = 0; kind < DOUBT_KINDS; kind++) {
		struct doubt doubt = doubt_of(member->entry, kind);

		if (doubt.count)
			place(builder, first, member,
			      cell_printf(pool, builder->is_raw ? "%s:%s" : "%s(%s)",
					  member->entry->name, doubt.name),
			      cell_number(pool, doubt.count, 0));
	}
}

static void build_columns(struct builder *builder)
{
	struct rows *rows = &builder->rows;
	struct tgpi_members rest = tgpi_join(builder->samples, &rows->pool);
	bool shows_strings = builder->arguments->selection.pattern_count;

	allocated(rest.items);
	rows->columns = allocated(tgpi_pool_alloc(&rows->pool, (2 + DOUBT_KINDS) * rest.count,
						  sizeof(*rows->columns)));
	while (rest.count) {
		struct tgpi_members group = tgpi_join_next(&rest);
		size_t first = rows->column_count;

		for (size_t i = 0; i < group.count; i++) {
			enum tgp_kind kind = group.items[i].entry->kind;

			if (kind != TGP_KIND_STRING || shows_strings)
				place_measure(builder, first, &group.items[i], TGPI_KEY_VALUE);
			if (kind == TGP_KIND_TIMER)
				place_times(builder, first, &group.items[i]);
		}
	}
}

/* Keep the widths of @before. Return: whether its header still fits. */
static bool inherit_header(struct builder *builder, const struct rows *before)
{
	bool fits = builder->rows.column_count == before->column_count;

	for (size_t i = 0; i < MIN(builder->rows.column_count, before->column_count); i++) {
		struct row_column *column = &builder->rows.columns[i];

		if (strcmp(column->title, before->columns[i].title) != 0)
			return false;
		fits &= builder->is_raw || column->width <= before->columns[i].width;
		column->width = MAX(column->width, before->columns[i].width);
	}
	return fits;
}

/* With no @sample, print the titles. */
static void print_line(const struct builder *builder, FILE *out, struct margin margin,
		       const struct tgpi_sample *sample)
{
	margin_print(out, margin, sample ? sample->now : NULL);
	for (size_t i = 0; i < builder->rows.column_count; i++) {
		const struct row_column *column = &builder->rows.columns[i];
		const char *cell =
			sample ? column->cells[sample - builder->samples.items] : column->title;

		cell_print(out, cell ? cell : "-", builder->is_raw ? 0 : column->width,
			   TGPI_ALIGN_RIGHT);
		if (builder->is_raw || i + 1 < builder->rows.column_count)
			fputc(' ', out);
	}
	fputc('\n', out);
}

void rows_print(struct rows *rows, FILE *out, const struct arguments *arguments,
		struct margin margin, struct tgpi_samples samples)
{
	struct builder builder = { arguments, samples, arguments->selection.regex, { 0 } };

	build_columns(&builder);

	uint64_t count = inherit_header(&builder, rows) ? rows->since_header : 0;

	for (size_t i = 0; builder.rows.column_count && i < samples.count; i++) {
		if (samples.items[i].is_repeated)
			continue;
		if (count == arguments->header_every)
			count = 0;
		if (count++ == 0)
			print_line(&builder, out, margin, NULL);
		print_line(&builder, out, margin, &samples.items[i]);
	}
	rows_free(rows);
	*rows = builder.rows;
	rows->since_header = count;
}

void rows_free(struct rows *rows)
{
	tgpi_pool_free(&rows->pool);
}
