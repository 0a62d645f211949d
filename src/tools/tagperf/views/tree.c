#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/common/filter_options.h"
#include "tools/tagperf/views/tree_rows.h"
#include "tools/tagperf/views/view.h"
#include "tools/tagperf/views/view_print.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_ROOM 100
#define JSON_ROOM 100000

static struct tree_shape shape = { .threshold = CHOOSE_THRESHOLD };
static const char *focus;

static double parse_threshold(const char *word)
{
	char *rest;
	double percent = strtod(word, &rest);

	if (rest == word || !(percent >= 0 && percent <= 100) || (*rest && strcmp(rest, "%") != 0))
		refuse_usage("--threshold takes a percentage from 0 to 100", word);
	return percent;
}

static void take_option(int letter, const char *value, struct view_options *options)
{
	switch (letter) {
	case 'b':
		shape.is_bottom_up = true;
		break;
	case 'f':
		focus = value;
		break;
	case 'L':
		shape.levels = (uint32_t)number_in(value, "", INT32_MAX);
		if (!shape.levels)
			refuse_usage("--levels takes a positive number", value);
		break;
	case 'p':
		shape.threshold = parse_threshold(value);
		break;
	case 'r':
		options->analysis.roots = view_parse_roots(value);
		break;
	default:
		options->analysis.folds_recursion = false;
	}
	options->analysis.start_at = shape.is_bottom_up ? NULL : focus;
	options->analysis.stop_at = shape.is_bottom_up ? focus : NULL;
}

static void print_row(const struct tgpi_analysis *analysis, const struct tree_rows *tree,
		      const struct tree_row *row, bool srcline)
{
	const struct tgpi_function *function =
		row->function == TGPI_NO_INDEX ? NULL : &analysis->functions[row->function];
	bool has_calls = function && function->kind != TGPI_SITE_GROUP;
	double whole_ns = tree->whole_ns ? (double)tree->whole_ns : 1;

	fputs("  ", stdout);
	print_duration(row->times.total_ns);
	printf("  %6.1f%%  ", 100 * (double)row->times.total_ns / whole_ns);
	if (!shape.is_bottom_up && has_calls)
		print_duration(row->times.self_ns);
	if (!shape.is_bottom_up)
		printf("%*s", has_calls ? 2 : 12, "");
	/* A precision of 0 prints nothing for 0. */
	printf("%10.0" PRIu64 "  %*s", has_calls ? row->times.calls : 0, 2 * (int)row->depth, "");
	if (!function) {
		printf("(%" PRIu32 " more under %g%%)\n", row->hidden_count, tree->threshold);
		return;
	}

	struct marks marks = marks_of(function, row->flags);

	if (row->times.recursive_calls)
		marks.words[marks.count++] = "recursive";
	if (row->is_cut)
		marks.words[marks.count++] = "...";
	print_title(function, marks, srcline);
}

static void print_text(const struct tgpi_analysis *analysis, const struct tree_rows *tree,
		       bool srcline)
{
	if (shape.is_bottom_up)
		printf("  %10s  Percent       Calls  Function, then its callers",
		       focus ? "Total time" : "Self time");
	else
		fputs("  Total time  Percent   Self time       Calls  Function", stdout);
	printf("%s\n  ==========  =======  ==========  %s====================\n",
	       srcline ? " [Source]" : "", shape.is_bottom_up ? "" : "==========  ");
	for (size_t i = 0; i < tree->count; i++)
		print_row(analysis, tree, &tree->rows[i], srcline);
}

static void print_json_row(const struct tgpi_analysis *analysis, const struct tree_row *row,
			   size_t index)
{
	const struct tgpi_function *function =
		row->function == TGPI_NO_INDEX ? NULL : &analysis->functions[row->function];

	tgpi_print_item(stdout, index, "kind",
			function ? tgpi_site_kind_name(function->kind) : "hidden");
	tgpi_print_number(stdout, "id", index);
	printf(", \"parent\": %" PRId32, (int32_t)row->parent);
	tgpi_print_number(stdout, "depth", row->depth);
	if (function) {
		tgpi_print_function(stdout, function, row->flags);
		printf(", \"cut\": %s", row->is_cut ? "true" : "false");
	} else {
		tgpi_print_text(stdout, "name", "");
		tgpi_print_number(stdout, "count", row->hidden_count);
	}
	if (function && !shape.is_bottom_up) {
		tgpi_print_times(stdout, &row->times);
	} else {
		tgpi_print_number(stdout, "calls", row->times.calls);
		tgpi_print_number(stdout, "total_ns", row->times.total_ns);
	}
	putchar('}');
}

static void print_json(const struct tgpi_analysis *analysis, const struct tree_rows *tree)
{
	printf("{\"direction\": \"%s\", \"threshold_percent\": %g, \"nodes\": [",
	       shape.is_bottom_up ? "bottom-up" : "top-down", tree->threshold);
	for (size_t i = 0; i < tree->count; i++)
		print_json_row(analysis, &tree->rows[i], i);
}

static bool print_tree(const struct tgpi_analysis *analysis, const struct view_options *options)
{
	shape.room = options->json ? JSON_ROOM : TEXT_ROOM;

	struct tree_rows tree = tree_rows_choose(analysis, &shape);

	if (options->json)
		print_json(analysis, &tree);
	else
		print_text(analysis, &tree, options->srcline);
	print_notes(analysis, false, options->json);
	free(tree.rows);
	return true;
}

static const struct option own_options[] = {
	{ "bottom-up", no_argument, NULL, 'b' },
	{ "focus", required_argument, NULL, 'f' },
	{ "levels", required_argument, NULL, 'L' },
	{ "threshold", required_argument, NULL, 'p' },
	{ "root", required_argument, NULL, 'r' },
	{ "no-fold", no_argument, NULL, 'U' },
	{ 0 },
};

static const struct view tree_view = {
	"Usage: tagperf tree [OPTION...] [TARGET]\n"
	"Show the call tree, from main down or from the self times up. See tagperf-tree(1).\n"
	"\n"
	"  -b, --bottom-up         each function, with its callers under it\n"
	"  -f, --focus NAME        only what NAME calls or, bottom-up, who calls it\n"
	"  -L, --levels N          the first N levels of the tree only\n"
	"  -p, --threshold PERCENT sum up what is smaller; by default, enough to fit 100 rows\n"
	"  -r, --root thread|scope a root for each thread, or for each scope or phase\n"
	"      --no-fold           give each recursive call a node of its own\n",
	"bf:L:p:r:",
	own_options,
	take_option,
	.print = print_tree,
};

static int tree(int argc, char **argv)
{
	return view_run(&tree_view, (struct view_options){ .analysis.folds_recursion = true }, argc,
			argv);
}

const struct command tree_command = { "tree", "show a profile's call tree, in either direction",
				      tree };
