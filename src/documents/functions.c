#include "documents/document.h"

#include "documents/functions_callers.h"
#include "documents/functions_percentiles.h"
#include "documents/json.h"
#include <errno.h>

#define LISTED_CALLERS 10

static void print_percentiles(FILE *out, const struct tgpi_percentiles *percentiles)
{
	static const char *const keys[TGPI_PERCENTILE_COUNT] = { "p50_ns", "p90_ns", "p99_ns" };

	if (!percentiles->source) {
		fputs(", \"percentiles\": null", out);
		return;
	}
	fprintf(out, ", \"percentiles\": {\"from\": \"%s\"", percentiles->source);
	for (size_t i = 0; i < TGPI_PERCENTILE_COUNT; i++)
		tgpi_print_optional(out, keys[i], percentiles->is_known[i], percentiles->ns[i]);
	fputc('}', out);
}

static void print_callers(FILE *out, const struct tgpi_analysis *analysis,
			  const struct tgpi_array *edges, uint32_t first, uint32_t count)
{
	tgpi_print_number(out, "caller_count", count);
	fputs(", \"callers\": [", out);
	for (uint32_t i = 0; i < count && i < LISTED_CALLERS; i++) {
		const struct tgpi_call_edge *edge =
			(struct tgpi_call_edge *)edges->items + first + i;

		tgpi_print_titled(out, i, &analysis->functions[edge->caller]);
		tgpi_print_number(out, "calls", edge->calls);
		tgpi_print_number(out, "total_ns", edge->total_ns);
		fputc('}', out);
	}
	fputc(']', out);
}

static void print_functions(FILE *out, const struct tgpi_analysis *analysis, const char *title,
			    const struct tgpi_array *edges,
			    const struct tgpi_percentiles *percentiles)
{
	const struct tgpi_call_edge *by_callee = edges->items;
	size_t printed = 0;

	fputs("{\"functions\": [", out);
	for (uint32_t i = 0, first = 0, end = 0; i < analysis->function_count; i++, first = end) {
		const struct tgpi_function *function = &analysis->functions[i];

		while (end < edges->count && by_callee[end].callee == i)
			end++;
		if (!function->is_shown || (title && strcmp(title, function->title) != 0))
			continue;
		tgpi_print_titled(out, printed++, function);
		tgpi_print_text(out, "file", function->file);
		tgpi_print_number(out, "line", function->line);
		tgpi_print_text(out, "module", function->module);
		tgpi_print_times(out, &function->times);
		print_percentiles(out, &percentiles[i]);
		print_callers(out, analysis, edges, first, end - first);
		fputc('}', out);
	}
	fputs("\n]}\n", out);
}

int tgpi_print_functions(FILE *out, const struct tgpi_analysis *analysis, const char *title)
{
	size_t room = (size_t)analysis->function_count + 1;
	struct tgpi_percentiles *percentiles = calloc(room, sizeof(*percentiles));
	uint64_t *hooks_ns = calloc(room, sizeof(*hooks_ns));
	struct tgpi_array edges = { 0 };
	int rc = percentiles && hooks_ns ? tgpi_find_callers(analysis, &edges, hooks_ns) : -ENOMEM;

	if (rc == 0)
		rc = tgpi_find_percentiles(analysis, hooks_ns, percentiles);
	if (rc == 0)
		print_functions(out, analysis, title, &edges, percentiles);
	free(edges.items);
	free(hooks_ns);
	free(percentiles);
	return rc;
}
