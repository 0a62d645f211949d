#include "tools/tagperf/views/view_print.h"

#include "analysis/notes.h"
#include "base/compiler.h"
#include "base/text.h"
#include <inttypes.h>
#include <string.h>

struct marks marks_of(const struct tgpi_function *function, uint32_t flags)
{
	struct marks marks = { 0 };

	if (function->kind != TGPI_SITE_FUNCTION && function->kind != TGPI_SITE_GROUP)
		marks.words[marks.count++] = tgpi_site_kind_name(function->kind);
	for (size_t i = 0; i < TGPI_MARK_COUNT; i++)
		if (flags & tgpi_marks[i].flag)
			marks.words[marks.count++] = tgpi_marks[i].word;
	return marks;
}

void print_duration(uint64_t ns)
{
	static const char *const units[] = { "us", "ms", " s" };
	size_t unit = 0;

	for (; ns >= 1000000 && unit + 1 < TGPI_LENGTH(units); unit++)
		ns /= 1000;
	printf("%3" PRIu64 ".%03" PRIu64 " %s", ns / 1000, ns % 1000, units[unit]);
}

bool has_source(const struct tgpi_function *function)
{
	return *function->file || *function->module;
}

void print_place(const char *file, uint32_t line)
{
	tgpi_text_print(stdout, *file ? basename(file) : "?");
	if (line)
		printf(":%" PRIu32, line);
}

void print_source(const struct tgpi_function *function)
{
	print_place(*function->file ? function->file : function->module, function->line);
}

void print_title(const struct tgpi_function *function, struct marks marks, bool srcline)
{
	tgpi_text_print(stdout, function->title);
	for (size_t i = 0; i < marks.count; i++)
		printf("%s%s%s", i ? ", " : " [", marks.words[i], i + 1 == marks.count ? "]" : "");
	if (srcline && has_source(function)) {
		fputs(" [", stdout);
		print_source(function);
		putchar(']');
	}
	putchar('\n');
}

void print_note(void *context, const char *id, const char *text)
{
	(void)context;
	(void)id;
	fputs("note: ", stderr);
	tgpi_text_print(stderr, text);
	fputc('\n', stderr);
}

void print_notes(const struct tgpi_analysis *analysis, bool is_timeline, bool json)
{
	struct tgpi_json_list notes = { stdout, 0 };

	if (!json) {
		fflush(stdout);
		tgpi_analysis_notes(analysis, is_timeline, print_note, NULL);
		return;
	}
	fputs("\n]", stdout);
	tgpi_print_number(stdout, "run", analysis->options.run + 1);
	tgpi_print_number(stdout, "runs", analysis->recording->run_count);
	if (!is_timeline)
		tgpi_print_number(stdout, "total_ns", analysis->total_ns);
	tgpi_print_number(stdout, "traced_calls", analysis->traced_calls);
	tgpi_print_number(stdout, "overhead_ns", analysis->overhead_ns);
	printf(", \"overhead_kept\": %s, \"notes\": [",
	       analysis->options.keeps_overhead ? "true" : "false");
	tgpi_analysis_notes(analysis, is_timeline, tgpi_print_note, &notes);
	puts("\n]}");
}
