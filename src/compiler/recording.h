/* Compiler events in the journal. One that has no room is counted as lost. All keep errno. */
#ifndef TGPI_COMPILER_RECORDING_H
#define TGPI_COMPILER_RECORDING_H

#include "base/compiler.h"
#include "compiler/event.h"

extern bool tgpi_recording_is_on __attribute__((visibility("hidden")));

static inline bool tgpi_is_recording(void)
{
	return TGPI_LOAD(tgpi_recording_is_on);
}

/* Call it holding no lock. */
void tgpi_recording_switch(bool on);

void tgpi_recording_after_fork_in_child(void);

void tgpi_record_phase(struct tgp_compilation *compilation, const struct tgpi_ended_phase *phase);
void tgpi_record_source(struct tgp_compilation *compilation, const struct tgp_source *source);
void tgpi_record_decision(struct tgp_compilation *compilation,
			  const struct tgpi_decision *decision);

#endif
