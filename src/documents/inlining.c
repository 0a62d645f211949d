/* What tagperf-inlining(1) prints, with the sources, and cut to what a page can hold. */
#include "documents/decisions.h"
#include "documents/document.h"
#include "documents/source_texts.h"
#include <inttypes.h>

#define MAX_COMPILATIONS 10000
#define MAX_DECISIONS 50000
#define MAX_DECISIONS_EACH 10000
#define MAX_REASONS 1000

struct printer {
	FILE *out;
	struct tgpi_chosen chosen;
	struct tgpi_source_texts texts;
	struct tgpi_refusals refusals;
	struct {
		uint64_t compilations;
		uint64_t decisions;
	} all, printed;
	uint64_t undecided_count;
	uint64_t ambiguous_count;
};

static uint64_t at_most(uint64_t limit, uint64_t count)
{
	return count < limit ? count : limit;
}

static int extend_decision(void *context, const struct tgpi_inlining *decision,
			   const struct tgpi_source_place *call)
{
	struct printer *printer = context;
	const struct tgpi_compiler_events *events = printer->chosen.finder->events;
	size_t index = (size_t)(decision - events->inlinings);

	tgpi_print_number(printer->out, "order",
			  index - printer->chosen.compilation->first_inlining);

	int rc = tgpi_print_source_offset(printer->out, &printer->texts, call);

	return rc
		       ?: tgpi_print_source_index(printer->out, &printer->texts, events,
						  decision->source);
}

/* Parents come first, so the first decisions are a tree too. */
static int print_compilation(struct printer *printer)
{
	struct tgpi_chosen chosen = printer->chosen;
	struct tgpi_compilation cut = *chosen.compilation;
	uint64_t room = at_most(MAX_DECISIONS_EACH, MAX_DECISIONS - printer->printed.decisions);

	if (!room || printer->printed.compilations == MAX_COMPILATIONS)
		return 0;
	tgpi_print_compilation(printer->out, printer->printed.compilations++, chosen.pid, &cut);
	tgpi_print_number(printer->out, "decision_count", cut.inlining_count);
	cut.inlining_count = (uint32_t)at_most(room, cut.inlining_count);
	chosen.compilation = &cut;
	printer->printed.decisions += cut.inlining_count;

	int rc = tgpi_print_source_index(printer->out, &printer->texts, chosen.finder->events,
					 cut.source);

	if (rc == 0)
		rc = tgpi_print_decisions(printer->out, &chosen, extend_decision, printer);
	fputc('}', printer->out);
	return rc;
}

static int print_process(struct printer *printer, const struct tgpi_snapshot *process)
{
	const struct tgpi_compiler_events *events = process->trace->compiler;
	struct tgpi_source_finder finder = { .events = events };
	int rc = 0;

	for (size_t i = 0; rc == 0 && events && i < events->compilation_count; i++) {
		const struct tgpi_compilation *compilation = &events->compilations[i];

		printer->all.compilations++;
		printer->all.decisions += compilation->inlining_count;
		if (!compilation->inlining_count) {
			printer->undecided_count++;
			continue;
		}
		printer->chosen = (struct tgpi_chosen){ compilation, &finder, process->view.pid };
		printer->ambiguous_count += tgpi_ambiguous_count(&printer->chosen);
		rc = tgpi_refusals_add(&printer->refusals, events, compilation)
			     ?: print_compilation(printer);
	}
	printer->chosen.finder = NULL;
	tgpi_source_finder_free(&finder);
	return rc;
}

static void note_omissions(const struct printer *printer, struct tgpi_json_list *notes)
{
	if (printer->printed.decisions < printer->all.decisions)
		tgpi_take_note(tgpi_print_note, notes, "omitted_decisions",
			       "only %" PRIu64 " of %" PRIu64
			       " decisions are here, from the first %" PRIu64
			       " compilations that have any; 'tagperf inlining' shows them all",
			       printer->printed.decisions, printer->all.decisions,
			       printer->printed.compilations);
	if (printer->texts.omitted_count)
		tgpi_take_note(
			tgpi_print_note, notes, "omitted_sources",
			"sources that there was no room for, and that 'tagperf inlining' shows: %" PRIu64,
			printer->texts.omitted_count);
	if (printer->refusals.reasons.count > MAX_REASONS)
		tgpi_take_note(tgpi_print_note, notes, "omitted_reasons",
			       "only the commonest %d of %" PRIu32
			       " reasons for refusals are counted here",
			       MAX_REASONS, printer->refusals.reasons.count);
	if (printer->undecided_count)
		tgpi_take_note(tgpi_print_note, notes, "undecided",
			       "compilations without decisions, which are not listed: %" PRIu64,
			       printer->undecided_count);
}

static void print_ending(struct printer *printer, const struct tgpi_analysis *analysis)
{
	const struct tgpi_array *reasons = &printer->refusals.reasons;

	tgpi_print_number(printer->out, "compilation_count", printer->all.compilations);
	tgpi_print_number(printer->out, "decision_count", printer->all.decisions);
	tgpi_refusals_sort(&printer->refusals);
	tgpi_print_refusals(printer->out, reasons->items, at_most(MAX_REASONS, reasons->count));

	struct tgpi_json_list notes = tgpi_open_compiler_notes(printer->out, analysis);

	tgpi_ambiguity_note(printer->ambiguous_count, tgpi_print_note, &notes);
	note_omissions(printer, &notes);
	tgpi_close_compiler_notes(&notes);
}

int tgpi_print_inlining(FILE *out, const struct tgpi_analysis *analysis)
{
	struct printer printer = { .out = out };
	int rc = 0;

	fputs("{\"compilations\": [", out);
	for (size_t i = 0; rc == 0 && i < analysis->process_count; i++)
		rc = print_process(&printer, analysis->processes[i]);
	fputs("\n]", out);
	if (rc == 0)
		rc = tgpi_print_source_texts(out, &printer.texts);
	if (rc == 0)
		print_ending(&printer, analysis);
	tgpi_source_texts_free(&printer.texts);
	tgpi_refusals_free(&printer.refusals);
	return rc;
}
