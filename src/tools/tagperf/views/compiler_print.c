#include "tools/tagperf/views/compiler_print.h"

#include "analysis/notes.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include "tools/tagperf/views/view_print.h"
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

struct compiler_notes compiler_notes_start(const struct tgpi_analysis *analysis, bool json)
{
	struct compiler_notes notes = { .take = json ? tgpi_print_note : print_note };

	fflush(stdout);
	if (json)
		notes.list = tgpi_open_compiler_notes(stdout, analysis);
	else
		tgpi_run_notes(analysis, print_note, NULL);
	tgpi_problem_notes(analysis, print_note, NULL);
	return notes;
}

void compiler_notes_finish(const struct compiler_notes *notes)
{
	if (notes->list.out)
		tgpi_close_compiler_notes(&notes->list);
}
