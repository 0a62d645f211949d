/* A sample for each stack. A location is a frame with the frames that are inlined into it. */
#include "base/compiler.h"
#include "interchange/call_lines.h"
#include "interchange/interchange.h"
#include "interchange/pprof_stream.h"
#include "interchange/stacks.h"
#include <errno.h>

#define MAPPING_ID 1

struct pprof {
	const struct tgpi_analysis *analysis;
	struct tgpi_pprof_stream stream;
	struct tgpi_stacks stacks;
	struct tgpi_call_lines call_lines;
	struct tgpi_map locations; /* from the location that a function is inlined into, or 0 */
	/* Each has room for the longest stack. */
	uint64_t *ids;
	Pprof__Line *lines;
	Pprof__Line **line_pointers;
};

static const struct tgpi_function *function_at(const struct pprof *pprof, uint32_t index)
{
	static const struct tgpi_function cut = { .kind = TGPI_SITE_GROUP, .file = "" };

	return index < pprof->analysis->function_count ? &pprof->analysis->functions[index] : &cut;
}

static void add_measure(struct pprof *pprof, const char *name, const char *unit)
{
	Pprof__Profile piece = PPROF__PROFILE__INIT;
	Pprof__Measure measure = PPROF__MEASURE__INIT;

	measure.name = tgpi_pprof_string(&pprof->stream, name);
	measure.unit = tgpi_pprof_string(&pprof->stream, unit);
	piece.n_measures = 1;
	piece.measures = &(Pprof__Measure *){ &measure };
	tgpi_pprof_add(&pprof->stream, &piece);
}

static void add_header(struct pprof *pprof)
{
	const struct tgp_snapshot *first = &pprof->analysis->processes[0]->view;
	Pprof__Profile piece = PPROF__PROFILE__INIT;
	Pprof__Mapping mapping = PPROF__MAPPING__INIT;

	add_measure(pprof, "calls", "count");
	add_measure(pprof, "time", "nanoseconds");
	mapping.id = MAPPING_ID;
	mapping.file = tgpi_pprof_string(&pprof->stream, first->program);
	mapping.has_functions = mapping.has_files = mapping.has_lines = mapping.has_inlining = true;
	piece.n_mappings = 1;
	piece.mappings = &(Pprof__Mapping *){ &mapping };
	piece.default_measure = tgpi_pprof_string(&pprof->stream, "time");
	piece.start_unix_ns = first->start_unix_ns;
	piece.duration_ns = (int64_t)first->uptime_ns;
	tgpi_pprof_add(&pprof->stream, &piece);
}

static void add_comment(void *stream, const char *id, const char *text)
{
	Pprof__Profile piece = PPROF__PROFILE__INIT;

	(void)id;
	piece.n_comments = 1;
	piece.comments = &(int64_t){ tgpi_pprof_string(stream, text) };
	tgpi_pprof_add(stream, &piece);
}

/* It has no system name, or pprof would demangle the title and cut off what sets it apart. */
static void add_function(struct pprof *pprof, uint32_t index)
{
	Pprof__Profile piece = PPROF__PROFILE__INIT;
	Pprof__Function function = PPROF__FUNCTION__INIT;

	function.id = index + 1;
	function.name = tgpi_pprof_string(&pprof->stream, pprof->stacks.names[index]);
	function.file = tgpi_pprof_string(&pprof->stream, function_at(pprof, index)->file);
	function.first_line = function_at(pprof, index)->line;
	piece.n_functions = 1;
	piece.functions = &(Pprof__Function *){ &function };
	tgpi_pprof_add(&pprof->stream, &piece);
}

/* Of the @count frames that end with @innermost. */
static void add_location(struct pprof *pprof, uint64_t id, const struct tgpi_frame *innermost,
			 uint32_t count)
{
	Pprof__Profile piece = PPROF__PROFILE__INIT;
	Pprof__Location location = PPROF__LOCATION__INIT;
	const struct tgpi_function *callee = NULL;

	for (uint32_t i = 0; i < count; i++) {
		uint32_t index = (innermost - i)->function;
		const struct tgpi_function *function = function_at(pprof, index);
		uint32_t line = callee ? tgpi_call_line(&pprof->call_lines, function, callee) : 0;

		pprof__line__init(&pprof->lines[i]);
		pprof->lines[i].function = index + 1;
		pprof->lines[i].line = line ?: function->line;
		pprof->line_pointers[i] = &pprof->lines[i];
		callee = function;
	}
	location.id = id;
	location.mapping = MAPPING_ID;
	location.n_lines = count;
	location.lines = pprof->line_pointers;
	piece.n_locations = 1;
	piece.locations = &(Pprof__Location *){ &location };
	tgpi_pprof_add(&pprof->stream, &piece);
}

/* @frame is number @count in its location, of which those before it make the location @holder. */
static uint64_t locate(struct pprof *pprof, uint64_t holder, const struct tgpi_frame *frame,
		       uint32_t count)
{
	uint64_t id = tgpi_map_get(&pprof->locations, holder, frame->function);

	if (id)
		return id;
	id = pprof->locations.count + 1;
	pprof->stream.has_failed |= !tgpi_map_put(&pprof->locations, holder, frame->function, id);
	add_location(pprof, id, frame, count);
	return id;
}

static int add_sample(void *context, const struct tgpi_stack *stack)
{
	struct pprof *pprof = context;
	Pprof__Profile piece = PPROF__PROFILE__INIT;
	Pprof__Sample sample = PPROF__SAMPLE__INIT;
	int64_t values[] = { (int64_t)stack->calls, (int64_t)stack->self_ns };
	uint64_t *end = pprof->ids + stack->length, *innermost = end;

	for (uint32_t i = 0, count = 0; i < stack->length; i++) {
		uint64_t holder = i && stack->frames[i].is_inlined ? *innermost++ : 0;

		count = holder ? count + 1 : 1;
		*--innermost = locate(pprof, holder, &stack->frames[i], count);
	}
	sample.n_locations = (size_t)(end - innermost);
	sample.locations = innermost;
	sample.n_values = TGPI_LENGTH(values);
	sample.values = values;
	piece.n_samples = 1;
	piece.samples = &(Pprof__Sample *){ &sample };
	tgpi_pprof_add(&pprof->stream, &piece);
	return pprof->stream.has_failed ? -ENOMEM : 0;
}

static int prepare(struct pprof *pprof)
{
	struct tgpi_pool *pool = &pprof->stacks.pool;
	size_t longest = (size_t)pprof->stacks.max_depth + 2;

	for (size_t i = 0; i < pprof->analysis->process_count; i++)
		if (tgpi_call_lines_add(&pprof->call_lines, pprof->analysis->processes[i]->trace) <
		    0)
			return -ENOMEM;
	pprof->ids = tgpi_pool_alloc(pool, longest, sizeof(*pprof->ids));
	pprof->lines = tgpi_pool_alloc(pool, longest, sizeof(*pprof->lines));
	pprof->line_pointers = tgpi_pool_alloc(pool, longest, sizeof(Pprof__Line *));
	return pprof->ids && pprof->lines && pprof->line_pointers ? 0 : -ENOMEM;
}

static int write_profile(FILE *out, struct pprof *pprof)
{
	tgpi_pprof_open(&pprof->stream, out);
	add_header(pprof);
	tgpi_stacks_notes(&pprof->stacks, add_comment, &pprof->stream);
	for (uint32_t i = 0; i <= pprof->analysis->function_count; i++)
		add_function(pprof, i);

	int rc = tgpi_stacks_walk(&pprof->stacks, add_sample, pprof);

	return tgpi_pprof_close(&pprof->stream) ?: rc;
}

int tgpi_write_pprof(FILE *out, const struct tgpi_interchange *request)
{
	struct pprof pprof = { .analysis = request->analysis };
	int rc = tgpi_stacks_start(&pprof.stacks, request->analysis, request->max_depth)
			 ?: prepare(&pprof) ?: write_profile(out, &pprof);

	if (rc == 0)
		tgpi_stacks_notes(&pprof.stacks, request->take_note, NULL);
	tgpi_map_free(&pprof.locations);
	tgpi_call_lines_free(&pprof.call_lines);
	tgpi_pool_free(&pprof.stacks.pool);
	return rc;
}
