/* Compiler events as log lines. Each is one message, so no other comes in between. Keeps errno. */
#ifndef TGPI_COMPILER_DUMP_H
#define TGPI_COMPILER_DUMP_H

#include "compiler/event.h"

void tgpi_dump_phase(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
		     const struct tgpi_ended_phase *phase);

/* These two are in V8's format. A source has the @number of its inlining. */
void tgpi_dump_source(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
		      int64_t number, const struct tgp_source *source);
void tgpi_dump_inlining(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
			const struct tgpi_decision *decision);

void tgpi_dump_reason(const struct tgp_tagset *tagset, const struct tgp_compilation *compilation,
		      const struct tgpi_decision *decision);

#endif
