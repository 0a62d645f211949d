/* Inlining decisions and their places, as the viewer and tagperf-inlining(1) both get them. */
#ifndef TGPI_DOCUMENTS_DECISIONS_H
#define TGPI_DOCUMENTS_DECISIONS_H

#include "analysis/inlining.h"
#include "analysis/source_places.h"
#include "documents/compiler.h"

/* A compilation that is to be shown. */
struct tgpi_chosen {
	const struct tgpi_compilation *compilation;
	struct tgpi_source_finder *finder; /* of its process, whose events it has */
	int32_t pid;
};

/* A position in the root or in something that was inlined. */
struct tgpi_inlined_frame {
	int64_t id; /* -1 for the root */
	const char *name;
	int64_t position;
	bool is_outside;
	struct tgpi_source_place place; /* without a source if it is unknown */
};

/* @inlining is NULL for the root. Return: 0 or -ENOMEM. */
int tgpi_frame_at(const struct tgpi_chosen *chosen, const struct tgpi_inlining *inlining,
		  int64_t position, struct tgpi_inlined_frame *frame);

/* Adds members, with a comma before them. */
void tgpi_print_position(FILE *out, const struct tgpi_inlined_frame *frame);

/* Adds members of its own to a decision. Return: 0 or -ENOMEM. */
typedef int tgpi_decision_extender(void *context, const struct tgpi_inlining *decision,
				   const struct tgpi_source_place *call);

/* The members "inlined" and "refused". @extend may be NULL. Return: 0 or -ENOMEM. */
int tgpi_print_decisions(FILE *out, const struct tgpi_chosen *chosen,
			 tgpi_decision_extender *extend, void *context);

/* The member "refusals". */
void tgpi_print_refusals(FILE *out, const struct tgpi_refusal *reasons, size_t count);

uint64_t tgpi_ambiguous_count(const struct tgpi_chosen *chosen);

/* There is none if @count is 0. */
void tgpi_ambiguity_note(uint64_t count, tgpi_note_taker *take, void *context);

#endif
