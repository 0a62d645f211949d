#include "tools/counterstat/output.h"

#include "base/memory_stream.h"
#include "base/replace.h"
#include "export/export.h"
#include "snapshot/table.h"
#include "tools/common/usage.h"
#include "tools/counterstat/flat_tables.h"
#include "tools/counterstat/names.h"
#include "tools/counterstat/notices.h"
#include "tools/counterstat/rows.h"
#include "tools/counterstat/save.h"
#include "tools/counterstat/scopes.h"
#include "tools/counterstat/views.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct output {
	const struct arguments *arguments;
	FILE *stream; /* NULL if each sample replaces a file */
	bool has_written;
	bool has_checked_selection;
	struct margin margin;
	struct rows rows;
	struct view_printer *view; /* NULL if none was chosen */
};

/* One sample is the whole of such a file, and nobody must see half of it. */
static bool replaces_file(const struct arguments *arguments)
{
	return arguments->output_file &&
	       (!arguments->interval_ns || arguments->format == FORMAT_PROMETHEUS ||
		arguments->format == FORMAT_HSPERFDATA || arguments->format == FORMAT_PROFILE);
}

static void check_hsperfdata_stream(const struct arguments *arguments)
{
	if (arguments->format != FORMAT_HSPERFDATA || arguments->output_file)
		return;
	if (isatty(STDOUT_FILENO))
		refuse_usage("--hsperfdata is not for a terminal: add -o FILE", NULL);
	if (arguments->interval_ns)
		refuse_usage("--hsperfdata with an interval needs -o FILE", NULL);
}

static bool fits_format(const struct arguments *arguments, struct tgpi_samples samples)
{
	if (arguments->format != FORMAT_HSPERFDATA || samples.count == 1)
		return true;
	complain(NULL, "--hsperfdata holds one process, not %zu: name one, or add --sum",
		 samples.count);
	return false;
}

struct output *output_open(const struct arguments *arguments)
{
	check_hsperfdata_stream(arguments);

	struct output *output = allocated(calloc(1, sizeof(*output)));

	output->arguments = arguments;
	output->margin.has_timestamp = arguments->timestamp;
	output->view = arguments->view ? view_printer_new(arguments) : NULL;
	if (arguments->view && !output->view) {
		output_close(output);
		return NULL;
	}
	if (replaces_file(arguments))
		return output;
	output->stream = arguments->output_file ? fopen(arguments->output_file, "we") : stdout;
	if (output->stream)
		return output;
	complain(arguments->output_file, "%m");
	output_close(output);
	return NULL;
}

void output_close(struct output *output)
{
	if (output->stream && output->stream != stdout)
		fclose(output->stream);
	view_printer_free(output->view);
	rows_free(&output->rows);
	free(output);
}

static void print_heading(const struct arguments *arguments, FILE *out,
			  const struct tgp_snapshot *snapshot)
{
	(arguments->sum ? tgpi_export_sum_heading : tgpi_export_heading)(out, snapshot);
}

static void print_table(const struct arguments *arguments, FILE *out,
			const struct tgp_snapshot *snapshot)
{
	print_heading(arguments, out, snapshot);
	tgpi_print_counters(out, snapshot, arguments->verbose);
}

/* Return: 0 or -errno. */
static int print_one(struct output *output, FILE *out, const struct tgp_snapshot *snapshot)
{
	switch (output->arguments->format) {
	case FORMAT_JSON:
		return print_json_with_scopes(out, snapshot, output->arguments);
	case FORMAT_HSPERFDATA:
		return tgpi_export_hsperfdata(out, snapshot);
	case FORMAT_CSV:
		if (!output->has_written)
			tgpi_export_csv_header(out);
		tgpi_export_csv(out, snapshot);
		return 0;
	default:
		if (output->has_written)
			fputc('\n', out);
		if (output->arguments->format == FORMAT_SCOPES)
			print_scopes(out, snapshot, output->arguments);
		else
			print_table(output->arguments, out, snapshot);
		return 0;
	}
}

static int print_sample(struct output *output, FILE *out, const struct tgpi_sample *sample)
{
	if (output->view)
		return view_print(output->view, out, output->margin, sample);
	if (output->arguments->format != FORMAT_SNAP)
		return print_one(output, out, sample->now);
	if (output->margin.has_pid)
		fprintf(out, "%d:\n", (int)sample->now->pid);
	print_snap(out, sample, output->arguments->verbose);
	return 0;
}

/* Return: false if the table is the plain one, of one process. */
static bool print_flat_table(struct output *output, FILE *out, struct tgpi_samples samples)
{
	const struct arguments *arguments = output->arguments;
	bool is_ranked = arguments->sort_key || arguments->limit;

	if (!samples.count || (samples.count == 1 && !is_ranked && !arguments->rate))
		return false;
	if (output->has_written)
		fputc('\n', out);
	output->has_written = true;
	if (samples.count == 1)
		print_heading(arguments, out, samples.items->now);
	if (samples.count == 1 || is_ranked)
		print_ranking(out, arguments, samples, samples.count > 1);
	else
		print_side_by_side(out, arguments, samples);
	return true;
}

/* Return: false if the format takes the processes one by one. */
static bool print_together(struct output *output, FILE *out, struct tgpi_samples samples)
{
	switch (output->arguments->format) {
	case FORMAT_TABLE:
		return print_flat_table(output, out, samples);
	case FORMAT_ROWS:
		if (!output->view)
			rows_print(&output->rows, out, output->arguments, output->margin, samples);
		return !output->view;
	case FORMAT_NAMES:
		print_names(out, samples);
		return true;
	default:
		return false;
	}
}

static int print_all(struct output *output, FILE *out, struct tgpi_samples samples)
{
	int rc = 0;

	if (output->arguments->format == FORMAT_PROMETHEUS)
		return tgpi_export_prometheus(out, samples);
	if (print_together(output, out, samples))
		return 0;
	for (size_t i = 0; rc == 0 && i < samples.count; i++) {
		if (samples.items[i].is_repeated)
			continue;
		rc = print_sample(output, out, &samples.items[i]);
		output->has_written = true;
	}
	return rc;
}

static int replace_file(struct output *output, struct tgpi_samples samples)
{
	if (output->arguments->format == FORMAT_PROFILE)
		return save_profile(output->arguments->output_file, samples);

	char *bytes = NULL;
	size_t size = 0;
	FILE *out = allocated(tgpi_memory_stream(&bytes, &size));
	int rc = print_all(output, out, samples);

	if ((ferror(out) | fclose(out)) && rc == 0)
		rc = -ENOMEM;
	if (rc == 0)
		rc = tgpi_file_replace(output->arguments->output_file,
				       (struct tgpi_span){ bytes, size });
	free(bytes);
	return rc;
}

static int append_to_stream(struct output *output, struct tgpi_samples samples)
{
	int rc = print_all(output, output->stream, samples);

	return rc == 0 && (fflush(output->stream) != 0 || ferror(output->stream)) ? -errno : rc;
}

/* Return: false if one sample was wanted and nothing matches. In a series, a match may yet come. */
static bool check_selection(struct output *output, struct tgpi_samples selected)
{
	const struct arguments *arguments = output->arguments;

	if (output->has_checked_selection || tgpi_selection_is_all(&arguments->selection))
		return true;
	output->has_checked_selection = true;
	for (size_t i = 0; i < selected.count; i++)
		if (selected.items[i].now->entry_count)
			return true;
	complain(NULL, "no counter matches the selection%s", arguments->interval_ns ? " yet" : "");
	return arguments->interval_ns;
}

static void give_notices(const struct arguments *arguments, struct tgpi_samples shown,
			 struct tgpi_samples processes)
{
	enum format format = arguments->format;

	if (format == FORMAT_ROWS || format == FORMAT_NAMES || format == FORMAT_SNAP ||
	    (format == FORMAT_CSV && arguments->view))
		notice_losses(shown);
	if (arguments->interval_ns && (format == FORMAT_ROWS || format == FORMAT_SNAP))
		notice_ends(processes);
}

bool output_write(struct output *output, struct targets *targets)
{
	const struct arguments *arguments = output->arguments;
	struct tgpi_samples processes = targets_sample(targets), samples = processes;
	struct tgpi_pool pool = { 0 };

	/* An earlier file must outlive a run that could read nothing. */
	if (!samples.count && targets_failures(targets) && !targets_may_change(targets))
		return false;
	if (!samples.count && !arguments->interval_ns && !targets_failures(targets))
		complain(NULL, "found no process's counters in the director%s",
			 arguments->target_count > 1 ? "ies" : "y");
	if (arguments->sum)
		samples = (struct tgpi_samples){ targets_sum(targets, &arguments->selection), 1 };
	if (!fits_format(arguments, samples))
		return false;
	if (arguments->stacks || arguments->format == FORMAT_PROFILE)
		targets_name_threads(targets);
	samples.items = allocated(tgpi_select_each(&arguments->selection, samples, &pool));
	if (!check_selection(output, samples)) {
		tgpi_pool_free(&pool);
		return false;
	}
	output->margin.has_pid = !arguments->sum && targets_are_several(targets);

	int rc = output->stream ? append_to_stream(output, samples) : replace_file(output, samples);

	give_notices(arguments, samples, processes);
	tgpi_pool_free(&pool);
	if (rc != 0)
		complain(arguments->output_file, "cannot write the output: %s", strerror(-rc));
	return rc == 0;
}
