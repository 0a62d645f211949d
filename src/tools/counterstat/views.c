#include "tools/counterstat/views.h"

#include "base/json.h"
#include "base/name.h"
#include "base/text.h"
#include "export/csv.h"
#include "snapshot/json.h"
#include "tools/common/usage.h"
#include "views/catalogue.h"
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

struct view_printer {
	const struct arguments *arguments;
	struct tgpi_views views;
	const struct tgpi_view *view;
	uint64_t rows;
	struct tgpi_pool cells; /* of the row in hand */
};

static bool load_views(const struct arguments *arguments, struct tgpi_views *views)
{
	if (tgpi_views_load(arguments->views_file, views) == 0)
		return true;
	complain(NULL, "%s", views->fault.text);
	return false;
}

struct view_printer *view_printer_new(const struct arguments *arguments)
{
	struct view_printer *printer = allocated(calloc(1, sizeof(*printer)));

	printer->arguments = arguments;
	if (!load_views(arguments, &printer->views)) {
		view_printer_free(printer);
		return NULL;
	}
	printer->view = tgpi_views_find(&printer->views, arguments->view);
	if (printer->view)
		return printer;
	complain(arguments->view, "no such view or option");
	fputs("The views are", stderr);
	for (size_t i = 0; i < printer->views.count; i++)
		fprintf(stderr, " -%s", printer->views.items[i].name);
	fputs(".\n", stderr);
	view_printer_free(printer);
	refuse_usage(NULL, NULL);
}

void view_printer_free(struct view_printer *printer)
{
	if (printer)
		tgpi_views_free(&printer->views);
	free(printer);
}

int list_views(const struct arguments *arguments)
{
	struct tgpi_views views;
	bool is_loaded = load_views(arguments, &views);

	for (size_t i = 0; is_loaded && i < views.count; i++) {
		const struct tgpi_view *view = &views.items[i];
		bool is_described = arguments->verbose && *view->description;

		printf(is_described ? "-%-12s " : "-%s", view->name);
		tgpi_text_print(stdout, is_described ? view->description : "");
		putchar('\n');
	}
	tgpi_views_free(&views);
	return is_loaded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static struct tgpi_value value_in(const struct view_printer *printer,
				  const struct tgpi_column *column,
				  const struct tgpi_sample *sample)
{
	return tgpi_formula_evaluate(column->formula, sample, printer->arguments->rate);
}

/* With no @sample, print the titles, which jstat centres unless the column is left-aligned. */
static void print_row(struct view_printer *printer, FILE *out, struct margin margin,
		      const struct tgpi_sample *sample)
{
	margin_print(out, margin, sample ? sample->now : NULL);
	for (size_t i = 0; i < printer->view->column_count; i++) {
		const struct tgpi_column *column = &printer->view->columns[i];
		const char *cell = cell_escaped(&printer->cells, column->title);
		int width = MAX(column->width, cell_width(cell));
		enum tgpi_alignment alignment = column->alignment;

		if (sample) {
			struct tgpi_value value = value_in(printer, column, sample);

			cell = value.text ? cell_escaped(&printer->cells, value.text)
					  : cell_number(&printer->cells, value.number,
							column->decimals);
		} else if (alignment == TGPI_ALIGN_RIGHT) {
			alignment = TGPI_ALIGN_CENTER;
		}
		fputs(i ? " " : "", out);
		cell_print(out, cell, width, alignment);
	}
	fputc('\n', out);
}

static void print_csv_header(const struct tgpi_view *view, FILE *out)
{
	fputs("pid,state,uptime_ns", out);
	for (size_t i = 0; i < view->column_count; i++) {
		fputc(',', out);
		tgpi_csv_print_field(out, view->columns[i].key);
	}
	fputs(TGPI_CSV_NEWLINE, out);
}

static void print_csv(const struct view_printer *printer, FILE *out,
		      const struct tgpi_sample *sample)
{
	fprintf(out, "%d,%s,%" PRIu64, (int)sample->now->pid, tgpi_state_name(sample->now->state),
		sample->now->uptime_ns);
	for (size_t i = 0; i < printer->view->column_count; i++) {
		const struct tgpi_column *column = &printer->view->columns[i];
		struct tgpi_value value = value_in(printer, column, sample);

		fputc(',', out);
		if (value.text)
			tgpi_csv_print_field(out, value.text);
		else if (isfinite(value.number))
			fprintf(out, "%.*Lf", column->decimals, value.number);
	}
	fputs(TGPI_CSV_NEWLINE, out);
}

static void add_json_member(struct view_printer *printer, struct tgpi_buffer *json,
			    const struct tgpi_column *column, struct tgpi_value value)
{
	tgpi_json_add_string(json, tgpi_span_of(column->key));
	tgpi_buffer_printf(json, ":");
	if (value.text)
		tgpi_json_add_string(json, tgpi_span_of(value.text));
	else
		tgpi_buffer_printf(
			json, "%s",
			isfinite(value.number)
				? cell_number(&printer->cells, value.number, column->decimals)
				: "null");
}

static int print_json(struct view_printer *printer, FILE *out, const struct tgpi_sample *sample)
{
	TGPI_BUFFER(json, 2048);

	for (size_t i = 0; i < printer->view->column_count; i++) {
		const struct tgpi_column *column = &printer->view->columns[i];

		tgpi_buffer_printf(&json, "%s", i ? "," : "");
		add_json_member(printer, &json, column, value_in(printer, column, sample));
	}
	fprintf(out, "{\"pid\":%d,\"state\":\"%s\",\"uptime_ns\":%" PRIu64 ",\"columns\":{%.*s}",
		(int)sample->now->pid, tgpi_state_name(sample->now->state), sample->now->uptime_ns,
		(int)json.length, json.bytes);
	tgpi_print_json_missing(out, sample->now);
	fputs("}\n", out);
	return json.failed ? -ENOMEM : 0;
}

int view_print(struct view_printer *printer, FILE *out, struct margin margin,
	       const struct tgpi_sample *sample)
{
	const struct arguments *arguments = printer->arguments;
	uint64_t every = arguments->header_every;
	int rc = 0;

	if (arguments->format == FORMAT_JSON) {
		rc = print_json(printer, out, sample);
	} else if (arguments->format == FORMAT_CSV) {
		if (!printer->rows)
			print_csv_header(printer->view, out);
		print_csv(printer, out, sample);
	} else {
		if (!printer->rows || (every && printer->rows % every == 0))
			print_row(printer, out, margin, NULL);
		print_row(printer, out, margin, sample);
	}
	printer->rows++;
	tgpi_pool_free(&printer->cells);
	return rc;
}
