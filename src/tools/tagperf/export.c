#include "analysis/timeline.h"
#include "base/replace.h"
#include "tools/common/usage.h"
#include "tools/tagperf/command.h"
#include "tools/tagperf/input.h"
#include "tools/tagperf/view.h"
#include "tools/tagperf/view_print.h"
#include "viewer/page.h"
#include <stdlib.h>
#include <string.h>

static const char *output, *baseline;
static uint32_t max_calls = TGPI_DEFAULT_MAX_CALLS;

static void take_option(int letter, const char *value, struct view_options *options)
{
	if (letter == 'f' && strcmp(value, "html") != 0)
		refuse_usage("--format takes html", value);
	if (letter == 'o')
		output = value;
	if (letter == 'B')
		baseline = value;
	if (letter == 'U')
		options->analysis.folds_recursion = false;
	if (letter == 'C' && !(max_calls = (uint32_t)number_in(value, "", INT32_MAX)))
		refuse_usage("--max-calls takes a positive number", value);
}

static void settle_options(struct view_options *options)
{
	(void)options;
	if (!output)
		refuse_usage("name the file to write with -o", NULL);
}

static bool save(const struct tgpi_page *page)
{
	char *bytes = NULL;
	size_t size = 0;
	FILE *out = strcmp(output, "-") == 0 ? stdout : allocated(open_memstream(&bytes, &size));

	view_require(tgpi_page_write(out, page));
	if (out == stdout)
		return true;
	view_require(fclose(out));

	int rc = tgpi_file_replace(output, (struct tgpi_span){ bytes, size });

	free(bytes);
	if (rc < 0)
		complain(output, "cannot write the output: %s", strerror(-rc));
	return rc == 0;
}

static bool export_analysis(const struct tgpi_analysis *analysis,
			    const struct view_options *options)
{
	struct tgpi_recording *old = baseline ? input_load(baseline) : NULL;
	struct tgpi_page page = { analysis->recording,	     old,
				  basename(options->target), baseline ? basename(baseline) : NULL,
				  options->analysis,	     max_calls };
	bool succeeded = (old || !baseline) && save(&page);

	input_free(old);
	return succeeded;
}

static const struct option own_options[] = {
	{ "format", required_argument, NULL, 'f' },   { "output", required_argument, NULL, 'o' },
	{ "baseline", required_argument, NULL, 'B' }, { "max-calls", required_argument, NULL, 'C' },
	{ "no-fold", no_argument, NULL, 'U' },	      { 0 },
};

static const struct view export_view = {
	.help = "Usage: tagperf export --format html -o FILE [OPTION...] [TARGET]\n\n",
	.letters = "f:o:",
	.options = own_options,
	.take_option = take_option,
	.print = export_analysis,
	.settle_options = settle_options,
};

static int export(int argc, char **argv)
{
	struct view_options defaults = { .has_formats = true, .analysis.folds_recursion = true };

	return view_run(&export_view, defaults, argc, argv);
}

const struct command export_command = { "export", "write a profile as a page, or for another tool",
					export };
