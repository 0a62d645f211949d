#include "documents/functions.h"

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

static void print_callers(FILE *out, const struct tgpi_details *details, uint32_t callee)
{
	const struct tgpi_call_edge *edges = details->edges.items;
	uint32_t first = details->first_edges[callee];
	uint32_t count = details->first_edges[callee + 1] - first;

	tgpi_print_number(out, "caller_count", count);
	fputs(", \"callers\": [", out);
	for (uint32_t i = 0; i < count && i < LISTED_CALLERS; i++) {
		tgpi_print_titled(out, i, &details->analysis->functions[edges[first + i].caller]);
		tgpi_print_number(out, "calls", edges[first + i].calls);
		tgpi_print_number(out, "total_ns", edges[first + i].total_ns);
		fputc('}', out);
	}
	fputc(']', out);
}

void tgpi_print_details(FILE *out, const struct tgpi_details *details, uint32_t first,
			uint32_t count, const char *title)
{
	size_t printed = 0;

	fputs("{\"functions\": [", out);
	for (uint32_t i = first; i < details->analysis->function_count && i - first < count; i++) {
		const struct tgpi_function *function = &details->analysis->functions[i];

		if (!function->is_shown || (title && strcmp(title, function->title) != 0))
			continue;
		tgpi_print_titled(out, printed++, function);
		tgpi_print_text(out, "file", function->file);
		tgpi_print_number(out, "line", function->line);
		tgpi_print_text(out, "module", function->module);
		tgpi_print_times(out, &function->times);
		print_percentiles(out, &details->percentiles[i]);
		print_callers(out, details, i);
		fputc('}', out);
	}
	fputs("\n]}\n", out);
}

static void index_edges(struct tgpi_details *details)
{
	const struct tgpi_call_edge *edges = details->edges.items;

	for (uint32_t callee = 0, end = 0; callee < details->analysis->function_count; callee++) {
		while (end < details->edges.count && edges[end].callee == callee)
			end++;
		details->first_edges[callee + 1] = end;
	}
}

int tgpi_details_find(const struct tgpi_analysis *analysis, struct tgpi_details *details)
{
	size_t room = (size_t)analysis->function_count + 1;
	uint64_t *hooks_ns = calloc(room, sizeof(*hooks_ns));
	int rc = -ENOMEM;

	*details = (struct tgpi_details){
		.analysis = analysis,
		.first_edges = calloc(room, sizeof(*details->first_edges)),
		.percentiles = calloc(room, sizeof(*details->percentiles)),
	};
	if (hooks_ns && details->first_edges && details->percentiles)
		rc = tgpi_find_callers(analysis, &details->edges, hooks_ns)
			     ?: tgpi_find_percentiles(analysis, hooks_ns, details->percentiles);
	if (rc == 0)
		index_edges(details);
	free(hooks_ns);
	return rc;
}

void tgpi_details_free(struct tgpi_details *details)
{
	free(details->edges.items);
	free(details->first_edges);
	free(details->percentiles);
}

int tgpi_print_functions(FILE *out, const struct tgpi_analysis *analysis, const char *title)
{
	struct tgpi_details details;
	int rc = tgpi_details_find(analysis, &details);

	if (rc == 0)
		tgpi_print_details(out, &details, 0, analysis->function_count, title);
	tgpi_details_free(&details);
	return rc;
}
