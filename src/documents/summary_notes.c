#include "documents/summary_notes.h"

#include "analysis/notes.h"
#include "documents/json.h"
#include "snapshot/compiler_events.h"
#include <inttypes.h>
#include <string.h>

/* Where the text of a note has no user's text in it, this is room enough. */
#define NOTE_SIZE 160

/* The timeline's other notes are those of the tree. */
static void take_timeline_note(void *list, const char *id, const char *text)
{
	if (strstr(id, "timeline"))
		tgpi_print_note(list, id, text);
}

static void note_count(struct tgpi_json_list *list, const char *id, const char *what,
		       uint64_t count)
{
	char text[NOTE_SIZE];

	snprintf(text, sizeof(text), "%s: %" PRIu64, what, count);
	if (count)
		tgpi_print_note(list, id, text);
}

/* A profile of counters alone has these in its timers, and not in its tree. */
static void note_timers(struct tgpi_json_list *list, const struct tgpi_analysis *analysis)
{
	uint64_t abandoned = 0, untimed = 0;

	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgp_snapshot *process = &analysis->processes[i]->view;

		for (size_t j = 0; j < process->entry_count; j++) {
			abandoned += process->entries[j]->abandoned;
			untimed += process->entries[j]->untimed;
		}
	}
	note_count(list, "abandoned_scopes", "scopes that were left without being ended",
		   abandoned);
	note_count(list, "untimed_scopes", "scopes that were counted but not timed", untimed);
}

void tgpi_print_summary_notes(FILE *out, const struct tgpi_analysis *analysis)
{
	struct tgpi_json_list list = { out, 0 };
	bool has_timeline = false;
	uint64_t problems = 0;

	for (size_t i = 0; i < analysis->process_count; i++) {
		const struct tgpi_trace *trace = analysis->processes[i]->trace;

		has_timeline |= trace->has_timeline;
		problems += trace->compiler ? trace->compiler->problem_total : 0;
	}
	fputs(", \"notes\": [", out);
	tgpi_analysis_notes(analysis, false, tgpi_print_note, &list);
	if (has_timeline)
		tgpi_analysis_notes(analysis, true, take_timeline_note, &list);
	note_timers(&list, analysis);
	note_count(&list, "compiler_problems",
		   "faults in the compiler's events, which its phases and inlining list", problems);
	fputs("\n]", out);
}
