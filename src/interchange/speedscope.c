/* The tree as an "evented" profile, which takes two events for a node however deep it lies. */
#include "documents/json.h"
#include "interchange/frames.h"
#include "interchange/interchange.h"
#include <errno.h>
#include <inttypes.h>

/* Readers know the format by this text. Nothing fetches it. */
#define SCHEMA "https://www.speedscope.app/file-format-schema.json"

static int print_frames(FILE *out, const struct tgpi_analysis *analysis)
{
	struct tgpi_pool pool = { 0 };
	const char *name = "";

	fputs(", \"shared\": {\"frames\": [", out);
	for (uint32_t i = 0; name && i < analysis->function_count; i++) {
		const struct tgpi_function *function = &analysis->functions[i];

		name = tgpi_frame_name(&pool, function);
		tgpi_print_item(out, i, "name", name ?: "");
		if (*function->file)
			tgpi_print_text(out, "file", function->file);
		if (function->line)
			tgpi_print_number(out, "line", function->line);
		fputc('}', out);
	}
	fputs("\n]}", out);
	tgpi_pool_free(&pool);
	return name ? 0 : -ENOMEM;
}

static void print_event(struct tgpi_json_list *events, char type, uint32_t frame, uint64_t at_ns)
{
	fprintf(events->out, "%s\n{\"type\":\"%c\",\"frame\":%" PRIu32 ",\"at\":%" PRIu64 "}",
		events->count++ ? "," : "", type, frame, at_ns);
}

/* A node's self time comes after its callees, so that they line up at its left. */
static void print_events(FILE *out, const struct tgpi_analysis *analysis)
{
	const struct tgpi_call_node *nodes = analysis->nodes;
	struct tgpi_json_list events = { out, 0 };
	uint64_t at_ns = 0;

	for (uint32_t node = analysis->node_count ? 0 : TGPI_NO_INDEX; node != TGPI_NO_INDEX;) {
		uint32_t next = tgpi_analysis_next(analysis, node, false);
		uint32_t caller = next == TGPI_NO_INDEX ? next : nodes[next].parent;

		print_event(&events, 'O', nodes[node].function, at_ns);
		for (; node != caller; node = nodes[node].parent) {
			at_ns += nodes[node].times.self_ns;
			print_event(&events, 'C', nodes[node].function, at_ns);
		}
		node = next;
	}
}

int tgpi_write_speedscope(FILE *out, const struct tgpi_interchange *request)
{
	const struct tgpi_analysis *analysis = request->analysis;

	fputs("{\"$schema\": \"" SCHEMA "\", \"exporter\": \"tagperf@" PACKAGE_VERSION "\"", out);
	tgpi_print_text(out, "name", request->name);
	if (print_frames(out, analysis) < 0)
		return -ENOMEM;
	fputs(", \"profiles\": [{\"type\": \"evented\", \"unit\": \"nanoseconds\"", out);
	tgpi_print_text(out, "name", request->name);
	tgpi_print_number(out, "startValue", 0);
	tgpi_print_number(out, "endValue", analysis->total_ns);
	fputs(", \"events\": [", out);
	print_events(out, analysis);
	fputs("\n]}]}\n", out);
	tgpi_analysis_notes(analysis, false, request->take_note, NULL);
	return 0;
}
