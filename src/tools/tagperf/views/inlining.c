#include "analysis/inlining.h"
#include "analysis/filter.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/views/compiler_print.h"
#include "tools/tagperf/views/inlining_print.h"
#include "tools/tagperf/views/view.h"
#include "tools/tagperf/views/view_print.h"
#include <errno.h>
#include <inttypes.h>

#define DEFAULT_COMPILATIONS 20
#define DEFAULT_DECISIONS 100
#define DEFAULT_REASONS 10

static struct {
	const char *compilation; /* NULL for all */
	const char *compiler;
	int32_t pid;
	uint64_t limit; /* 0 if none was given */
	bool shows_all;
	bool wants_stack;
	int64_t inlining;
	int64_t position;
} request;

struct choice {
	const struct tgpi_analysis *analysis;
	struct tgpi_source_finder *finders; /* one for each process */
	struct tgpi_array chosen;
	bool has_events; /* chosen or not */
	uint64_t ambiguous_count;
};

static void parse_stack(const char *word)
{
	char *end;

	errno = 0;
	request.wants_stack = true;
	request.inlining = strtoll(word, &end, 10);
	request.position = TGPI_NO_POSITION;

	bool is_valid = end != word && request.inlining >= -1;

	if (*end == ':' && end[1] >= '0' && end[1] <= '9')
		request.position = strtoll(end + 1, &end, 10);
	if (!is_valid || *end || errno)
		refuse_usage("--stack takes an inlining id and a position, as in 2:98", word);
}

static void take_option(int letter, const char *value, struct view_options *options)
{
	(void)options;
	if (letter == 'c')
		request.compilation = value;
	else if (letter == 'C')
		request.compiler = value;
	else if (letter == 'p')
		request.pid = parse_pid(value);
	else if (letter == 's')
		parse_stack(value);
	else if (letter == 'n')
		request.limit = parse_limit(value);
	else
		request.shows_all = true;
}

static uint64_t limit_or_all(uint64_t limit)
{
	return request.shows_all ? UINT64_MAX : limit;
}

static bool is_wanted(const struct tgpi_chosen *candidate)
{
	const struct tgpi_compilation *compilation = candidate->compilation;
	char id[24];

	if ((request.pid && request.pid != candidate->pid) ||
	    (request.compiler && !tgpi_pattern_matches(request.compiler, compilation->compiler)))
		return false;
	if (!request.compilation)
		return true;
	snprintf(id, sizeof(id), "%" PRIu64, compilation->id);
	return strcmp(request.compilation, id) == 0 ||
	       tgpi_pattern_matches(request.compilation, compilation->name);
}

static void choose_in_process(struct choice *choice, size_t index)
{
	const struct tgpi_snapshot *process = choice->analysis->processes[index];
	const struct tgpi_compiler_events *events = process->trace->compiler;

	choice->finders[index].events = events;
	for (size_t i = 0; events && i < events->compilation_count; i++) {
		const struct tgpi_compilation *compilation = &events->compilations[i];
		struct tgpi_chosen candidate = { compilation, &choice->finders[index],
						 process->view.pid };

		choice->has_events |=
			compilation->inlining_count || compilation->source != TGPI_NO_INDEX;
		if (!is_wanted(&candidate))
			continue;
		allocated(tgpi_array_add(&choice->chosen, &candidate, sizeof(candidate)));
		choice->ambiguous_count += tgpi_ambiguous_count(&candidate);
	}
}

static void print_heading(const struct choice *choice, const struct tgpi_chosen *chosen)
{
	fputs("Compilation ", stdout);
	print_compilation(choice->analysis, chosen->pid, chosen->compilation);
	putchar('\n');
}

static void print_trees(const struct choice *choice)
{
	const struct tgpi_chosen *chosen = choice->chosen.items;
	uint64_t limit = request.limit ?: limit_or_all(DEFAULT_COMPILATIONS);
	size_t count = 0;

	for (size_t i = 0; i < choice->chosen.count; i++) {
		if (!chosen[i].compilation->inlining_count || count++ >= limit)
			continue;
		if (count > 1)
			putchar('\n');
		print_heading(choice, &chosen[i]);
		print_decisions(&chosen[i], limit_or_all(DEFAULT_DECISIONS));
	}
	if (count > limit)
		putchar('\n');
	print_hidden(count, limit, "compilations");
	if (count < choice->chosen.count)
		printf("%sCompilations without decisions: %zu\n", count ? "\n" : "",
		       choice->chosen.count - count);
}

static void print_json_trees(const struct choice *choice)
{
	const struct tgpi_chosen *chosen = choice->chosen.items;

	fputs("{\"compilations\": [", stdout);
	for (size_t i = 0; i < choice->chosen.count && i < (request.limit ?: UINT64_MAX); i++) {
		tgpi_print_compilation(stdout, i, chosen[i].pid, chosen[i].compilation);
		view_require(tgpi_print_decisions(stdout, &chosen[i], NULL, NULL));
		putchar('}');
	}
	fputs("\n]", stdout);
	tgpi_print_number(stdout, "compilation_count", choice->chosen.count);
}

static void print_reasons(const struct tgpi_refusal *reasons, size_t count)
{
	uint64_t limit = limit_or_all(DEFAULT_REASONS);

	if (count)
		puts("\n    Refusals  Reason\n"
		     "  ==========  ====================");
	for (size_t i = 0; i < count && i < limit; i++) {
		printf("  %10" PRIu64 "  ", reasons[i].count);
		tgpi_text_print(stdout, *reasons[i].reason ? reasons[i].reason : "(none given)");
		putchar('\n');
	}
	print_hidden(count, limit, "reasons");
}

static void print_overview(const struct choice *choice, bool json)
{
	const struct tgpi_chosen *chosen = choice->chosen.items;
	struct tgpi_refusals refusals = { 0 };

	for (size_t i = 0; i < choice->chosen.count; i++)
		view_require(tgpi_refusals_add(&refusals, chosen[i].finder->events,
					       chosen[i].compilation));
	tgpi_refusals_sort(&refusals);
	if (json) {
		print_json_trees(choice);
		tgpi_print_refusals(stdout, refusals.reasons.items, refusals.reasons.count);
	} else {
		print_trees(choice);
		print_reasons(refusals.reasons.items, refusals.reasons.count);
	}
	tgpi_refusals_free(&refusals);
}

/* Return: NULL for the root, and if there is none. */
static const struct tgpi_inlining *requested_inlining(const struct tgpi_chosen *chosen)
{
	for (size_t i = 0; i < chosen->compilation->inlining_count; i++) {
		const struct tgpi_inlining *decision =
			&chosen->finder->events->inlinings[chosen->compilation->first_inlining + i];

		if (decision->succeeded && decision->id == request.inlining)
			return decision;
	}
	return NULL;
}

static bool print_requested_stack(const struct choice *choice, bool json)
{
	const struct tgpi_chosen *chosen = choice->chosen.items;
	const struct tgpi_inlining *inlining = requested_inlining(chosen);

	if (choice->chosen.count > 1) {
		complain(NULL,
			 "--stack needs one compilation, and there are %" PRIu32
			 ": choose with --compilation ID, --compiler or --pid",
			 choice->chosen.count);
		return false;
	}
	if (!inlining && request.inlining >= 0) {
		complain(NULL, "compilation %" PRIu64 " has no inlining %" PRId64,
			 chosen->compilation->id, request.inlining);
		return false;
	}
	if (!position_fits(chosen, inlining, request.position)) {
		complain(NULL,
			 "the position %" PRId64 " is outside the source of inlining %" PRId64
			 "; it must count from the start of the script",
			 request.position, request.inlining);
		return false;
	}
	if (json) {
		fputs("{\"compilations\": [", stdout);
		tgpi_print_compilation(stdout, 0, chosen->pid, chosen->compilation);
	} else {
		print_heading(choice, chosen);
	}
	print_stack(chosen, inlining, request.position, json);
	if (json)
		fputs("}\n]", stdout);
	return true;
}

static bool print_choice(const struct choice *choice, bool json)
{
	if (!choice->has_events) {
		complain(
			NULL,
			"there are no inlining decisions: run a program that posts them under 'tagperf record', or give the output of 'node --print-opt-source', or of 'jfr print --json' for a recording with jdk.CompilerInlining");
		return false;
	}
	if (!choice->chosen.count) {
		complain(request.compilation ?: request.compiler, "no compilation matches");
		return false;
	}
	if (request.wants_stack)
		return print_requested_stack(choice, json);
	print_overview(choice, json);
	return true;
}

static bool print_inlining(const struct tgpi_analysis *analysis, const struct view_options *options)
{
	struct choice choice = {
		.analysis = analysis,
		.finders = allocated(calloc(analysis->process_count, sizeof(*choice.finders))),
	};

	for (size_t i = 0; i < analysis->process_count; i++)
		choose_in_process(&choice, i);

	bool succeeded = print_choice(&choice, options->json);
	struct compiler_notes notes = compiler_notes_start(analysis, succeeded && options->json);

	if (succeeded)
		tgpi_ambiguity_note(choice.ambiguous_count, notes.take, &notes.list);
	compiler_notes_finish(&notes);
	for (size_t i = 0; i < analysis->process_count; i++)
		tgpi_source_finder_free(&choice.finders[i]);
	free(choice.finders);
	free(choice.chosen.items);
	return succeeded;
}

static const struct option own_options[] = {
	{ "compilation", required_argument, NULL, 'c' },
	{ "compiler", required_argument, NULL, 'C' },
	{ "pid", required_argument, NULL, 'p' },
	{ "stack", required_argument, NULL, 's' },
	{ "limit", required_argument, NULL, 'n' },
	{ "all", no_argument, NULL, 'a' },
	{ 0 },
};

static const struct view inlining_view = {
	"Usage: tagperf inlining [OPTION...] [TARGET]\n"
	"Show what a compiler inlined, what it refused, and why. See tagperf-inlining(1).\n"
	"\n"
	"  -c, --compilation NAME  only those with this name or id\n"
	"  -C, --compiler NAME     only this compiler's\n"
	"  -p, --pid PID           only this process's\n"
	"  -s, --stack ID[:POS]    the stack at a position in an inlining; -1 is the root\n"
	"  -n, --limit N           the first N compilations; 20 by default\n"
	"  -a, --all               every compilation, decision and reason\n",
	"c:C:p:s:n:a",
	own_options,
	take_option,
	.print = print_inlining,
};

static int inlining(int argc, char **argv)
{
	return view_run(&inlining_view,
			(struct view_options){ .omits_calls = true, .analysis.omits_tree = true },
			argc, argv);
}

const struct command inlining_command = { "inlining", "show a compiler's inlining decisions",
					  inlining };
