#include "tools/tagperf/view_print.h"

#include "analysis/notes.h"
#include "base/json.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include <inttypes.h>

static const struct {
	uint32_t flag;
	const char *word;
} flag_words[] = {
	{ TGPI_CALL_INLINED, "inlined" },     { TGPI_CALL_OPEN, "open" },
	{ TGPI_CALL_ABANDONED, "abandoned" }, { TGPI_CALL_UNPLACED, "unplaced" },
	{ TGPI_CALL_PARTIAL, "partial" },
};

struct marks marks_of(const struct tgpi_function *function, uint32_t flags)
{
	struct marks marks = { 0 };

	if (function->kind != TGPI_SITE_FUNCTION && function->kind != TGPI_SITE_GROUP)
		marks.words[marks.count++] = tgpi_site_kind_name(function->kind);
	for (size_t i = 0; i < TGPI_LENGTH(flag_words); i++)
		if (flags & flag_words[i].flag)
			marks.words[marks.count++] = flag_words[i].word;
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

static void print_member(const char *before, const char *key, const char *text)
{
	TGPI_BUFFER(json, 1024);

	tgpi_json_add_string(&json, tgpi_span_of(text));
	if (json.failed)
		allocated(NULL);
	printf("%s\"%s\": ", before, key);
	fwrite(json.bytes, 1, json.length, stdout);
}

void print_json_item(size_t index, const char *key, const char *text)
{
	print_member(index ? ",\n{" : "\n{", key, text);
}

void print_json_text(const char *key, const char *text)
{
	print_member(", ", key, text);
}

void print_json_number(const char *key, uint64_t number)
{
	printf(", \"%s\": %" PRIu64, key, number);
}

void print_json_function(const struct tgpi_function *function, uint32_t flags)
{
	print_json_text("name", function->name);
	print_json_text("label", function->label);
	print_json_text("title", function->title);
	print_json_text("file", function->file);
	print_json_number("line", function->line);
	print_json_text("module", function->module);
	for (size_t i = 0; i < TGPI_LENGTH(flag_words); i++)
		printf(", \"%s\": %s", flag_words[i].word,
		       flags & flag_words[i].flag ? "true" : "false");
}

void print_json_times(const struct tgpi_call_times *times)
{
	print_json_number("calls", times->calls);
	print_json_number("recursive_calls", times->recursive_calls);
	print_json_number("total_ns", times->total_ns);
	print_json_number("self_ns", times->self_ns);
	print_json_number("average_ns", tgpi_average_ns(times));
	print_json_number("max_ns", times->max_ns);
}

void print_note(void *context, const char *id, const char *text)
{
	(void)context;
	(void)id;
	fputs("note: ", stderr);
	tgpi_text_print(stderr, text);
	fputc('\n', stderr);
}

void print_json_note(void *context, const char *id, const char *text)
{
	size_t *count = context;

	print_json_item((*count)++, "id", id);
	print_json_text("text", text);
	putchar('}');
}

void print_notes(const struct tgpi_analysis *analysis, bool is_timeline, bool json)
{
	size_t count = 0;

	if (!json) {
		fflush(stdout);
		tgpi_analysis_notes(analysis, is_timeline, print_note, NULL);
		return;
	}
	fputs("\n]", stdout);
	print_json_number("run", analysis->options.run + 1);
	print_json_number("runs", analysis->recording->run_count);
	if (!is_timeline)
		print_json_number("total_ns", analysis->total_ns);
	print_json_number("traced_calls", analysis->traced_calls);
	print_json_number("overhead_ns", analysis->overhead_ns);
	printf(", \"overhead_kept\": %s, \"notes\": [",
	       analysis->options.keeps_overhead ? "true" : "false");
	tgpi_analysis_notes(analysis, is_timeline, print_json_note, &count);
	puts("\n]}");
}
