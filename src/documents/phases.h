/* The parts of the document of phases, which tagperf-phases(1) prints too. */
#ifndef TGPI_DOCUMENTS_PHASES_H
#define TGPI_DOCUMENTS_PHASES_H

#include "analysis/phases.h"
#include "documents/compiler.h"

/* Start the document, with the slowest @limit compilations. The notes are still to come. */
void tgpi_print_phase_tables(FILE *out, const struct tgpi_phases *phases, uint64_t limit);

static inline bool tgpi_phases_lack_events(const struct tgpi_phases *phases)
{
	return phases->timers.event_count > phases->events.event_count;
}

void tgpi_phase_notes(const struct tgpi_phases *phases, tgpi_note_taker *take, void *context);

#endif
