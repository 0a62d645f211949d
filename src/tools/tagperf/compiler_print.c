#include "tools/tagperf/compiler_print.h"

#include "analysis/notes.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include "tools/tagperf/view_print.h"
#include <inttypes.h>

void print_name(const char *name)
{
	tgpi_text_print(stdout, *name ? name : "(anonymous)");
}

void print_compilation(const struct tgpi_analysis *analysis, int32_t pid,
		       const struct tgpi_compilation *compilation)
{
	printf("%" PRIu64 " ", compilation->id);
	print_name(compilation->name);
	if (*compilation->compiler) {
		fputs(" [", stdout);
		tgpi_text_print(stdout, compilation->compiler);
		putchar(']');
	}
	if (analysis->process_count > 1)
		printf(" [pid %" PRId32 "]", pid);
}

void print_json_compilation(size_t index, int32_t pid, const struct tgpi_compilation *compilation)
{
	tgpi_print_item(stdout, index, "name", compilation->name);
	tgpi_print_number(stdout, "id", compilation->id);
	tgpi_print_text(stdout, "compiler", compilation->compiler);
	printf(", \"pid\": %" PRId32, pid);
}

void print_hidden(uint64_t count, uint64_t limit, const char *what)
{
	if (count > limit)
		printf("  ... and %" PRIu64 " more %s (--all shows them)\n", count - limit, what);
}

uint64_t parse_limit(const char *word)
{
	uint64_t limit = number_in(word, "", INT32_MAX);

	if (!limit)
		refuse_usage("--limit takes a positive number", word);
	return limit;
}

static void take_note(void *context, const char *id, const char *text)
{
	struct compiler_notes *notes = context;
	struct tgpi_json_list list = { stdout, notes->count++ };

	(notes->json ? tgpi_print_note : print_note)(&list, id, text);
}

void compiler_note(struct compiler_notes *notes, const char *id, const char *format, ...)
{
	char text[512];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	take_note(notes, id, text);
}

static void note_problems(struct compiler_notes *notes, const struct tgpi_compiler_events *events)
{
	for (size_t i = 0; i < events->problem_count; i++)
		take_note(notes, "problem", events->problems[i]);
	if (events->problem_total > events->problem_count)
		compiler_note(notes, "problem", "the input has %" PRIu64 " more problems",
			      events->problem_total - events->problem_count);
}

struct compiler_notes compiler_notes_start(const struct tgpi_analysis *analysis, bool json)
{
	struct compiler_notes notes = { .json = json };

	fflush(stdout);
	if (json) {
		tgpi_print_number(stdout, "run", analysis->options.run + 1);
		tgpi_print_number(stdout, "runs", analysis->recording->run_count);
		fputs(", \"notes\": [", stdout);
	}
	tgpi_run_notes(analysis, take_note, &notes);
	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgpi_compiler_events *events = analysis->processes[i]->trace->compiler;

		if (events)
			note_problems(&notes, events);
		if (events && json)
			note_problems(&(struct compiler_notes){ .json = false }, events);
	}
	return notes;
}

void compiler_notes_finish(const struct compiler_notes *notes)
{
	if (notes->json)
		puts("\n]}");
}
