#include "loaded.h"

#include <stdlib.h>

struct tgpi_snapshot imported;

const struct tgpi_compiler_events *import_file(const char *path)
{
	struct tgpi_compiler_events *events = NULL;
	FILE *file = fopen(path, "r");

	ck_assert_ptr_nonnull(file);
	ck_assert_int_eq(tgpi_import(file, &imported, &events), 0);
	fclose(file);
	return events;
}

const struct tgpi_compiler_events *import_text(const char *text)
{
	write_file("input", text);
	return import_file("input");
}

static void describe_compilation(FILE *out, const struct tgpi_compiler_events *events,
				 const struct tgpi_compilation *compilation)
{
	fprintf(out, "compilation %ju '%s' '%s' s%d\n", (uintmax_t)compilation->id,
		compilation->name, compilation->compiler, (int)compilation->source);
	for (uint32_t i = 0; i < compilation->inlining_count; i++) {
		const struct tgpi_inlining *one =
			&events->inlinings[compilation->first_inlining + i];
		int64_t parent =
			one->parent == TGPI_NO_INDEX ? -1 : events->inlinings[one->parent].id;

		fprintf(out, " %jd in %jd%s: %s>%s @%jd s%d %s'%s'\n", (intmax_t)one->id,
			(intmax_t)parent, one->parent_is_ambiguous ? "?" : "", one->caller,
			one->callee, (intmax_t)one->position, (int)one->source,
			one->succeeded ? "" : "refused ", one->reason);
	}
}

const char *describe_events(const struct tgpi_compiler_events *events)
{
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	for (size_t i = 0; i < events->source_count; i++) {
		const struct tgpi_function_source *source = &events->sources[i];

		fprintf(out, "source '%s' '%s' %jd %u:%u u%d <%s>\n", source->script, source->name,
			(intmax_t)source->start, source->line, source->column, source->unit,
			source->text);
	}
	for (size_t i = 0; i < events->compilation_count; i++)
		describe_compilation(out, events, &events->compilations[i]);
	for (size_t i = 0; i < events->phase_count; i++) {
		const struct tgpi_phase_event *phase = &events->phases[i];

		fprintf(out, "phase '%s' of %ju %ju+%ju t%d l%u\n",
			events->phase_names[phase->name],
			(uintmax_t)events->compilations[phase->compilation].id,
			(uintmax_t)phase->start_ns, (uintmax_t)phase->duration_ns, phase->tid,
			phase->level);
	}
	for (size_t i = 0; i < events->problem_count; i++)
		fprintf(out, "! %s\n", events->problems[i]);
	fclose(out);

	const char *kept = format_text("%s", text);

	free(text);
	return kept;
}
