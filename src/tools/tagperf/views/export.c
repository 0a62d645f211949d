#include "analysis/timeline.h"
#include "base/memory_stream.h"
#include "base/replace.h"
#include "interchange/interchange.h"
#include "interchange/stacks.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/common/input.h"
#include "tools/tagperf/views/view.h"
#include "tools/tagperf/views/view_print.h"
#include "viewer/page.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tagperf/reader.h>
#include <unistd.h>

#define FORMAT_NAMES "html, pprof, folded, speedscope or chrome"

enum content {
	PAGE,
	TREE,
	STACKS,
	TIMELINE
};

struct format {
	const char *name;
	const char *letters; /* of the options below that apply to it */
	int (*write)(FILE *out, const struct tgpi_interchange *request);
	enum content content;
	bool is_binary;
};

static const struct option own_options[] = {
	{ "format", required_argument, NULL, 'f' },
	{ "output", required_argument, NULL, 'o' },
	{ "baseline", required_argument, NULL, 'B' },
	{ "max-calls", required_argument, NULL, 'C' },
	{ "max-depth", required_argument, NULL, 'M' },
	{ "root", required_argument, NULL, 'r' },
	{ "fold", no_argument, NULL, 'u' },
	{ "no-fold", no_argument, NULL, 'U' },
	{ 0 },
};

static const struct format *format;
static const char *output, *baseline_path;
static struct tgpi_recording *baseline;
static struct tgpi_interchange settings = { .max_calls = TGPI_DEFAULT_MAX_CALLS,
					    .take_note = print_note };
static bool is_given['z' + 1];

static const char *name_of(const char *target)
{
	return *basename(target) ? basename(target) : target;
}

static int write_page(FILE *out, const struct tgpi_interchange *request)
{
	struct tgpi_page page = {
		.recording = request->analysis->recording,
		.baseline = baseline,
		.name = request->name,
		.baseline_name = baseline ? name_of(baseline_path) : NULL,
		.options = request->analysis->options,
		.max_calls = request->max_calls,
	};

	return tgpi_page_write(out, &page);
}

static const struct format formats[] = {
	{ "html", "foBCuU", write_page, PAGE, false },
	{ "pprof", "foMruU", tgpi_write_pprof, STACKS, true },
	{ "folded", "foMruU", tgpi_write_folded, STACKS, false },
	{ "speedscope", "foruU", tgpi_write_speedscope, TREE, false },
	{ "chrome", "foC", tgpi_write_chrome, TIMELINE, false },
};

static const struct format *parse_format(const char *word)
{
	for (size_t i = 0; i < TGPI_LENGTH(formats); i++)
		if (strcmp(word, formats[i].name) == 0)
			return &formats[i];
	refuse_usage("--format takes " FORMAT_NAMES, word);
}

static uint32_t parse_limit(const char *word, const char *problem)
{
	uint32_t limit = (uint32_t)number_in(word, "", INT32_MAX);

	if (!limit)
		refuse_usage(problem, word);
	return limit;
}

static void take_option(int letter, const char *value, struct view_options *options)
{
	is_given[letter] = true;
	switch (letter) {
	case 'f':
		format = parse_format(value);
		break;
	case 'o':
		output = value;
		break;
	case 'B':
		baseline_path = value;
		break;
	case 'C':
		settings.max_calls = parse_limit(value, "--max-calls takes a positive number");
		break;
	case 'M':
		settings.max_depth = parse_limit(value, "--max-depth takes a positive number");
		break;
	case 'r':
		options->analysis.roots = view_parse_roots(value);
		break;
	default:
		options->analysis.folds_recursion = letter == 'u';
	}
}

static bool writes_to_stdout(void)
{
	return strcmp(output, "-") == 0;
}

static bool would_replace(const char *path)
{
	struct stat one, other;

	return path && !writes_to_stdout() && stat(output, &one) == 0 && stat(path, &other) == 0 &&
	       S_ISREG(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

/* It may be read through a directory or a URL, or -o may have been taken for the target. */
static bool would_replace_a_profile(void)
{
	struct tgp_reader *reader = NULL;
	bool is_profile = would_replace(output) && tgp_reader_open(output, 0, &reader) == 0;

	tgp_reader_close(reader);
	return is_profile;
}

static void refuse_stray_options(void)
{
	char problem[64];

	for (const struct option *option = own_options; option->name; option++) {
		if (!is_given[option->val] || strchr(format->letters, option->val))
			continue;
		snprintf(problem, sizeof(problem), "--%s does not apply to the format %s",
			 option->name, format->name);
		refuse_usage(problem, NULL);
	}
}

static bool folding_was_chosen(void)
{
	return is_given['u'] || is_given['U'];
}

static void settle_options(struct view_options *options)
{
	if (!format)
		refuse_usage("choose a --format: " FORMAT_NAMES, NULL);
	if (!output || !*output)
		refuse_usage("name a file with -o, or - for standard output", NULL);
	refuse_stray_options();
	if (format->is_binary && writes_to_stdout() && isatty(STDOUT_FILENO))
		refuse_usage("this format is binary, and standard output is a terminal", NULL);
	if (would_replace(options->target) || would_replace(baseline_path) ||
	    would_replace_a_profile())
		refuse_usage("-o takes a file other than a profile", output);
	/* Other tools sum a function's total from its stacks, which folding would change. */
	if (!folding_was_chosen())
		options->analysis.folds_recursion = format->content == PAGE;
	/* A page makes trees of its own. */
	options->analysis.omits_tree = format->content == PAGE || format->content == TIMELINE;
}

static bool save(const struct tgpi_interchange *request)
{
	char *bytes = NULL;
	size_t size = 0;
	FILE *out = allocated(tgpi_memory_stream(&bytes, &size));

	view_require(format->write(out, request));
	view_require(ferror(out) ? EOF : fclose(out));

	int rc = tgpi_file_replace(output, (struct tgpi_span){ bytes, size });

	free(bytes);
	if (rc < 0)
		complain(output, "cannot write the output: %s", strerror(-rc));
	return rc == 0;
}

static bool export_analysis(const struct tgpi_analysis *analysis,
			    const struct view_options *options)
{
	struct tgpi_interchange request = settings;
	bool succeeded = true;

	if (format->content == TIMELINE && !view_check_timeline(analysis))
		return false;
	if (baseline_path && !(baseline = input_load(baseline_path)))
		return false;
	request.analysis = analysis;
	request.name = name_of(options->target);
	if (writes_to_stdout())
		view_require(format->write(stdout, &request));
	else
		succeeded = save(&request);
	input_free(baseline);
	return succeeded;
}

/* Folding changes the totals within a recursion alone, and a cut those of most functions. */
static bool export_what_fits(const struct tgpi_analysis *analysis,
			     const struct view_options *options)
{
	if (format->content != STACKS || folding_was_chosen() || tgpi_stacks_fit(analysis))
		return export_analysis(analysis, options);

	struct tgpi_analysis_options folding = analysis->options;
	struct tgpi_analysis folded;

	folding.folds_recursion = true;
	view_require(tgpi_analyse(analysis->recording, &folding, &folded));
	print_note(
		NULL, "too_many_frames",
		"whole stacks would be too large, so totals may differ from the report's; the format speedscope has them exactly");

	bool succeeded = export_analysis(&folded, options);

	tgpi_analysis_free(&folded);
	return succeeded;
}

static const struct view export_view = {
	"Usage: tagperf export --format FORMAT -o FILE [OPTION...] [TARGET]\n"
	"Write a profile as a web page, or for another tool. See tagperf-export(1).\n"
	"\n"
	"  -f, --format FORMAT     " FORMAT_NAMES "\n"
	"  -o, --output FILE       - for standard output\n"
	"      --baseline OLD      html: compare with this profile\n"
	"      --max-calls N       html, chrome: the longest N calls; 100000 by default\n"
	"      --max-depth N       pprof, folded: levels of a stack; by default, as size allows\n"
	"  -r, --root thread|scope pprof, folded, speedscope: a root for each\n"
	"      --fold, --no-fold   whether a recursive call joins the outer one; by default it does\n"
	"                          in html, and where whole stacks would be too large\n",
	"f:o:r:",
	own_options,
	take_option,
	export_what_fits,
	settle_options,
};

static int export(int argc, char **argv)
{
	return view_run(&export_view, (struct view_options){ .has_formats = true }, argc, argv);
}

const struct command export_command = { "export", "write a profile as a page, or for another tool",
					export };
