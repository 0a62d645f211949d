#include "documents/compiler.h"

#include <inttypes.h>
#include <stdarg.h>

void tgpi_print_compilation(FILE *out, size_t index, int32_t pid,
			    const struct tgpi_compilation *compilation)
{
	tgpi_print_item(out, index, "name", compilation->name);
	tgpi_print_number(out, "id", compilation->id);
	tgpi_print_text(out, "compiler", compilation->compiler);
	fprintf(out, ", \"pid\": %" PRId32, pid);
}

void tgpi_take_note(tgpi_note_taker *take, void *context, const char *id, const char *format, ...)
{
	char text[512];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	take(context, id, text);
}

void tgpi_problem_notes(const struct tgpi_analysis *analysis, tgpi_note_taker *take, void *context)
{
	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgpi_compiler_events *events = analysis->processes[i]->trace->compiler;

		for (size_t j = 0; events && j < events->problem_count; j++)
			take(context, "problem", events->problems[j]);
		if (events && events->problem_total > events->problem_count)
			tgpi_take_note(take, context, "problem",
				       "the input has %" PRIu64 " more problems",
				       events->problem_total - events->problem_count);
	}
}

struct tgpi_json_list tgpi_open_compiler_notes(FILE *out, const struct tgpi_analysis *analysis)
{
	struct tgpi_json_list notes = { out, 0 };

	tgpi_print_number(out, "run", analysis->options.run + 1);
	tgpi_print_number(out, "runs", analysis->recording->run_count);
	fputs(", \"notes\": [", out);
	tgpi_run_notes(analysis, tgpi_print_note, &notes);
	tgpi_problem_notes(analysis, tgpi_print_note, &notes);
	return notes;
}

void tgpi_close_compiler_notes(const struct tgpi_json_list *notes)
{
	fputs("\n]}\n", notes->out);
}
