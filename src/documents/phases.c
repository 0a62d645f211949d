#include "documents/phases.h"

#include "documents/document.h"
#include <inttypes.h>

#define MAX_COMPILATIONS 1000

static void print_table(FILE *out, const struct tgpi_phase_table *table, bool is_timers)
{
	for (size_t i = 0; i < table->count; i++) {
		const struct tgpi_phase *phase = &table->rows[i];

		tgpi_print_item(out, i, "name", phase->name);
		tgpi_print_number(out, "count", phase->count);
		tgpi_print_number(out, "total_ns", phase->total_ns);
		tgpi_print_number(out, "average_ns", phase->total_ns / phase->count);
		tgpi_print_number(out, "max_ns", phase->max_ns);
		if (!is_timers) {
			tgpi_print_number(out, "p95_ns", phase->p95_ns);
			tgpi_print_number(out, "level", phase->level);
			tgpi_print_number(out, "max_level", phase->max_level);
		}
		fputc('}', out);
	}
}

void tgpi_print_phase_tables(FILE *out, const struct tgpi_phases *phases, uint64_t limit)
{
	fputs("{\"phases\": [", out);
	print_table(out, &phases->events, false);
	fputs("\n], \"timers\": [", out);
	print_table(out, &phases->timers, true);
	fputs("\n], \"compilations\": [", out);
	for (size_t i = 0; i < phases->compilation_count && i < limit; i++) {
		const struct tgpi_compilation_time *time = &phases->compilations[i];

		tgpi_print_compilation(out, i, time->pid, time->compilation);
		tgpi_print_number(out, "total_ns", time->total_ns);
		tgpi_print_number(out, "phase_count", time->phase_count);
		fputc('}', out);
	}
	fputs("\n]", out);
	tgpi_print_number(out, "compilation_count", phases->compilation_count);
}

void tgpi_phase_notes(const struct tgpi_phases *phases, tgpi_note_taker *take, void *context)
{
	if (tgpi_phases_lack_events(phases) && !phases->events.count)
		tgpi_take_note(
			take, context, "no_events",
			"there are only timers, so levels, percentiles and compilations are missing; 'tagperf record' keeps single events");
	else if (tgpi_phases_lack_events(phases))
		tgpi_take_note(
			take, context, "missing_events",
			"%" PRIu64 " of %" PRIu64
			" phases have no event: the timers count them, and the other figures do not",
			phases->timers.event_count - phases->events.event_count,
			phases->timers.event_count);
}

int tgpi_print_phases(FILE *out, const struct tgpi_analysis *analysis)
{
	struct tgpi_phases phases;
	int rc = tgpi_phases_analyse(analysis->processes, analysis->process_count, &phases);

	if (rc == 0) {
		tgpi_print_phase_tables(out, &phases, MAX_COMPILATIONS);

		struct tgpi_json_list notes = tgpi_open_compiler_notes(out, analysis);

		tgpi_phase_notes(&phases, tgpi_print_note, &notes);
		tgpi_close_compiler_notes(&notes);
	}
	tgpi_phases_free(&phases);
	return rc;
}
