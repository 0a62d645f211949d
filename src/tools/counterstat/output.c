#include "tools/counterstat/output.h"

#include "base/replace.h"
#include "export/export.h"
#include "query/sum.h"
#include "tools/common/usage.h"
#include "tools/counterstat/save.h"
#include "tools/counterstat/scopes.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct output {
	const struct arguments *arguments;
	FILE *stream; /* NULL if each sample replaces a file */
	bool has_written;
	struct tgpi_sum sum;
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
	tgpi_sum_free(&output->sum);
	free(output);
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
			tgpi_export_text(out, snapshot, output->arguments->verbose);
		return 0;
	}
}

static int print_all(struct output *output, FILE *out, struct tgpi_samples samples)
{
	int rc = 0;

	if (output->arguments->format == FORMAT_PROMETHEUS)
		return tgpi_export_prometheus(out, samples);
	for (size_t i = 0; rc == 0 && i < samples.count; i++) {
		if (samples.items[i].is_repeated)
			continue;
		rc = print_one(output, out, samples.items[i].now);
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
	FILE *out = allocated(open_memstream(&bytes, &size));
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

static struct tgpi_samples select_entries(const struct tgpi_selection *selection,
					  struct tgpi_samples all, struct tgpi_pool *pool)
{
	struct tgpi_sample *items = allocated(tgpi_pool_alloc(pool, all.count, sizeof(*items)));

	for (size_t i = 0; i < all.count; i++) {
		items[i] = all.items[i];
		items[i].now = tgpi_select(selection, items[i].now, pool);
		allocated((void *)(uintptr_t)items[i].now);
	}
	return (struct tgpi_samples){ items, all.count };
}

bool output_write(struct output *output, struct targets *targets)
{
	const struct arguments *arguments = output->arguments;
	struct tgpi_samples samples = targets_sample(targets);
	struct tgpi_pool pool = { 0 };

	/* An earlier file must outlive a run that could read nothing. */
	if (!samples.count && targets_failures(targets) && !targets_may_change(targets))
		return false;
	if (arguments->sum) {
		if (tgpi_sum_update(&output->sum, samples, targets_failures(targets)) < 0)
			allocated(NULL);
		samples = (struct tgpi_samples){ &output->sum.sample, 1 };
	}
	if (!fits_format(arguments, samples))
		return false;
	if (arguments->stacks || arguments->format == FORMAT_PROFILE)
		targets_name_threads(targets);
	samples = select_entries(&arguments->selection, samples, &pool);

	int rc = output->stream ? append_to_stream(output, samples) : replace_file(output, samples);

	tgpi_pool_free(&pool);
	if (rc != 0)
		complain(arguments->output_file, "cannot write the output: %s", strerror(-rc));
	return rc == 0;
}
