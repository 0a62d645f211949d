#include "analysis/order.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/views/view.h"
#include "tools/tagperf/views/view_print.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum sort_key {
	BY_TOTAL,
	BY_SELF,
	BY_CALLS,
	BY_AVERAGE,
	BY_MAX,
	BY_NAME
};

static enum sort_key sort_key;
static uint64_t row_limit = UINT64_MAX;

struct row {
	uint64_t key;
	const struct tgpi_function *function;
};

static enum sort_key parse_sort_key(const char *word)
{
	/* With uftrace's spellings. */
	static const char *const names[][2] = {
		[BY_TOTAL] = { "total", "total" }, [BY_SELF] = { "self", "self" },
		[BY_CALLS] = { "calls", "call" },  [BY_AVERAGE] = { "average", "avg" },
		[BY_MAX] = { "max", "maximum" },   [BY_NAME] = { "name", "func" },
	};

	for (enum sort_key key = 0; key < TGPI_LENGTH(names); key++)
		if (strcmp(word, names[key][0]) == 0 || strcmp(word, names[key][1]) == 0)
			return key;
	refuse_usage("--sort takes total, self, calls, average, max or name", word);
}

static void take_option(int letter, const char *value, struct view_options *options)
{
	(void)options;
	if (letter == 's')
		sort_key = parse_sort_key(value);
	else
		row_limit = number_in(value, "", INT32_MAX);
	if (!row_limit)
		refuse_usage("--limit takes a positive number", value);
}

static uint64_t key_of(const struct tgpi_call_times *times)
{
	const uint64_t keys[] = {
		[BY_TOTAL] = times->total_ns, [BY_SELF] = times->self_ns,
		[BY_CALLS] = times->calls,    [BY_AVERAGE] = tgpi_average_ns(times),
		[BY_MAX] = times->max_ns,     [BY_NAME] = 0,
	};

	return keys[sort_key];
}

/* The analysis has its functions in order of name. */
static int compare_rows(const void *left, const void *right)
{
	const struct row *one = left, *other = right;

	return tgpi_order(other->key, one->key)
		       ?: tgpi_order((uintptr_t)one->function, (uintptr_t)other->function);
}

static uint32_t flags_of(const struct tgpi_function *function)
{
	return function->inlined_calls < function->times.calls
		       ? function->flags & ~TGPI_CALL_INLINED
		       : function->flags;
}

static void print_row(const struct tgpi_function *function, bool srcline)
{
	const struct tgpi_call_times *times = &function->times;
	struct marks marks = marks_of(function, flags_of(function));

	if (flags_of(function) != function->flags)
		marks.words[marks.count++] = "partly inlined";
	fputs("  ", stdout);
	print_duration(times->total_ns);
	fputs("  ", stdout);
	print_duration(times->self_ns);
	printf("  %10" PRIu64 "  ", times->calls);
	print_duration(tgpi_average_ns(times));
	fputs("  ", stdout);
	print_duration(times->max_ns);
	fputs("  ", stdout);
	print_title(function, marks, srcline);
}

static void print_table(const struct row *rows, size_t count, bool srcline)
{
	printf("  Total time   Self time       Calls     Average     Maximum  Function%s\n"
	       "  ==========  ==========  ==========  ==========  ==========  ====================\n",
	       srcline ? " [Source]" : "");
	for (size_t i = 0; i < count; i++)
		print_row(rows[i].function, srcline);
}

static void print_json(const struct row *rows, size_t count)
{
	fputs("{\"functions\": [", stdout);
	for (size_t i = 0; i < count; i++) {
		const struct tgpi_function *function = rows[i].function;

		tgpi_print_item(stdout, i, "kind", tgpi_site_kind_name(function->kind));
		tgpi_print_function(stdout, function, flags_of(function));
		tgpi_print_times(stdout, &function->times);
		tgpi_print_number(stdout, "inlined_calls", function->inlined_calls);
		putchar('}');
	}
}

static bool print_report(const struct tgpi_analysis *analysis, const struct view_options *options)
{
	struct row *rows = allocated(calloc(analysis->function_count + 1, sizeof(*rows)));
	size_t count = 0;

	for (uint32_t i = 0; i < analysis->function_count; i++) {
		const struct tgpi_function *function = &analysis->functions[i];

		if (function->is_shown)
			rows[count++] = (struct row){ key_of(&function->times), function };
	}
	qsort(rows, count, sizeof(*rows), compare_rows);
	if (count > row_limit)
		count = (size_t)row_limit;
	if (options->json)
		print_json(rows, count);
	else
		print_table(rows, count, options->srcline);
	print_notes(analysis, false, options->json);
	free(rows);
	return true;
}

static const struct option own_options[] = {
	{ "sort", required_argument, NULL, 's' },
	{ "limit", required_argument, NULL, 'n' },
	{ 0 },
};

static const struct view report_view = {
	"Usage: tagperf report [OPTION...] [TARGET]\n"
	"List the functions, with their times and calls. See tagperf-report(1).\n"
	"\n"
	"  -s, --sort KEY          total (the default), self, calls, average, max or name\n"
	"  -n, --limit N           the first N rows only\n",
	"s:n:",
	own_options,
	take_option,
	.print = print_report,
};

static int report(int argc, char **argv)
{
	return view_run(&report_view, (struct view_options){ .analysis.omits_tree = true }, argc,
			argv);
}

const struct command report_command = { "report", "list the functions of a profile", report };
